import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { examplesIn, fit, labelledIn } from '../../../bench/intents/training.ts';
import { featuresOf } from '../../../src/feedback/intent/features.ts';
import { intentsOf, oddsIn } from '../../../src/feedback/intent/intent.ts';
import { intents, oddsOf } from '../../../src/feedback/intent/regression.ts';
import { testPartner } from '../../support/partner.ts';

async function learnedFrom(question) {
  const { partner } = await testPartner();
  const { lessons } = await partner.ask({ question });
  const texts = (kind) => lessons.flatMap((lesson) => lesson[kind].map(({ text }) => text));
  return { facts: texts('facts'), directives: texts('directives') };
}

describe('a chat message', () => {
  it.each([
    'Our intern was asking about this earlier. Where do the backups go?',
    'The standup is over, thank goodness. What is a bloom filter?',
    'where would I look for the invoice template',
    'Is this true: the API runs on port 9000',
    'Give me three bullet points, no intro.',
    'Back from lunch, and I cannot reach the test server. Which port is it on?',
  ])('teaches nothing by "%s"', async (message) => {
    expect(await learnedFrom(message)).toEqual({ facts: [], directives: [] });
  });

  it.each([
    ['check-out closes 20 minutes before the shop does', 'check-out closes 20 minutes before the shop does'],
    ['Our wiki is on Confluence and it keeps logging me out. Any idea why?', 'Our wiki is on Confluence'],
    ['Our treasurer is Odile. She approves every refund.', 'Odile approves every refund.'],
  ])('teaches a fact by "%s"', async (message, fact) => {
    expect((await learnedFrom(message)).facts).toContainEqual(expect.stringContaining(fact));
  });

  it.each([
    ['My manager works at Google. She approves all deploys.', 'Google approves'],
    ['Our lead moved to Berlin. She approves all deploys.', 'Berlin approves'],
    ['The handover is Monday. She owns the backups.', 'Monday owns'],
    ['Yesterday, we hired an accountant. She owns billing.', 'Yesterday owns'],
    ['Our new hire came from GitHub. He owns the billing service.', 'Git owns'],
  ])('takes no firm, place or day for a person in "%s"', async (message, mistake) => {
    expect((await learnedFrom(message)).facts.join(' ')).not.toContain(mistake);
  });

  it('teaches a wish that has no "always" or "from now on"', async () => {
    const wish = 'I would rather you kept your answers short.';
    expect(await learnedFrom(wish)).toEqual({ facts: [], directives: [wish] });
  });

  it('is of use for a fact that is spliced on to its question', async () => {
    const { partner, engine } = await testPartner();
    await partner.ask({ question: 'We send our invoices through Quaderno and I just got a 402, what does that mean?' });
    await partner.ask({ question: 'Who sends our invoices?', conversation: 'new' });
    expect(engine.prompt).toContain('- We send our invoices through Quaderno.');
  });
});

describe('the classifier', () => {
  it('has no opinion on another language, a paste or code', () => {
    expect(intentsOf(['Die Doku liegt im Wiki.'])).toBeUndefined();
    for (const message of ['どこにありますか', 'Which port do we use? '.repeat(40), 'Which port?\n```\nx\n```'])
      expect(oddsIn(message)(...intents)).toBe(0);
  });

  it('gives odds that add up to 1, whatever the text', () => {
    const sentences = fc.array(fc.string({ unit: 'grapheme-ascii', maxLength: 80 }), { maxLength: 5 });
    const whole = (odds) => Math.abs(odds(...intents) - 1) < 1e-9 && intents.every((each) => odds(each) >= 0);
    fc.assert(
      fc.property(sentences, (some) => (intentsOf(some) ?? []).every(whole)),
      { seed: 1 },
    );
  });

  it('has weights that were fitted to the features and messages as they are', () => {
    const sample = examplesIn('bench/cases/messages').filter((_, index) => index % 20 === 0);
    const right = sample.filter(({ message, sentence, intent }) => {
      const odds = intentsOf(message)?.[message.indexOf(sentence)];
      return odds && odds(intent) > 0.5;
    });
    expect(right.length / sample.length).toBeGreaterThan(0.93);
  });

  it('learns what tells two intents apart', () => {
    const example = (intent, sentence) => ({ intent, features: featuresOf([sentence])[0] });
    const weights = fit([example('project', 'who hosts us'), example('code', 'write a parser')]);
    const odds = oddsOf(featuresOf(['write a lexer'])[0], weights);
    expect(intents[odds.indexOf(Math.max(...odds))]).toBe('code');
  });
});

it('a labelled line gives back the sentences that it was made of, and an unlabelled one is refused', () => {
  const labelled = fc.record(
    { intent: fc.constantFrom(...intents), sentence: fc.stringMatching(/^[a-z[\]][a-z ?]{0,12}[.?]$/) },
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(fc.array(labelled, { minLength: 1 }), (parts) => {
      expect(labelledIn(parts.map(({ intent, sentence }) => `[${intent}] ${sentence}`).join(' '))).toEqual(parts);
    }),
    { seed: 1 },
  );
  expect(() => labelledIn('who hosts us')).toThrow(/label/);
});

it('a change that takes two sentences of a chat message leaves one fact', async () => {
  const { partner } = await testPartner();
  await partner.remember('we deploy on Tuesdays.');
  await partner.ask({ question: "Change of plan, we don't deploy on Tuesdays anymore. It's Thursdays from now on." });
  const facts = (await partner.recall('deploy day')).filter(({ type }) => type === 'semantic');
  expect(facts.map(({ text }) => text)).toEqual(['we deploy on Thursdays.']);
});
