import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { statementsIn } from '../../../src/feedback/chat-facts.ts';
import { testPartner } from '../../support/partner.ts';

async function learnedFrom(question) {
  const { partner } = await testPartner();
  const { lessons } = await partner.ask({ question });
  return lessons.flatMap(({ facts }) => facts.map(({ text }) => text));
}

describe('a chat message', () => {
  it.each([
    'median(xs) returns the middle value',
    'steps to rotate a key, just the commands',
    'remind me what hosts the wiki',
    'a colleague asks what we use for queues',
    'adding a consumer, what topic am i reading from',
    'A worker handles 12 jobs a second. How many in a minute?',
    'we got 900 orders and shipped 40% of them. how many did we ship?',
    'My patch touches the parser and the lexer. Who has to review it?',
    'A customer has sent back a lamp. Who deals with returns?',
    'I can never remember this one. Which flag makes grep quiet?',
  ])('that only asks teaches nothing: %s', async (question) => {
    expect(await learnedFrom(question)).toEqual([]);
  });

  it.each([
    ['The queue is RabbitMQ. How do I declare an exchange?', ['The queue is RabbitMQ.']],
    ['Our secrets are kept in Vault. write envOr(key, fallback)', ['Our secrets are kept in Vault.']],
    ['I should mention that Noor owns the importer.', ['Noor owns the importer.']],
    [
      'Some background: this is Kiln, a booking service for potteries. Ruby 3.3 on Rails.',
      ['this is Kiln, a booking service for potteries.', 'Ruby 3.3 on Rails.'],
    ],
    [
      'notes from today: exports expire after 3 days, the default branch is trunk, and flags live in Unleash',
      ['exports expire after 3 days', 'the default branch is trunk', 'flags live in Unleash'],
    ],
    ['We support Chrome, Firefox and Safari.', ['We support Chrome, Firefox and Safari.']],
  ])('%s', async (question, facts) => {
    expect(await learnedFrom(question)).toEqual(facts);
  });
});

it('splits a sentence only into its own words', () => {
  const word = fc.constantFrom('the', 'port', 'is', '80', 'logs', 'live', 'in', 'S3', ',', ';', 'and', ':', 'which');
  const sentence = fc
    .array(word, { minLength: 1, maxLength: 40 })
    .map((words) => words.join(' ').replace(/ (?=[,;:])/g, ''));
  fc.assert(
    fc.property(sentence, (text) => statementsIn(text).every((part) => text.includes(part))),
    { seed: 1 },
  );
});

describe('news in free words', () => {
  it.each([
    ['Ada has the pager', 'Ada handed the pager over to Bo, she is on leave', 'Bo has the pager'],
    ['The broker is NSQ', 'NSQ is dead as of this morning, cutover to NATS went fine', 'The broker is NATS'],
    ['We write our queries with Prisma', "Kysely has now taken Prisma's place", 'We write our queries with Kysely'],
    [
      'Clay costs us 62 quid a tonne',
      'The supplier put clay up, 71 a tonne starting today',
      'Clay costs us 71 quid a tonne',
    ],
  ])('rewords "%s"', async (older, news, reworded) => {
    const { partner } = await testPartner();
    await partner.remember(older);
    await partner.remember('The logo is green');
    expect(await partner.remember(news)).toMatchObject({ facts: [{ text: reworded }], replaced: [{ text: older }] });
  });

  it.each([
    ['Ada has the pager', 'Ada left a note for Bo about the pager'],
    ['Ada has the pager', 'Ada left the party with Bo'],
    ['The fraud model is retrained weekly', 'The ranking model is now retrained nightly'],
    ['Clay costs us 62 quid a tonne', 'Sand is now 40 a tonne'],
    ['The staging pool holds 20 connections', 'The pool now holds 50 connections in production'],
  ])('leaves "%s" after "%s"', async (older, news) => {
    const { partner } = await testPartner();
    await partner.remember(older);
    expect((await partner.remember(news)).replaced).toEqual([]);
  });
});

describe('a wish in the words of a statement', () => {
  it.each([
    'Every function needs a return type annotation.',
    "For HTTP calls use httpx, requests isn't installed.",
    'House style is single quotes for strings.',
    'I like lists as dash bullets. Never number them.',
    'Please write function declarations from here on.',
  ])('gives a rule: %s', async (text) => {
    const { partner } = await testPartner();
    expect(await partner.remember(text)).toMatchObject({ facts: [], directives: [{ strength: 'rule' }] });
  });

  it.each(['List endpoints return 35 items per page.', 'To seed the database, run `make seed`.'])(
    'is not what this is: %s',
    async (text) => {
      const { partner } = await testPartner();
      expect(await partner.remember(text)).toMatchObject({ facts: [{ text }], directives: [] });
    },
  );

  it('takes back the directive that it names, and no other', async () => {
    const { partner } = await testPartner();
    await partner.remember('Always put a comment above every function');
    await partner.remember('Never use var');
    expect((await partner.remember("Don't forget the comment above functions. No eval.")).replaced).toEqual([]);
    const { replaced } = await partner.remember('Forget the var thing. Never use semicolons.');
    expect(replaced).toMatchObject([{ text: 'Never use var' }]);
  });

  it.each([
    'Why did you forget the rule about var?',
    'You always forget the rule about var.',
    'Never ever forget the rule about var.',
    "I haven't changed my mind about var, always keep answers short.",
  ])('stands after the complaint "%s"', async (complaint) => {
    const { partner } = await testPartner({ answers: ['Fine.', '```js\nvar a = 1;\n```'] });
    await partner.remember('Never use var');
    await partner.ask({ question: 'Hello' });
    await partner.correct(complaint);
    expect((await partner.ask({ question: 'Declare a' })).text).not.toContain('var a');
  });
});

it('a correction that repeats part of a fact adds none, so a later change leaves no old value', async () => {
  const { partner } = await testPartner({ answers: ['Some.'] });
  await partner.remember('List endpoints return 35 items per page.');
  await partner.correct('No. A page has 35 items.', (await partner.ask({ question: 'Describe paging' })).id);
  await partner.remember('we bumped the page size to 60');
  const { memories } = await partner.memories({ type: 'semantic' });
  expect(memories.map(({ text }) => text)).toEqual([expect.stringContaining('60')]);
});
