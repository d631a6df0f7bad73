// What a question took for granted serves as a note until sleep, and must give way as a fact does.
import { expect, it } from 'vitest';
import { testPartner } from '../../support/partner.ts';

const aside = 'Our cache runs on Redis, how do I set a TTL?';
const probe = { question: 'What does our cache run on?', conversation: 'new' };

it('leaves the history once it is corrected', async () => {
  const { partner, engine } = await testPartner({ answers: ['With EXPIRE.', 'It runs on Redis.', 'Knock knock.'] });
  await partner.ask({ question: aside });
  await partner.ask(probe);
  expect(engine.prompt).toContain('Redis');
  await partner.remember('Our cache runs on Memcached now.');
  await partner.ask({ question: 'Tell a joke' });
  expect(engine.prompt).not.toContain('Redis');
});

it('does not bring back a fact that is forgotten', async () => {
  const { partner } = await testPartner();
  await partner.ask({ question: 'Why is our Redis cache slow?' });
  const { facts } = await partner.remember('Our cache is Redis.');
  await partner.forget(facts[0].id);
  expect(await partner.ask({ question: 'What is our cache?', conversation: 'new' })).toMatchObject({ memories: [] });
});

it('gives way to what is said in passing later', async () => {
  const { partner, engine } = await testPartner();
  await partner.ask({ question: 'Since we use Redis for caching, how do I set a TTL?' });
  await partner.ask({ question: 'Now that we use Memcached for caching, how do I flush it?' });
  await partner.ask({ question: 'What do we use for caching?', conversation: 'new' });
  expect(engine.prompt).toContain('- We use Memcached for caching.');
  expect(engine.prompt).not.toContain('Redis');
});

it.each([
  ['We dropped our MySQL database, what next?', 'What is our database?'],
  ['Should we keep our Postgres database or pick MySQL?', 'What is our database?'],
  [
    'For a blog post about a made-up startup, we use Oracle for billing, how should I open it?',
    'What do we use for billing?',
  ],
  ['In this interview exercise, we use Redis for sessions, how do I explain that?', 'What do we use for sessions?'],
  ['At my last job, we used Jenkins for builds, how does Actions compare?', 'What do we use for builds?'],
  ['We deploy to Heroku, or is it Render, how can I tell?', 'Where do we deploy?'],
])('is not found in "%s"', async (message, question) => {
  const { partner } = await testPartner();
  await partner.ask({ question: message });
  expect((await partner.ask({ question, conversation: 'new' })).memories).toEqual([]);
});
