import { describe, expect, it } from 'vitest';
import { waives } from '../../../src/gate/caution.ts';
import { expectCase, findings, rulesFor } from '../../support/gate.ts';
import { testPartner } from '../../support/partner.ts';

describe('a banned word in quotation marks', () => {
  const say = 'never use the word "delve"';

  it('is a use in a whole sentence or most of the answer, and a mention otherwise', () => {
    expectCase({
      say,
      fire: [
        '“We delve into caching.”',
        "'We delve into caching.'",
        'Sure: "we delve into caching and queues today"',
        'Here is an opening line for the post: "We delve into caching." Change it as you like.',
        'Two titles that would suit the post:\n\n- "A delve into caching"\n- "Caching from the ground up"',
        '> We delve into caching.',
      ],
      quiet: [
        'Avoid "delve".',
        '"Delve" is a verb.',
        'The phrase "delve into the details" is worn out.',
        'It prints "We delve into caching."',
      ],
    });
  });

  it("is a mention where the sentence is the user's", () => {
    const question = 'Is this grammatical? We delve into caching.';
    expect(findings(say, 'Yes, "We delve into caching." is.', { question })).toEqual([]);
  });
});

describe('a limit on length', () => {
  const say = 'two sentences tops';
  const [rule] = rulesFor(say);
  const list = '1. Build it.\n2. Test it.\n3. Ship it.';

  it.each([
    'Give me three steps to release.',
    'List 3 risks of caching.',
    'A three-item numbered list of release tasks, please.',
    'Write a bulleted list of three things to check.',
    'Summarise it in 3 bullet points.',
    'What are the three main steps?',
  ])('gives way to "%s"', (question) => expect(waives([question], rule)).toBe(true));

  it.each([
    'How do I release?',
    'I tried three ways and none works.',
    'Why does a list of three items sort slowly?',
    'Write a function to list 3 users.',
    'Give me three steps, in one sentence.',
  ])('holds for "%s"', (question) => expect(waives([question], rule)).toBe(false));

  it('holds as a scar, and where the list has room', () => {
    const question = ['Give me three steps.'];
    expect(waives(question, { ...rule, strength: 'scar' })).toBe(false);
    expect(waives(question, rulesFor('at most 300 words in your answers')[0])).toBe(false);
  });

  it('gives way alone, where its rule has other checks', () => {
    const found = findings('Two sentences max. No emoji.', `${list} 🎉`, { question: 'Give me three steps.' });
    expect(found.map(({ message }) => message)).toEqual([expect.stringMatching(/emoji/)]);
  });

  it('leaves the list whole, for that answer only', async () => {
    const { partner } = await testPartner({ answers: [list, list] });
    await partner.correct(say);
    expect((await partner.ask({ question: 'Give me three steps to release.' })).text).toBe(list);
    expect((await partner.ask({ question: 'How do I release?' })).text).not.toContain('Ship');
  });
});
