import fc from 'fast-check';
import { expect, it } from 'vitest';
import { specifiesCode } from '../../../src/feedback/code-request.ts';

it.each([
  'write slugify(title), lowercase with dashes',
  'Write a TypeScript function called parsePort(raw: string) that returns a number',
  'can you write `clamp(n, lo, hi)`?',
  'isEven(n) -> true for even numbers',
  'mean(xs) returns the average',
  'and median(xs), sorted first',
  'go: func Reverse(s string) string, rune safe',
  'Our ids are opaque. shorten(id): first 8 characters',
  'need a helper lastItem<T>(list) for arrays',
  'is_leap(year): is it a leap year?',
  'function to debounce a callback',
  'quick rust fn that reads a file to a string',
  'Give me a regex for ISO dates',
  'Could you implement a class for an LRU cache?',
  'ts one-liner to dedupe an array',
  'I need a SQL query for the ten newest orders',
  'Would you mind writing a generic function lastOf?',
  'May I have capitalise, which makes the first letter upper case?',
  'Could you write toSeconds for me?',
  'retry(n int, f func() error), stop on nil',
  'toKelvin(c float64)',
  'py chunk(xs, n), lists of n',
  'ts sumBy(items, key): add them up',
  'could you do me a lerp(a, b, t) in js?',
  'just the function for now: isOdd(n) in ts',
])('"%s" asks for code', (message) => {
  expect(specifiesCode(message)).toBe(true);
});

it.each([
  'What does parse(input) return?',
  'why does retry(fn) hang here',
  'Explain the function that loads the settings',
  'never call eval(text) on user input',
  'Use get(url) for all requests',
  'connect(host) is defined in net.ts',
  'render() is deprecated, we use draw() now',
  'load(path) throws on an empty file. Any idea?',
  'sort() or sorted(), which is faster?',
  'fetchUser(id) keeps returning null',
  'The script that deploys us lives in tools',
  'Our hook to format code is lefthook',
  'Tests that touch the database are in test/db',
  'Functions that do IO must be async',
  'Write a commit message for this',
  'Write a test plan for the release',
  'Give me a good name for a function that parses dates',
  'useEffect(fn) runs twice in dev',
  'I want the query to be faster, what index should I add?',
  'I need a test account for staging',
  'Create a class diagram for the shop',
  'Write a commit message for parseDate(input)',
  'map(f) vs forEach(f)',
  'Fix this:\n```js\nfunction add(a, b) { return a - b }\n```',
])('"%s" does not', (message) => {
  expect(specifiesCode(message)).toBe(false);
});

it('takes no message for a request that ends by asking why', () => {
  const word = fc.constantFrom('write', 'need', 'a', 'that', 'returns', 'f', '(', ')', ':', ',', '.', '`', '?', '\n');
  const message = fc.array(word, { maxLength: 200 }).map((words) => words.join(' '));
  fc.assert(
    fc.property(message, (text) => !specifiesCode(`${text} and why`)),
    { seed: 1 },
  );
});
