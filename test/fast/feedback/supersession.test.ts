import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { claimsOf } from '../../../src/feedback/supersession/claims.ts';
import { revise } from '../../../src/feedback/supersession/revision.ts';
import { testPartner } from '../../support/partner.ts';

const facts = async (partner) => (await partner.memories({ type: 'semantic' })).memories.map(({ text }) => text);

async function told(statements, options) {
  const made = await testPartner(options);
  for (const statement of statements) await made.partner.remember(statement);
  return made;
}

/** What is said, in order, and the facts then in force, newest first. */
const revisions = [
  [['we track errors with Bugsnag', 'error tracking is on Sentry now'], ['error tracking is on Sentry now']],
  [['We use Jest for tests.', 'We use Vitest for tests.'], ['We use Vitest for tests.']],
  [['We use Jest for tests.', 'We moved to Vitest.'], ['We use Vitest for tests.']],
  [['Ada owns billing', 'billing got handed over to Bo'], ['billing got handed over to Bo']],
  [['the pool size is 15 connections', 'bumped it to 40'], ['the pool size is 40 connections']],
  [['the pool size is 15', 'the pool size is 40', 'scratch that'], ['the pool size is 15']],
  [['the port is 8080', 'the port is 8443, not 8080'], ['the port is 8443']],
  [['CI runs on Travis', 'we switched from Travis to Buildkite'], ['CI runs on Buildkite']],
  [['we support Chrome, Firefox and Safari', 'we dropped Safari'], ['we support Chrome and Firefox']],
  [
    ['the api runs on port 3000 and uses Postgres', 'the api port is now 4000'],
    ['the api port is now 4000', 'api uses Postgres'],
  ],
  [['retro is on Mondays', 'retro is on Fridays from now on'], ['retro is on Fridays from now on']],
  [['a lambda makes the thumbnails', 'icons are 16px', 'ignore the lambda thing'], ['icons are 16px']],
  [['a lambda makes the thumbnails', 'icons are 16px', 'drop the lambda thing'], ['icons are 16px']],
  [['the queue does not retry', 'the queue retries 3 times now'], ['the queue retries 3 times now']],
  [['数据库端口是5432', '数据库端口改成了6543'], ['数据库端口改成了6543']],
  [['Die Doku liegt im Wiki', 'Die Doku liegt jetzt in Notion'], ['Die Doku liegt jetzt in Notion']],
];

describe.each(['remember', 'correct', 'chat'])('through %s', (path) => {
  it.each(revisions)('%j leaves %j', async (statements, expected) => {
    const { partner } = await testPartner();
    const say = path === 'chat' ? (question) => partner.ask({ question }) : (text) => partner[path](text);
    for (const statement of statements) await say(statement);
    expect(await facts(partner)).toEqual(expected);
  });

  it.each([
    ['Production runs on AWS', 'Staging is not on AWS'],
    ['The dev server listens on port 8080', 'The staging port is 8443, not 8080'],
    ['The API is written in Go', 'The API is slow'],
    ['the worker depends on libvips', 'the worker depends on ffmpeg'],
    ['access tokens expire after 15 minutes', 'refresh tokens now expire after 30 days'],
    ['the db has 64 GB of ram', 'the db has 2 TB of disk'],
    ['Ada owns billing', 'Ada owns search'],
    ['Log files live in /var/log', 'Scratch files live in /tmp'],
    ['we use Datadog for metrics', 'we use Splunk for logs'],
    ['the app is deployed in us-east-1', 'the app is also deployed in eu-west-1'],
    ['we use Docker in CI', 'we never use Docker locally'],
    ['本番サーバーは東京にあります', '検証サーバーは大阪にあります'],
  ])('%j outlives %j', async (first, second) => {
    const { partner } = await told([first]);
    await (path === 'chat' ? partner.ask({ question: second }) : partner[path](second));
    expect(await facts(partner)).toContain(first);
  });
});

describe('a change told as news', () => {
  const after = async (...statements) => facts((await told(statements)).partner);

  it.each([
    ['the ad budget is $400', 'finance approved an ad budget of $900'],
    ['the logo colour is #112233', 'after the rebrand the logo colour is #ff5500'],
    ['the site font is Inter', 'the designers picked Lora as the site font'],
    ['sessions last 12 hours', 'we trimmed sessions to 2 hours'],
    ['we compile with jdk 11', 'just landed the bump to jdk 17'],
    ['Ada is the release manager', 'the release manager is Bo'],
    ['Ada signs the releases', 'Bo signs the releases from now on'],
    ['Ada owns billing', 'Bo has taken ownership of billing'],
    ['you seed the db with `make seed`', 'you seed the db with `just fill`'],
    ['Ada is the scrum master', 'Bo stepped up as the new scrum master'],
    ['the build takes 9 minutes', 'caching brought the build down to 4 minutes'],
    ['the page size is 20', 'had to lower the page size to 10'],
    ['the meters send samples as XML', 'the meters now encode samples as Bencode'],
    ['our http client is superagent', 'our http client is axios'],
    ['Für das Backup ist Ada zuständig', 'Ab sofort ist Bo für das Backup zuständig'],
  ])('%j gives way to %j', async (older, newer) => {
    expect(await after(older, newer)).toEqual([newer]);
  });

  it.each([
    ['the ad budget is $400', 'we spent $90 of the ad budget'],
    ['the ad budget is $400', 'finance approved a travel budget of $900'],
    ['the retry limit is 3', 'the retry limit might go up to 7'],
    ['the retry limit is 3', 'last year the retry limit was 7'],
    ['the timeout is 30s', 'the upgrade timeout is 600s'],
    ['Ada is the scrum master', 'Bo interviewed the new scrum master'],
    ['the shop opens at 09:00', 'the shop now closes at 18:00'],
    ['the build takes 9 minutes', 'the build failed after 2 minutes again'],
    ['free users get 5 projects', 'we limited trial users to 3 projects'],
    ['rack A uses copper for uplinks', 'rack B uses fibre for uplinks'],
    ['the demo is on friday', 'we confirmed the demo on monday'],
    ['the importer uses pandas', 'the importer was moved into the monorepo'],
    ['the importer uses pandas', 'the importer was handed over to Bo'],
    ['Ada is the dba', 'Ada is the fire warden'],
    ['the shop ships to Canada', 'the shop ships to Mexico'],
    ['users can pay with PayPal', 'users can pay with Stripe'],
  ])('%j outlives %j', async (older, newer) => {
    expect(await after(older, newer)).toEqual([newer, older]);
  });
});

describe.each(['remember', 'correct'])('wordy statements through %s', (path) => {
  async function after(older, newer) {
    const { partner } = await told([older]);
    await partner[path](newer);
    return facts(partner);
  }
  const fee = 'The late fee is now 4 euros per day.';
  const [marguerite, tobias] = [
    'Marguerite looks after the billing module.',
    'Tobias looks after the billing module now.',
  ];

  it.each([
    [
      'There is also a late fee, which is 3 euros per day.',
      'The late fee is 4 euros per day, not 3.',
      ['The late fee is 4 euros per day.'],
    ],
    ['There is also a late fee, which is 3 euros per day.', `Not quite, I am sorry to say. ${fee}`, [fee]],
    [
      'The API runs on port 3000.',
      'The API is now on port 4000, and the admin panel is on port 3000.',
      ['The API is now on port 4000.', 'the admin panel is on port 3000'],
    ],
    ['We charge a late fee, which is 3 euros per day.', fee, [fee]],
    ['The late fee, which is 3 euros per day, is paid at the desk.', fee, [fee, 'late fee is paid at the desk.']],
    ['The late fee, as far as I know, is 3 euros per day.', fee, [fee]],
    [marguerite, `That needs correcting: ${tobias}`, [tobias]],
    [marguerite, `That is not so, I am afraid. ${tobias}`, [tobias]],
    [
      marguerite,
      `Marguerite has gone over to the website, and ${tobias}`,
      [tobias, 'Marguerite has gone over to the website'],
    ],
    [
      'The API listens on port 8640.',
      'I am afraid that is not right. The API listens on port 8655 now.',
      ['The API listens on port 8655 now.'],
    ],
    [
      'The broker is NSQ',
      'NSQ is dead, the cutover to NATS went fine, and the retro is on Fridays',
      ['The broker is NATS', 'the retro is on Fridays'],
    ],
  ])('%j then %j leaves %j', async (older, newer, expected) => {
    expect(await after(older, newer)).toEqual(expected);
  });

  it.each([
    ['finance dropped Mollie, card payments are with Adyen', 'we changed payment provider along the way.'],
    ['card payments are with Adyen', 'we switched the payment provider in March'],
    ['the payment provider is Adyen', 'the payment provider has changed a couple of times'],
    ['The loan period is 21 days.', 'If we raised the loan period to 28 days, the shelves would be empty.'],
    [
      'There was a clash with the monitoring agent yesterday, so the staging API has moved to port 8655.',
      'The staging server is tamarind and the port is 8655, so it is http://tamarind:8655.',
    ],
    ['There is a late fee, which is 3 euros per day.', 'There is a booking fee, which is 1 euro per day.'],
    ['we moved the docs to Notion', 'the docs are a mess'],
    ['The office plant is a ficus', 'It is Bertrand who reviews the migrations now.'],
  ])('%j and %j both stay whole', async (older, newer) => {
    expect(await after(older, newer)).toEqual([newer, older]);
  });
});

describe('a rewritten statement', () => {
  const revised = (older, newer) => revise(newer, newer, { facts: [{ text: older }], correcting: true });

  it('loses no part of a list that shares words with the fact it replaces', () => {
    const { text, besides } = revised(
      'three at once: staging name, alerts channel, job queue',
      'staging is puffin, alerts go to #bilge, and the job queue is BullMQ',
    );
    for (const value of ['puffin', '#bilge', 'BullMQ']) expect([text, ...besides].join()).toContain(value);
  });

  it('keeps a clause that the next one depends on', () => {
    const newer = 'Mailgun had trouble, which made reminders late. We send our email through Postmark now.';
    expect(revised('We send our email through Mailgun.', newer).text).toBe(newer);
  });

  it('leaves nothing of the question that an old correction answered', () => {
    const older =
      'Some reminders appear not to have arrived, and I should look at the logs. Who sends them? → We send email through Mailgun.';
    expect(revised(older, 'We send email through Postmark.').retired).toMatchObject([{ remainder: '' }]);
  });
});

describe('in the chat', () => {
  it.each([
    ['asdf qwers zxcv', 0],
    ['sdkjf wlkejs dkfj', 0],
    ['lorem ipsums dolor', 0],
    ['pnpm runs tsc', 1],
    ['asdf manages toolchains', 1],
  ])('%j leaves %i facts', async (question, count) => {
    const { partner } = await testPartner();
    await partner.ask({ question });
    expect(await facts(partner)).toHaveLength(count);
  });
});

describe('a retraction', () => {
  it('is undone like any lesson', async () => {
    const { partner } = await told(['The CDN is Fastly']);
    const lesson = await partner.remember('scratch that');
    expect(lesson).toMatchObject({ facts: [], replaced: [{ text: 'The CDN is Fastly' }] });
    await partner.undo(lesson.id);
    expect(await facts(partner)).toEqual(['The CDN is Fastly']);
  });

  it('does not reach past a directive, another turn or an hour', async () => {
    let time = 0;
    const { partner } = await told(['The CDN is Fastly', 'Be brief'], { now: () => time });
    await expect(partner.remember('scratch that')).rejects.toThrow(/No recent fact/);
    for (const question of ['The queue is Kafka', 'Write a haiku', 'scratch that']) await partner.ask({ question });
    await partner.remember('The cache is Redis');
    time += 2 * 60 * 60 * 1000;
    await expect(partner.remember('scratch that')).rejects.toThrow(/No recent fact/);
    await partner.ask({ question: 'ignore the cache part' });
    expect(await facts(partner)).toHaveLength(3);
  });
});

describe('an unsure pair', () => {
  const [older, newer] = ['We use MySQL', 'We use Postgres'];

  it('is kept, with the newer first in recall and dated in the prompt', async () => {
    const { partner, engine } = await told([older, newer], { now: () => Date.UTC(2026, 0, 2) });
    expect(await partner.conflicts()).toMatchObject([{ newer: { text: newer }, older: { text: older } }]);
    expect((await partner.recall('MySQL')).map(({ text }) => text)).toEqual([newer, older]);
    await partner.ask({ question: 'Do we use MySQL?' });
    expect(engine.prompt).toMatch(/Postgres \(latest, told on 2026-01-02\)[\s\S]*MySQL \(earlier/);
  });

  it.each([
    ['newer', [newer]],
    ['older', [older]],
    ['both', [newer, older]],
  ])('is settled by keeping %s', async (keep, expected) => {
    const { partner } = await told([older, newer]);
    const [pair] = await partner.conflicts();
    const lesson = await partner.resolveConflict(pair.newer.id, pair.older.id, keep);
    expect(await facts(partner)).toEqual(expected);
    await expect(partner.resolveConflict(pair.newer.id, pair.older.id, keep)).rejects.toThrow(/not in conflict/);
    if (lesson) await partner.undo(lesson.id);
    expect(await partner.conflicts()).toHaveLength(lesson ? 1 : 0);
  });

  const sound = [
    { subject: 'the blog', value: 'Zola' },
    { subject: 'the blog', value: 'Hexo' },
  ];
  it.each([
    ['sound slots', true, sound, 1],
    ['a model that is not running', false, sound, 2],
    ['words that the user did not say', true, [{ subject: 'the blog', value: 'Ghost' }, sound[1]], 2],
    ['nonsense', true, ['yes'], 2],
    ['a failure', true, [new Error('crashed')], 2],
  ])('with %s', async (_, running, replies, left) => {
    const { partner, engine } = await told(['The blog is rendered by Hexo']);
    const queue = [...replies];
    engine.extract = async () => (queue[0] instanceof Error ? Promise.reject(queue[0]) : queue.shift());
    if (running) await partner.ask({ question: 'hi' });
    await partner.remember('The blog is assembled by Zola instead');
    expect(await facts(partner)).toHaveLength(left);
  });
});

describe('for any text', () => {
  const parts = `the we it is not from to now , . ; and 8080 5 minutes Jest Vitest uses moved replaced with dropped
    scratch that port staging \`a b\` ( ) は から 変更 's instead of`.split(/\s+/);
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(fc.constantFrom(...parts), { maxLength: 14, size: 'max' }).map((words) => words.join(' ')),
  );

  it('claims lie in order within the statement', () => {
    const inOrder = (value) =>
      claimsOf(value).every(
        ({ start, end }, at, all) => (all[at - 1]?.end ?? 0) <= start && start <= end && end <= value.length,
      );
    fc.assert(fc.property(text, inOrder), { seed: 1, numRuns: 500 });
  });

  it('no fact is both retired and in doubt, and a statement that retires nothing is kept or is a retraction', () => {
    fc.assert(
      fc.property(text, text, (older, newer) => {
        const fact = { text: older };
        const revision = revise(newer, newer, { facts: [fact], latest: fact });
        expect(revision.retired.length + revision.unsure.length).toBeLessThan(2);
        if (revision.retired.length === 0 && !newer.includes('scratch')) expect(revision.text).toBe(newer);
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});
