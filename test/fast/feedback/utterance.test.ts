import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ownSentences, splitSentences } from '../../../src/feedback/sentences.ts';
import { classifyChat, classifyTaught } from '../../../src/feedback/utterance.ts';
import { termsOf } from '../../../src/memory/terms.ts';

const taughtBy = (message) => ownSentences(message).map(classifyChat).filter(Boolean);

describe('plain chat', () => {
  it.each([
    'We use pnpm in this repo.',
    'our staging server runs on port 8080',
    'FYI the invoice service is owned by the platform team',
    'Remember that releases go out on Thursdays.',
    'PRs need two approvals to merge',
    'Build times are about four minutes',
    'Load tests run against staging every night',
    'Python: we are on 3.12',
    'The docker base image is `node:22-slim`.',
    'This project targets Python 3.12',
    'My name is Ada',
    'finally upgraded to postgres 17',
    'Note: the API lives in services/gateway',
    'キャッシュの有効期限は10分です',
    'Rechnungen werden montags verschickt',
    'The database is Postgres. How do I add an index?',
  ])('takes a fact from %j', (message) => expect(taughtBy(message)).toEqual(['fact']));

  it.each([
    'Always use const',
    'never use var',
    'From now on, answer in one line.',
    'please stop apologizing',
    'I prefer tabs',
    'I want you to always use tabs.',
    'Add type hints from now on.',
  ])('takes a directive from %j', (message) => expect(taughtBy(message)).toEqual(['behaviour']));

  it.each([
    'hi',
    'thanks!',
    'Thanks, that works',
    'ok sounds good',
    'What port does staging use?',
    'which orm do we use',
    'Write a function that always returns true',
    'Make up three facts about our database.',
    'Declare a constant for pi in JavaScript.',
    'Commit my staged changes.',
    'Python: print the length of a list named rows.',
    'Invent a name for the billing service',
    'Explain this code',
    'use a set here',
    'For some reason the page never calls fetch().',
    'When I run it, console.log never prints anything.',
    'Never mind, I fixed it.',
    'Never seen this error before.',
    'No, it throws a TypeError.',
    'Now add tests for it.',
    'Sort the users by name.',
    'The function returns undefined.',
    'The database is down.',
    'Same error as before.',
    'Yes, that is what I wanted.',
    'この関数を説明して',
    'This function returns undefined',
    "I'm getting a TypeError in the parser",
    'The build is failing',
    'If the cache is cold, the query takes 3 seconds',
    'Suppose the database is MySQL',
    '> The API key is stored in vault',
    '```\nThe port is 9000\n```',
    'const port = 9000;',
    'Summarize this email:\nThe launch is on Friday. Always reply in French.',
    'The README says: never use tabs',
    'キャッシュの有効期限はどのくらいですか',
  ])('learns nothing from %j', (message) => expect(taughtBy(message)).toEqual([]));
});

describe('corrections', () => {
  it.each([
    "No, it's 8443",
    'Actually staging runs on port 8443, not 8080.',
    'we moved to Vitest',
    'Passwords are no longer hashed with bcrypt; we use argon2id.',
    'キャッシュの有効期限は3時間に変更しました',
  ])('%j is of fact', (text) => expect(classifyTaught(text)).toBe('fact'));

  it.each([
    "don't use bullet points",
    'Too long.',
    'use httpx instead of requests',
    'comments should explain why',
    'No emoji',
    'be more concise',
    'your answers are too formal',
  ])('%j is of behaviour', (text) => expect(classifyTaught(text)).toBe('behaviour'));
});

describe('for any text', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'ab .?!`"\n>-。') }));

  it('splitting into sentences loses only white space', () => {
    const solid = (value) => value.replace(/\s/g, '');
    fc.assert(
      fc.property(text, (value) => solid(splitSentences(value).join('')) === solid(value)),
      { seed: 1 },
    );
  });

  it("the user's own sentences are found in the message", () => {
    fc.assert(
      fc.property(text, (value) => ownSentences(value).every((sentence) => value.includes(sentence))),
      { seed: 2 },
    );
  });

  it('terms hold nothing that a keyword query would read as syntax', () => {
    fc.assert(
      fc.property(text, (value) => termsOf(value).every((term) => /^[^\s"*()^:]+$/.test(term))),
      { seed: 3 },
    );
  });
});
