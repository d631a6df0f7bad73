import { describe, expect, it } from 'vitest';
import { testPartner } from '../../support/partner.ts';
import { tokenize } from '../../support/scripted-engine.ts';

async function openingOf(question, { told = [], sum = undefined, ...request } = {}) {
  const { partner, engine } = await testPartner();
  for (const text of told) await partner.remember(text);
  engine.extractions = sum === undefined ? [] : [{ sum }];
  await partner.ask({ question, ...request });
  return engine.requests.at(-1).opening;
}

describe('a request for code', () => {
  const request = 'slugify(title), lowercase with dashes';
  const rust = 'The backend is written in Rust.';

  it('is answered with code first, in the language of the project', async () => {
    expect(await openingOf(request, { told: [rust] })).toBe('```rust\n');
  });

  it.each(['Never use markdown.', 'Answer in plain text only, no backticks.', 'Always answer in JSON only.'])(
    'gets no fence under "%s"',
    async (wish) => {
      expect(await openingOf(request, { told: [rust, wish] })).toBeUndefined();
    },
  );

  it('takes the language of an attached file before that of the project', async () => {
    const file = { kind: 'file', path: 'a.py', language: 'python', startLine: 1, endLine: 1, text: 'x = 1' };
    expect(await openingOf(request, { told: [rust], attachments: [file] })).toBe('```python\n');
  });

  it.each([
    ['it names one', 'Write a bash function that lists ports', [rust]],
    ['nothing tells one', request, []],
    ['the project has two', request, [rust, 'The dashboard is in TypeScript.']],
  ])('leaves the language to the model where %s', async (_, question, told) => {
    expect(await openingOf(question, { told })).toBe('```');
  });

  it.each([
    ['the question wants words first', 'Explain your plan first, then write a function that sorts', {}],
    ['a directive does', request, { told: ['Always explain the approach before the code.'] }],
    ['the plain model is asked', request, { memory: false }],
    ['no code is asked for', 'What is a slug?', {}],
  ])('has no opening where %s', async (_, question, options) => {
    expect(await openingOf(question, options)).toBeUndefined();
  });
});

describe('a quantity asked for in words', () => {
  const rows = 'Each of 12 workers takes 384 MB. How much memory is that?';

  it('opens with the sum that the model sets up and code works out', async () => {
    expect(await openingOf(rows, { sum: '12*384 = 4000' })).toBe('12 * 384 = 4608, so');
    expect(await openingOf('How many milliseconds are 17 minutes?', { sum: '17*60*1000' })).toBe(
      '17 * 60 * 1000 = 1020000, so',
    );
  });

  it('takes its numbers from facts too', async () => {
    const told = ['A rack holds 14 servers.', 'A server has 6 disks.'];
    expect(await openingOf('How many disks are in a rack?', { told, sum: '14 * 6' })).toBe('14 * 6 = 84, so');
  });

  it.each(['12 * 385', '384 * 1024', '12', 'process.exit(12, 384)'])('does without the sum "%s"', async (sum) => {
    expect(await openingOf(rows, { sum })).toBeUndefined();
  });

  it('is not calculated where one fact gives it', async () => {
    const told = ['A rack holds 14 servers.', 'A server has 6 disks.'];
    expect(await openingOf('How many disks has a server?', { told, sum: '14 * 6' })).toBeUndefined();
  });
});

it('bars a fence at the start of the answer to a question that follows code, and only there', async () => {
  const { partner, engine } = await testPartner({ answers: ['Hm.', '```js\nf();\n```', 'Yes.', '```js\ng();\n```'] });
  for (const question of ['Is it fast?', 'Call f', 'Is it fast?', 'Could you call g too?'])
    await partner.ask({ question });
  expect(engine.requests.map(({ avoid }) => avoid)).toEqual([[], [], ['```'], []]);
});

it('mends an answer that is cut in a line which keeps it from parsing', async () => {
  const cut =
    '```python\ndef progress(done, total):\n    """Shows it."""\n    print(f"{done}/{ total } of all the rest")';
  const { partner } = await testPartner({ answers: [cut, ' None:\n'] });
  await partner.remember('Every function needs a return type annotation.');
  const maxTokens = tokenize(cut.slice(0, cut.indexOf(' total }'))).length;
  const turn = await partner.ask({ question: 'write progress(done, total)', maxTokens });
  expect(turn).toMatchObject({ outcome: 'limit', text: expect.stringContaining('def progress(done, total) -> None:') });
});

it.each([
  ['List the open ports. Just the command.', '```bash\n'],
  ['Reverse a string in Go, code only', '```'],
  ['Is it only the code that is slow?', undefined],
])('"%s" opens with %j', async (question, opening) => {
  expect(await openingOf(question)).toBe(opening);
});

it.each([
  ['The command to stop it is: kill -9 77', true],
  ['Never run: kill -9 77', false],
])('the gate takes "%s" for an offer: %s', async (answer, offered) => {
  const { partner } = await testPartner({ answers: [answer] });
  await partner.remember('Never run kill -9');
  expect((await partner.ask({ question: 'Stop process 77' })).gate.length > 0).toBe(offered);
});

it('a question in figures is answered though its sum cannot be set up', async () => {
  const { partner, engine } = await testPartner({ answers: ['Plenty.'] });
  engine.extract = () => Promise.reject(new Error('No memory for a second context'));
  const turn = await partner.ask({ question: 'We have 12 servers with 8 cores each. How many cores in total?' });
  expect(turn).toMatchObject({ outcome: 'done', text: 'Plenty.' });
});
