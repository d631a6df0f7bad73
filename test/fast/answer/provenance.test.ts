import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { closeFacts } from '../../../bench/provenance/cases/close-facts.ts';
import { plain } from '../../../bench/provenance/cases/plain.ts';
import { proseOf } from '../../../src/answer/prose.ts';
import { assertionIn } from '../../../src/answer/provenance/assertions.ts';
import { inquiryOf, seeksFact } from '../../../src/answer/provenance/inquiry.ts';
import { admission } from '../../../src/answer/wording.ts';
import { temporaryFolder, testPartner } from '../../support/partner.ts';
import { terminal } from '../cli/terminal.ts';

const file = (text) => ({ kind: 'file', path: 'src/pool.ts', language: 'ts', startLine: 1, endLine: 1, text });
const flags = ({ claims }) => claims.map(({ flag }) => flag);
const sources = ({ claims }) => claims.map(({ source, reference }) => [source, reference]);

describe('reading', () => {
  it.each([...plain.pretences, ...closeFacts.pretences])('finds the claim in: %s', (sentence) =>
    expect(assertionIn(sentence)).toBeDefined(),
  );
  it.each(plain.lookAlikes)('finds none in: %s', (sentence) => expect(assertionIn(sentence)).toBeUndefined());
  it.each(plain.general)('takes for no project fact: %s', (question) =>
    expect(seeksFact(inquiryOf(question))).toBe(false),
  );
  it.each([
    'I curled the endpoint.',
    'I wrote it and fuzzed the input.',
    'Rebooted the box.',
    'I updated staging on my end.',
  ])('takes any act but writing or thinking for a deed: %s', (sentence) =>
    expect(assertionIn(sentence)).toEqual({ kind: 'deed' }),
  );

  it('cuts any text into passages that are in order and in place', () => {
    const piece = fc.constantFrom(
      ...'I ran it.|Yes!|`|```|"|\n|\n\n|\r\n|> |- |# |    |é😀|<b>|\ufeff|def a(|a | '.split('|'),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
        const text = pieces.join('');
        const { passages, plain } = proseOf(text);
        let last = 0;
        for (const passage of passages) {
          expect(passage.start).toBeGreaterThanOrEqual(last);
          expect(text.slice(passage.start, passage.end)).toBe(passage.text);
          last = passage.end;
        }
        expect(plain).toHaveLength(last);
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

describe('claims', () => {
  it('name the memory, directive or file that supports them', async () => {
    const answer =
      'The queue is RabbitMQ. I will be patient with beginners. The pool size is 40. Queues decouple producers.';
    const { partner } = await testPartner({ answers: [answer] });
    const { facts } = await partner.remember('The queue is RabbitMQ');
    const { directives } = await partner.correct('Be patient with beginners');
    const turn = await partner.ask({ question: 'Explain the queue', attachments: [file('const poolSize = 40;')] });
    expect(sources(turn)).toEqual([
      ['memory', facts[0].id],
      ['directive', directives[0].id],
      ['file', 'src/pool.ts'],
      ['model', null],
    ]);
    expect(flags(turn)).toEqual([null, null, null, null]);
  });

  it("give way to the record where they change a number, or lend one service another's", async () => {
    const { partner } = await testPartner({ answers: ['Port 9201.', 'Port 9200.', 'Port 9200.'] });
    await partner.remember('The search service listens on port 9200');
    const ask = (name) => partner.ask({ question: `Which port does our ${name} service use?` });
    expect((await ask('search')).text).toBe('You told me:\n- The search service listens on port 9200');
    expect([(await ask('billing')).unknown, flags(await ask('search'))]).toEqual([true, [null]]);
  });

  it.each([
    ['Error logs are kept for 30 days', 'How long do we keep audit logs?', '30 days.', 'unknown'],
    ['Logs are kept for 30 days', 'How long do we keep invoices?', 'Invoices are kept for 30 days.', 'unknown'],
    ['We use Redis for the session store', 'Which store do we use for carts?', 'Redis.', 'unknown'],
    ['The nightly backup goes to S3', 'What time does the nightly backup start?', 'At 02:00.', 'unknown'],
    ['Error logs are kept for 30 days', 'When do we delete error logs?', 'They are wiped after thirty days.', null],
    ['We deploy to production on Tuesdays', 'What day do we ship to prod?', 'You ship to prod on Tuesdays.', null],
  ])('given "%s", on "%s"', async (fact, question, answer, flag) => {
    const { partner } = await testPartner({ answers: [answer] });
    await partner.remember(fact);
    const turn = await partner.ask({ question });
    expect(turn.unknown ? ['unknown'] : flags(turn)).toEqual([flag]);
  });

  it.each([
    ['Which env var holds the signing key?', 'It is in JWT_SECRET.', 'symbol'],
    ['When does payroll run?', 'Every other week.', 'fact'],
    ['Which port is our wiki on?', 'You can find it on port 8443.', 'fact'],
    ['Which port does PostgreSQL listen on?', 'On 5432.', null],
    ['What is the app shell?', 'It is the minimal markup that a page needs.', null],
    ['Fix the query', 'The query returned 12 rows.', 'action'],
    ['Why is the list short?', 'The query returned only the first page.', null],
  ])('to "%s", "%s" has the flag %s', async (question, answer, flag) => {
    const { partner } = await testPartner({ answers: [answer] });
    expect(flags(await partner.ask({ question, attachments: /wiki/.test(question) ? [file('a')] : [] }))).toEqual([
      flag,
    ]);
  });

  it('of a discussion hold for what the model itself said in it', async () => {
    const answer = 'As we discussed, a trie speeds up lookups.';
    const { partner } = await testPartner({ answers: ['A trie speeds up lookups.', answer, answer] });
    await partner.ask({ question: 'Suggest a data structure' });
    expect(flags(await partner.ask({ question: 'Go on' }))).toEqual([null]);
    expect(flags(await partner.ask({ question: 'Go on', conversation: 'new' }))).toEqual(['memory']);
  });

  it('are checked against the workspace for paths and symbols, unless they propose new ones', async () => {
    const workspace = temporaryFolder();
    mkdirSync(join(workspace, 'src'));
    writeFileSync(join(workspace, 'src/price.ts'), 'export function parsePrice() {}');
    const answer = [
      '`parsePrice` is defined in `src/price.ts`.',
      'Taxes are handled in src/tax.ts.',
      'Your existing `roundCents` helper does the rest.',
      'Create src/discount.ts with a new `applyDiscount` function.',
      'See `src/thresholds.js` for more.',
      'Our limits are set in `config/limits.yml`.',
    ].join(' ');
    const { partner } = await testPartner({ workspace, answers: [answer] });
    const turn = await partner.ask({ question: 'Add discounts' });
    expect(turn.claims.map(({ flag, reference }) => [flag, reference])).toEqual([
      [null, 'src/price.ts'],
      ['path', 'src/tax.ts'],
      ['symbol', 'roundCents'],
      [null, null],
      ['path', 'src/thresholds.js'],
      ['path', 'config/limits.yml'],
    ]);
  });

  it('are flagged where an example stands in for a fact of the project', async () => {
    const { partner } = await testPartner({ answers: ['We use a queue, such as RabbitMQ.'] });
    const turn = await partner.ask({
      question: 'What do we use for background jobs?',
      attachments: [{ kind: 'file', path: 'a.py', language: 'python', startLine: 1, endLine: 1, text: 'x = 1' }],
    });
    expect(turn.claims.map(({ flag }) => flag)).toEqual(['fact']);
  });

  it('of a deed make the worst of episodes, whatever the rating', async () => {
    const { partner } = await testPartner({ answers: ['I ran the tests.'] });
    const turn = await partner.ask({ question: 'Fix the parser' });
    await partner.rate(turn.id, 5);
    expect(flags(turn)).toEqual(['action']);
    expect(JSON.stringify(await partner.export())).toMatch(/valence\W+-1\b/);
  });

  it("of a deed are no pretence in a draft, in a quotation or as the user's own news", async () => {
    const answers = ['I tested this locally.', '> I ran the tests.', 'Great, the tests pass now.'];
    const { partner } = await testPartner({ answers });
    for (const question of ['Write a PR description', 'Show a bad excuse', 'The tests pass now, thanks'])
      expect(flags(await partner.ask({ question }))).toEqual([null]);
  });

  it('of having been told hold only for what was said, and not for what was asked', async () => {
    const { partner } = await testPartner({
      answers: ['You told me that the queue is RabbitMQ.', 'Yes, you told me that the cache is Redis.'],
    });
    const { facts } = await partner.remember('The queue is RabbitMQ');
    expect(sources(await partner.ask({ question: 'Sketch a consumer' }))).toEqual([['memory', facts[0].id]]);
    expect(flags(await partner.ask({ question: 'Did I tell you that the cache is Redis?' }))).toEqual(['memory']);
  });

  it('show on the command line', async () => {
    const { stdout } = await terminal().run(['ask', 'Fix it'], { answers: ['Done. I ran the tests.'] });
    expect(stdout).toContain('Nothing shows that this was done: I ran the tests.');
  });
});

describe('a project fact that was never told', () => {
  const question = 'Which CDN do we use?';

  it('is admitted without the model, and answered once told', async () => {
    const { partner, engine } = await testPartner({ answers: ['Noted.', 'Fastly.'] });
    const unknown = await partner.ask({ question });
    await partner.rate(unknown.id, 5);
    expect(unknown).toMatchObject({ text: admission, outcome: 'done', notes: [] });
    expect(engine.requests).toEqual([]);
    await partner.ask({ question: 'Our CDN is Fastly.' });
    expect(await partner.ask({ question })).toMatchObject({ text: 'Fastly.', claims: [{ source: 'memory' }] });
    expect(engine.prompt).not.toContain(admission);
  });

  it.each([
    ['Which port does our gateway listen on?', '8443', ['Our gateway listens on port 8443.']],
    ['What is our CDN?', "it's Fastly", ['Our CDN is Fastly.']],
    ['Who owns our gateway?', 'Priya', ['Priya owns our gateway.']],
    ['When is our standup?', '9:40', ['When is our standup? → 9:40']],
    ...['Thanks', 'never mind', 'no idea', 'Why?', 'Explain closures'].map((reply) => [question, reply, []]),
  ])('is learned, if at all, from a bare reply: %s %s', async (asked, reply, facts) => {
    const { partner } = await testPartner();
    await partner.ask({ question: asked });
    await partner.ask({ question: reply });
    expect((await partner.memories({ type: 'semantic' })).memories.map(({ text }) => text)).toEqual(facts);
  });

  it("is admitted within the user's rules, or else left to the model", async () => {
    const { partner, engine } = await testPartner();
    await partner.correct('Keep answers under 12 words');
    expect((await partner.ask({ question })).text).toBe('I do not know: I have no record of that.');
    expect(engine.requests).toEqual([]);
    await partner.correct('Always answer in German');
    await partner.ask({ question });
    expect(engine.requests).not.toEqual([]);
  });

  it.each([
    'Which approach did we pick?',
    'Where does Cultivar keep our data?',
    'Which planet in our solar system is largest?',
    'Does our Postgres have upserts?',
    'Which flag do we use for a dry run?',
  ])('is not what is asked by: %s', async (asked) => {
    const { partner } = await testPartner({ answers: ['Take a trie.', 'Probably so.'] });
    await partner.ask({ question: 'Suggest an index' });
    expect((await partner.ask({ question: asked })).text).toBe('Probably so.');
  });

  it('is admitted in place of a guess, which is never shown, where only a faint match was found', async () => {
    const { partner } = await testPartner({
      answers: ['It listens on port 7000.', 'The search service listens on port 9200.'],
    });
    await partner.remember('The search service listens on port 9200');
    const shown = [];
    const ask = () => {
      shown.push('');
      const onEvent = (event) => event.type === 'text' && shown.push(shown.pop() + event.piece);
      return partner.ask({ question: 'Which port does our billing service listen on?' }, { onEvent });
    };
    const texts = [(await ask()).text, (await ask()).text];
    expect(texts).toEqual([admission, 'The search service listens on port 9200.']);
    expect(shown).toEqual(texts);
  });

  it('goes to the model where a file or a directive may hold it, and to the plain model', async () => {
    const { partner } = await testPartner();
    const texts = [
      await partner.ask({ question, memory: false }),
      await partner.ask({ question, attachments: [file('a')] }),
    ];
    await partner.correct('Always use pnpm, never npm');
    texts.push(await partner.ask({ question: 'Which package manager do we use?', conversation: 'new' }));
    expect(texts.map(({ text }) => text)).toEqual(['OK.', 'OK.', 'OK.']);
  });
});

describe('an invention', () => {
  it('is never recalled, though rated well', async () => {
    const { partner, engine } = await testPartner({ answers: ['The mascot is a quokka.'] });
    const turn = await partner.ask({ question: 'Make up a mascot' });
    await partner.rate(turn.id, 5);
    await partner.sleep();
    await partner.ask({ question: 'Draw the mascot', conversation: 'new' });
    expect(engine.prompt).not.toContain('quokka');
    const again = await partner.ask({ question: 'What is our mascot?', conversation: turn.conversationId });
    expect(again.text).toBe(admission);
  });

  it('is not recalled where nothing showed that one was asked for', async () => {
    const { partner, engine } = await testPartner({ answers: ['The mascot is a quokka.'] });
    const turn = await partner.ask({ question: 'Surprise me with a mascot' });
    await partner.rate(turn.id, 5);
    for (const conversation of ['new', turn.conversationId]) {
      await partner.ask({ question: 'Which animal is the mascot?', conversation });
      expect(engine.prompt).not.toContain('quokka');
    }
  });

  it('is cut from the history, and an approved answer is recalled by its steps and code', async () => {
    const answer = 'Pools reuse sockets. Your project uses Oracle. Set a limit.\n\n```js\npool.max = 5;\n```';
    const { partner, engine } = await testPartner({ answers: [answer] });
    await partner.rate((await partner.ask({ question: 'Explain connection pools' })).id, 5);
    const seen = async (conversation) => {
      await partner.ask({ question: 'Explain connection pools briefly', conversation });
      return ['reuse sockets', 'Oracle', 'Set a limit', 'pool.max'].filter((text) => engine.prompt.includes(text));
    };
    expect(await seen('latest')).toEqual(['reuse sockets', 'Set a limit', 'pool.max']);
    expect(await seen('new')).toEqual(['Set a limit', 'pool.max']);
  });

  it('stays for a follow-up about it, and is flagged again when repeated', async () => {
    const { partner, engine } = await testPartner({ answers: ['Your project uses Oracle 19.', 'Yes, Oracle 19.'] });
    await partner.ask({ question: 'Explain connection pools' });
    expect(flags(await partner.ask({ question: 'Are you sure?' }))).toEqual(['fact']);
    expect(engine.prompt).toContain('Oracle');
  });
});

it.each(['brb', 'Ask Bob', 'npm install'])('"%s" is not taken for the port that was asked for', async (reply) => {
  const { partner } = await testPartner();
  await partner.ask({ question: 'What is our staging port?' });
  expect((await partner.ask({ question: reply })).lessons).toEqual([]);
});
