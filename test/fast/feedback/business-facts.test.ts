// Facts about prices, people, suppliers and days, said in passing and changed later. The cases are model-written.
import { describe, expect, it } from 'vitest';
import { withSequels } from '../../../src/feedback/supersession/sequels.ts';
import { testPartner } from '../../support/partner.ts';

const facts = async (partner) => (await partner.memories({ type: 'semantic' })).memories.map(({ text }) => text);

describe.each(['remember', 'correct'])('through %s', (path) => {
  async function after(...statements) {
    const { partner } = await testPartner();
    for (const statement of statements.slice(0, -1)) await partner.remember(statement);
    await partner[path](statements.at(-1));
    return facts(partner);
  }

  it.each([
    [
      'We keep everything in SQLite, by the way.',
      'we moved from SQLite to MariaDB over the weekend.',
      ['We keep everything in MariaDB, by the way.'],
    ],
    ['We buy flour from Millbrook.', 'We moved from Millbrook to Harlow two weeks ago.', ['We buy flour from Harlow.']],
    [
      'Parcels ship with DHL, usually the same day.',
      'we moved from DHL to UPS',
      ['Parcels ship with UPS, usually the same day'],
    ],
    [
      'A slot holds 24 climbers.',
      'Since the new wall opened, a slot holds 32 climbers instead of 24.',
      ['Since the new wall opened, a slot holds 32 climbers.'],
    ],
    ['Yoga is on Tuesdays at 7pm.', 'Yoga has moved to Thursdays.', ['Yoga is on Thursdays at 7pm.']],
    [
      'Staff get a 15% discount and a free lunch.',
      'The staff discount is 20% now.',
      ['Staff get a 20% discount and a free lunch.'],
    ],
    [
      'Members can book 3 classes, and guests only one.',
      'Members can now book 5 classes.',
      ['Members can book 5 classes, and guests only one.'],
    ],
    ['The upload cap is 10 MB, or about 40 photos.', 'The upload cap is 20 MB now.', ['The upload cap is 20 MB now.']],
    [
      'The newsletter goes out on Fridays, and Ines writes it.',
      'The newsletter goes out on Mondays now.',
      ['The newsletter goes out on Mondays now.', 'Ines writes the newsletter.'],
    ],
    [
      'The minimum order is 12 bottles, and we only deliver in town.',
      'The minimum order is 6 bottles now.',
      ['The minimum order is 6 bottles now.', 'we only deliver in town.'],
    ],
    [
      "Our printer is Inkwell, and they need 5 days' notice.",
      'Our printer is Foldline now.',
      ['Our printer is Foldline now.'],
    ],
    [
      'The API allows 100 requests a minute.',
      'rate limit bumped from 100 to 250 requests a minute',
      ['The API allows 250 requests a minute.'],
    ],
    ['Omar is on call at weekends.', 'Nadia took over from Omar.', ['Nadia is on call at weekends.']],
  ])('%j then %j leaves %j', async (older, newer, expected) => {
    expect(await after(older, newer)).toEqual(expected);
  });

  it('a move rewords each fact with that value, unless it is said of staging', async () => {
    const older = ['Orders are stored in SQLite', 'Invoices live in SQLite', 'Staging uses SQLite'];
    expect((await after(...older, 'we moved from SQLite to MariaDB')).toSorted()).toEqual([
      'Invoices live in MariaDB',
      'Orders are stored in MariaDB',
      'Staging uses SQLite',
    ]);
  });

  it.each([
    ['deploys go out thursdays', 'we skipped the deploy on monday'],
    ['The bakery opens at 7am.', 'We opened at 8am today because the oven broke.'],
    ['A tour takes 20 people.', "Yesterday's tour had 26 people."],
    ['A yoga mat costs 14 euros.', 'The yoga class went up from 14 to 16 euros.'],
    ['The gym has 12 ropes.', 'The gym changed its age limit from 12 to 14.'],
    ['Sam approves refunds.', 'Lena approves holidays, not Sam.'],
  ])('%j outlives %j', async (older, newer) => {
    expect(await after(older, newer)).toContain(older);
  });
});

describe('the correction of an answer', () => {
  async function corrected(fact, question, answer, correction) {
    const { partner } = await testPartner({ answers: [answer, answer, answer] });
    await partner.remember(fact);
    const turn = await partner.ask({ question });
    await partner.correct(correction, turn.id);
    return facts(partner);
  }
  const pass = [
    'A day pass costs 14 euros, and shoe rental is 4 euros.',
    'What would a day pass cost for our group of 7?',
    'A day pass is 14 euros and shoe rental is 4 euros.',
  ];
  const slot = [
    'Each slot lasts 90 minutes.',
    'Is a slot at 10:00 over before lunch?',
    'Each slot lasts 90 minutes and ends at 11:00.',
  ];

  it.each([
    [...pass, 'A day pass costs 14 euros, so 7 of them are 98 euros.'],
    [...pass, 'It is 98 euros, because a day pass costs 14 euros.'],
    [...slot, 'A slot lasts 90 minutes, so it would finish at 11:30.'],
  ])('leaves %j alone after %j, %j and %j', async (fact, ...rest) => {
    expect(await corrected(fact, ...rest)).toEqual([fact]);
  });

  it.each([
    [...pass, "It's 98 euros."],
    [...slot, 'It would finish at 11:30.'],
    ['deploys go out thursdays', 'When do deploys go out?', 'On Thursdays.', 'we skipped the deploy on monday'],
  ])('keeps %j after %j, %j and %j', async (fact, ...rest) => {
    expect(await corrected(fact, ...rest)).toContain(fact);
  });

  it('replaces a fact whose value it changes on the way', async () => {
    const left = (await corrected(...pass, 'A day pass costs 15 euros, so 7 of them are 105 euros.')).join(' ');
    expect(left).toMatch(/15 euros.*shoe rental is 4/);
    expect(left).not.toContain('14');
  });
});

describe('a denial and its sequel', () => {
  const sentences = ["Change of plan, we don't deploy on Tuesdays anymore.", "It's Thursdays from now on."];

  it('are one statement, which gives the new value its topic', async () => {
    const { partner } = await testPartner();
    for (const statement of ['we deploy on Tuesdays.', ...withSequels(sentences)]) await partner.remember(statement);
    expect(await facts(partner)).toEqual(['we deploy on Thursdays.']);
  });

  it.each(['Is it Thursdays?', 'Keep answers short.', "It's not Fridays either."])('%j is no sequel', (sentence) => {
    expect(withSequels([sentences[0], sentence])).toHaveLength(2);
  });
});

describe('in the chat', () => {
  async function after(fact, message) {
    const { partner } = await testPartner();
    await partner.remember(fact);
    await partner.ask({ question: message });
    return facts(partner);
  }

  it.each([
    ['The timeout is 30 seconds.', "We haven't raised the timeout from 30 to 60 seconds."],
    ['The build timeout is 30 minutes.', "The build timeout isn't 45 minutes anymore."],
    ['The broker is NSQ.', 'NATS is not replacing NSQ.'],
    ['Ada wrote the billing service.', 'Ada quit and Bo joined billing.'],
    ['Sessions are in Redis.', 'We considered moving from Redis to Valkey.'],
    ['The preview server is at http://localhost:4000.', 'The mail server is on port 4001 now.'],
    ['The preview server is at http://localhost:4000.', 'The preview server debug port is 9229.'],
    ['The preview server is at http://localhost:4000.', 'The preview server timeout changed to 30.'],
    ['The preview server is at http://localhost:4000.', 'We upgraded Node on the preview server to 22.'],
    ['The preview server is at http://localhost:4000.', 'The preview server runs on 16 cores now.'],
  ])('"%s" outlasts "%s"', async (fact, message) => {
    expect(await after(fact, message)).toContain(fact);
  });

  it.each([
    'The preview server is on 4001 now',
    '4000 was taken, the preview server is on 4001 now',
    'We moved the preview server to port 4001.',
  ])('"%s" changes the port in an address', async (message) => {
    const held = (await after('The preview server is at http://localhost:4000.', message)).join(' ');
    expect(held).toContain('4001');
    expect(held).not.toContain(':4000');
  });
});
