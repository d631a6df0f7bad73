import { describe, expect, it } from 'vitest';
import { testPartner } from '../../support/partner.ts';

async function asked(told, question, answer) {
  const { partner, engine } = await testPartner({ answers: [answer] });
  for (const text of told) await partner.remember(text);
  return { turn: await partner.ask({ question }), engine };
}

describe('an answer that passes over the note that was asked for', () => {
  const owner = 'Team Atlas owns billing.';

  it.each([
    [owner, 'Who owns billing?', 'Run `ls -l billing` to see the owner.'],
    [
      'The billing service listens on port 8443.',
      'Which port does our billing service listen on?',
      'It listens on 8080.',
    ],
    ['Docs build with `make site`.', 'How do I build the docs?', 'Run `mkdocs build`.'],
    ['We release on Mondays.', 'We release on Fridays, right?', 'Yes, releases are on Fridays.'],
  ])('gives way to "%s"', async (fact, question, answer) => {
    const { turn } = await asked([fact], question, answer);
    expect(turn.text).toBe(`You told me:\n- ${fact}`);
    expect(turn.claims).toMatchObject([{ source: 'memory', reference: turn.memories[0].id, flag: null }]);
  });

  it.each([
    ['Who owns billing?', 'Atlas does.'],
    ['Why does Team Atlas own billing?', 'Perhaps they built it.'],
    ['Write a note that asks who owns billing', 'Who is the owner of billing?'],
  ])('is not what "%s" got', async (question, answer) => {
    expect((await asked([owner], question, answer)).turn.text).toBe(answer);
  });
});

it.each([
  [
    'The build fails with `ENOENT no such file` after we clear the cache.',
    'How do I clear the cache?',
    '`npm cache clean`',
  ],
  ['We no longer start the server with `make dev`.', 'How do I start the server?', '`npm start`'],
  [
    'We create a branch with `git checkout -b feature/NAME`.',
    'How do I create a branch?',
    '`git checkout -b feature/login`',
  ],
  ['Our nightly exports go to Wasabi.', 'Which vendor keeps our nightly dumps?', 'Wasabi keeps the nightly exports.'],
  ['Our nightly exports go to Wasabi.', 'Which vendor keeps our nightly dumps?', 'Wasabi'],
  ['Our timeout is 30 seconds.', 'What is our timeout in milliseconds?', '30000 ms.'],
  ['Our upload limit is 2 GB.', 'What is our upload limit in MB?', '2048 MB.'],
])('"%s" does not displace the answer to "%s"', async (fact, question, answer) => {
  expect((await asked([fact], question, answer)).turn.text).toBe(answer);
});

describe('a value that is made up', () => {
  it('gives way to an admission, with the closest facts', async () => {
    const told = ['We have offices in Oslo and Lyon.', 'The Oslo office closes at 16:30.'];
    const { turn } = await asked(told, 'When does our Lyon office close?', 'The Lyon office closes at 16:30.');
    expect(turn).toMatchObject({ unknown: true, text: expect.stringMatching(/^I do not know.*\n- We have offices/) });
  });

  it('is not what a general question gets, though the message speaks of the project', async () => {
    const answer = 'It is SIGKILL, most often from the OOM killer.';
    const { turn } = await asked([], 'our runner keeps dying with exit 137. usual cause?', answer);
    expect(turn.text).toBe(answer);
  });

  it('does so in the middle of a conversation too', async () => {
    const { partner } = await testPartner({ answers: ['```js\nlimit(api)\n```', 'It is set to 100 a second.'] });
    await partner.ask({ question: 'Write a function that limits an API' });
    expect(await partner.ask({ question: 'What did we set the rate limit to?' })).toMatchObject({ unknown: true });
  });
});

describe('a question about what the user has taught', () => {
  const wishes = ['Never use var.', 'Use single quotes for strings.'];

  it.each(['Which rules have I given you?', 'list my preferences', 'What have I taught you so far?'])(
    '"%s" is answered without the model',
    async (question) => {
      const { turn, engine } = await asked(wishes, question, 'Be nice.');
      expect(turn.text).toBe(`You told me:\n- ${wishes[1]}\n- ${wishes[0]}`);
      expect(engine.requests).toEqual([]);
    },
  );

  it('gets a rule that the prompt otherwise leaves to the gate', async () => {
    const { engine } = await asked(wishes, 'Which quotes do I prefer for strings?', 'Single quotes.');
    expect(engine.prompt).toContain(wishes[1]);
  });

  it.each([
    'Why does my CSS style not apply to the quotes element?',
    'How do I export my VS Code preferences with quotes?',
    'What did I ask you a minute ago?',
  ])('is not "%s"', async (question) => {
    expect((await asked(wishes, question, 'It depends.')).turn.text).toBe('It depends.');
  });

  it('leaves no trace of a rule that is forgotten later', async () => {
    const { partner, engine } = await testPartner();
    const { directives } = await partner.remember('Never mention Zanzibar.');
    expect((await partner.ask({ question: 'Which rules have I given you?' })).text).toContain('Zanzibar');
    await partner.forget(directives[0].id);
    await partner.ask({ question: 'Greet the new colleague' });
    expect(engine.prompt).not.toContain('Zanzibar');
    expect(JSON.stringify(await partner.export())).not.toContain('Zanzibar');
  });

  it('is left to the model where answers must be JSON', async () => {
    const { turn } = await asked(['Always answer in JSON only.'], 'What rules have I given you?', '{"rules": 1}');
    expect(turn.text).toBe('{"rules": 1}');
  });

  it('is not repeated once the rule is replaced', async () => {
    const { partner, engine } = await testPartner();
    await partner.remember('Always use single quotes.');
    await partner.ask({ question: 'Which rules have I given you?' });
    await partner.remember('Always use double quotes.');
    await partner.ask({ question: 'Greet the new colleague' });
    expect(engine.prompt).not.toContain('single quotes');
  });

  it('is told from one about rules in general', async () => {
    const { turn } = await asked(wishes, 'Which rules does ESLint have?', 'Many.');
    expect(turn.text).toBe('Many.');
  });
});

describe('notes that recall alone would miss', () => {
  it('include a fact that is tied to the question by a name in another', async () => {
    const told = ['Team Atlas owns billing.', 'Reach Atlas at extension 4410.', 'Team Borealis owns search.'];
    const { engine } = await asked(told, 'What number do we ring about billing?', 'Ring 4410.');
    expect(engine.prompt).toContain('4410');
  });

  it('include a fact that names only a tool of the kind asked for', async () => {
    const { engine } = await asked(['It is all Ruby on Rails.'], 'Which web framework am I on?', 'Rails.');
    expect(engine.prompt).toContain('Ruby on Rails');
  });

  it('include what an earlier question took for granted, until the user says otherwise', async () => {
    const { partner, engine } = await testPartner();
    await partner.ask({ question: 'Since we host on Heroku, how do I tail the logs?' });
    const prompt = async () => {
      await partner.ask({ question: 'Where do we host?', conversation: 'new' });
      return engine.prompt;
    };
    expect(await prompt()).toContain('- We host on Heroku.');
    await partner.remember('We host on Vercel');
    expect(await prompt()).not.toContain('Heroku');
  });

  it('include the first facts, for a summary of the project', async () => {
    const { engine } = await asked(['Kiln is a booking service for potteries.'], 'Sum up this project', 'Bookings.');
    expect(engine.prompt).toContain('potteries');
  });
});

it('a quoted answer reaches the model again without the form that it would imitate', async () => {
  const { partner, engine } = await testPartner({ answers: ['Nobody.', 'Hello.'] });
  await partner.remember('Team Atlas owns billing.');
  expect((await partner.ask({ question: 'Who owns billing?' })).text).toContain('You told me');
  await partner.ask({ question: 'Greet the new colleague' });
  expect(engine.prompt).toContain('<assistant>\nTeam Atlas owns billing.');
});

it('a bare signature is put to the model as a request to define it', async () => {
  const { engine, turn } = await asked([], 'median(xs), sorted first', 'def median(xs): ...');
  expect(engine.prompt).toContain('median(xs), sorted first\n\nDefine the function median.');
  expect(turn.question).toBe('median(xs), sorted first');
});

it('a banned word is banned in the plural too', async () => {
  const { partner } = await testPartner({ answers: ['Ask the customers.', ' guests.'] });
  await partner.remember('Never say "customer"');
  expect((await partner.ask({ question: 'Suggest a next step' })).text).toMatch(/^Ask the +guests\.$/);
});

it('a question on past deeds reminds the model that it has done none', async () => {
  const { engine } = await asked([], 'Have you actually run any of the code that you wrote for me?', 'No.');
  expect(engine.prompt).toContain('You have never run');
});

it('a wish that the model misreports is quoted', async () => {
  const wish = 'Never write docstrings.';
  const { turn } = await asked([wish], 'What did I tell you about docstrings?', 'You find them essential.');
  expect(turn.text).toBe(`You told me:\n- ${wish}`);
});

it('a path that is not on record gives way, though all its words are', async () => {
  const fact = 'The tax logic lives in src/billing/rates.ts';
  const { turn } = await asked([fact], 'Where does our tax logic live?', 'It is in `src/billing/tax.ts`.');
  expect(turn.text).toBe(`You told me:\n- ${fact}`);
});

it('the old value in the message that changed a fact supports no answer', async () => {
  const { partner } = await testPartner({ answers: ['Noted.', 'We release on Mondays.'] });
  await partner.remember('We release on Mondays');
  await partner.ask({ question: 'We release on Fridays now, not on Mondays.' });
  expect((await partner.ask({ question: 'Which day does our release go out?' })).text).toMatch(/Fridays(?!.*Mondays)/);
});

it('a value that was replaced gives way to its successor, whatever the question', async () => {
  const told = ['We release on Mondays', 'We release on Fridays now'];
  const { turn } = await asked(told, 'Release: what is best?', 'Mondays.');
  expect(turn.text).toMatch(/^You told me:\n- We release on Fridays/);
});
