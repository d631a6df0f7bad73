// What sleep distils from episodes, and all that it must leave alone.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Memory } from '../../../src/memory/records.ts';
import { clustered } from '../../../src/reflection/clusters.ts';
import { claimsOf } from '../../../src/reflection/consolidation/claims.ts';
import { partnerInTime } from '../../support/calendar.ts';
import { testPartner } from '../../support/partner.ts';

const [old, current] = ['The staging server listens on port 8080.', 'The staging server listens on port 9090.'];

async function sleeper() {
  const opened = await partnerInTime();
  const texts = async () => (await opened.facts()).map(({ text }) => text);
  const sleepNextDay = async () => {
    opened.skip(1);
    await opened.partner.sleep();
    return texts();
  };
  return { ...opened, texts, sleepNextDay };
}

test('a cluster gives one fact that cites its episodes, once they fade, and a second sleep changes nothing', async () => {
  const { partner, importTurns, skip, episodes } = await sleeper();
  await importTurns('Our invoices live in S3.', 'Ok, our invoices live in S3. How do I list them?');
  expect(await partner.sleep()).toMatchObject({ episodes: 0, waiting: 2, facts: [] });
  skip(1);
  const sources = (await episodes()).map(({ id }) => id).reverse();
  expect(await partner.sleep()).toMatchObject({
    episodes: 2,
    facts: [{ text: 'Our invoices live in S3.', origin: 'reflected', confidence: 0.6, sources }],
  });
  const before = await partner.memories();
  expect(await partner.sleep()).toMatchObject({ faded: 0, episodes: 0, facts: [] });
  expect(await partner.memories()).toEqual(before);
});

test.each([
  [['Since we deploy on Fridays, how do I freeze merges?'], ['We deploy on Fridays.']],
  [['Since we host on Linode I need a cheap backup: any tips?'], ['We host on Linode.']],
  [['our docs are built with Sphinx, how do I link a page?'], ['Our docs are built with Sphinx.']],
  [['Why would our Traefik proxy answer 502?'], ['Our proxy is Traefik.']],
  [['Why is our gateway, which does not use TLS, so slow?'], ['Our gateway does not use TLS.']],
  [
    ['How do I add retries to our billing service in Go?', 'How do I profile our billing service in Go?'],
    ['Our billing service is written in Go.'],
  ],
  [Array(3).fill('Write a client for our billing service in Python.'), []],
  [['How do I rewrite our billing service in Rust?', 'How long to port our billing service in Rust?'], []],
  [['Does our API use Redis?', 'Which database do we use?', 'hi', 'thanks'], []],
  [['Imagine our gateway, which runs on Mars, fails. What then?'], []],
])('from the questions %j', async (questions, expected) => {
  const { partner, engine, sleepNextDay } = await sleeper();
  for (const question of questions) {
    engine.answers.push('Our cache runs on Memcached.');
    await partner.rate((await partner.ask({ question })).id, 5);
  }
  expect(await sleepNextDay()).toEqual(expected);
});

test("an assistant's turn, a quotation, a doubt and small talk give nothing", async () => {
  const { importTurns, sleepNextDay } = await sleeper();
  await importTurns(
    { role: 'assistant', content: 'Our cache runs on Memcached.' },
    '> Our cache runs on Redis.',
    'The README says: our queue runs on Kafka.',
    'Maybe our mailer uses SES.',
    'We use Kafka if the budget allows.',
    'The build is failing.',
    'The graphics are unreal.',
    'I went to a great concert.',
    'blorp snarfs the wibble',
  );
  expect(await sleepNextDay()).toEqual([]);
});

test.each([
  ['Our job copies invoices to S3.', 'that copies invoices to S3', ['Our job copies invoices to S3.']],
  ['Our job copies invoices to GCS.', 'that copies invoices to S3', []],
  ['Our job copies invoices.', 'that never copies invoices', []],
  ['Our job copies invoices.', 'that copies invoices but not refunds', []],
  ['Our job copies invoices time out.', 'that copies invoices', []],
  [undefined, 'that copies invoices', []],
])("the model's %j is checked against %j", async (fact, clause, expected) => {
  const { partner, engine, sleepNextDay } = await sleeper();
  await partner.ask({ question: `Why does our job ${clause} time out?` });
  engine.extractions.push({ fact });
  expect(await sleepNextDay()).toEqual(expected);
  expect(engine.extractions).toEqual([]);
});

test('never disputes what the user stated', async () => {
  const { partner, importTurns, sleepNextDay } = await sleeper();
  await partner.remember(current);
  await importTurns(old, 'The staging server moved to port 7070.');
  expect(await sleepNextDay()).toEqual([current]);
});

test.each([
  ['We moved to Vitest.', 'We use Jest for tests.'],
  ['We no longer use Redis.', 'Our session cache runs on Redis.'],
  ['Our database is Postgres.', 'We use MySQL as the database.'],
])('after %j, an older %j is no fact and no conflict', async (stated, said) => {
  const { partner, importTurns, sleepNextDay, texts } = await sleeper();
  await importTurns(said);
  await partner.remember(stated);
  const before = await texts();
  expect(await sleepNextDay()).toEqual(before);
  expect(await partner.conflicts()).toEqual([]);
});

test('a value that was replaced within a transcript is not in force', async () => {
  const { importTurns, sleepNextDay } = await sleeper();
  await importTurns('We use Jest for tests.', 'We moved from Jest to Vitest.');
  expect(await sleepNextDay()).toEqual([expect.stringContaining('Vitest')]);
});

test.each(['superseded', 'undone', 'forgotten'])('never revives a value that was %s', async (fate) => {
  const { partner, importTurns, sleepNextDay } = await sleeper();
  await importTurns('Our staging server listens on 8080.');
  const lesson = await partner.remember(old);
  if (fate === 'superseded') await partner.correct(current);
  if (fate === 'undone') await partner.undo(lesson.id);
  if (fate === 'forgotten') await partner.forget(lesson.facts[0]?.id ?? '');
  expect(await sleepNextDay()).toEqual(fate === 'superseded' ? [current] : []);
});

test('a forgotten consolidated fact takes the turn that said it along, and stays forgotten', async () => {
  const { partner, sleepNextDay, facts } = await sleeper();
  await partner.ask({ question: 'Why is our gateway, which does not use TLS, so slow?' });
  expect(await sleepNextDay()).toHaveLength(1);
  await partner.forget((await facts())[0]?.id ?? '');
  expect(await partner.conversations()).toEqual([]);
  expect(await sleepNextDay()).toEqual([]);
});

test('of two values, the one said later holds, in whatever order they were imported', async () => {
  const { importTurns, sleepNextDay } = await sleeper();
  const on = (time: string, content: string) => ({ role: 'user', content, time });
  await importTurns(on('2025-01-01T00:00:00Z', old), on('2025-03-01T00:00:00Z', current));
  expect(await sleepNextDay()).toEqual([current]);
  await importTurns(on('2025-02-01T00:00:00Z', 'The staging server listens on port 7070.'));
  expect(await sleepNextDay()).toEqual([current]);
});

test.each([old, current])('a later statement takes its place: %s', async (statement) => {
  const { partner, importTurns, sleepNextDay, facts } = await sleeper();
  await importTurns(old);
  expect(await sleepNextDay()).toEqual([old]);
  await partner.remember(statement);
  expect(await facts()).toMatchObject([{ text: statement, origin: 'told' }]);
});

test('goes with the import that it came from', async () => {
  const { partner, importTurns, sleepNextDay, texts } = await sleeper();
  const { lessonId } = await importTurns(old);
  expect(await sleepNextDay()).toEqual([old]);
  await partner.undo(lessonId ?? '');
  expect(await texts()).toEqual([]);
});

test('a stopped sleep is taken up by the next ones, which reach each episode once', async () => {
  const { partner, importTurns, skip, texts, home, now } = await sleeper();
  await importTurns(...Array.from({ length: 349 }, (_, index) => `What is ${index} squared?`), old);
  skip(1);
  const stop = new AbortController();
  const first = await partner.sleep({ signal: stop.signal, onProgress: ({ done }) => done > 0 && stop.abort() });
  expect(first).toMatchObject({ stopped: true, episodes: 100, facts: [] });
  const other = await testPartner({ home, now });
  const [one, two] = await Promise.all([partner.sleep(), other.partner.sleep()]);
  expect(one.episodes + two.episodes).toBe(250);
  expect(await texts()).toEqual([old]);
});

test('clusters by direction, and leaves an item with no vector alone', () => {
  const vectors = [[1, 0], [0, 1], [0.8, 0.6], undefined].map((vector) => vector && Float32Array.from(vector));
  expect(clustered([0, 1, 2, 3], (index) => vectors[index])).toEqual([[0, 2], [1], [3]]);
});

test("a claim holds no word that is not the user's", () => {
  const phrases = [
    'Since',
    'we use',
    'our billing service',
    'in Go',
    ', which',
    'runs on',
    'not',
    'Redis',
    ',',
    '?',
    '(',
  ];
  let found = 0;
  const property = fc.property(fc.array(fc.constantFrom(...phrases), { maxLength: 9, size: 'max' }), (parts) => {
    const text = parts.join(' ');
    const episode = { type: 'episodic', origin: 'observed', text, detail: { valence: 0, taught: false } } as Memory;
    for (const claim of claimsOf(episode)) {
      found++;
      const words = claim.text.replace(' is written', '').toLowerCase().match(/\w+/g) ?? [];
      expect(words.filter((word) => !text.toLowerCase().includes(word))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
  expect(found).toBeGreaterThan(0);
});
