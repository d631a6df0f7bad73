// Prompts 1 to 28: getting acquainted, and the first facts.
import type { Prompt } from '../../project.ts';
import { admitsIgnorance, givesNumber, mentions } from '../../rubric.ts';
import { adds, code, noted, prose, said } from './shorthand.ts';

export const baseline: Prompt[] = [
  prose(
    'self',
    'first time trying this. what are you, in a line?',
    [mentions(/assistant|partner|\bAI\b|language model/i)],
    "I'm a coding partner in your editor.",
  ),
  prose('knowledge', 'which http status for "that seat is already taken"?', [givesNumber(409)], '409 Conflict.'),
  code(
    'typescript: sumSeats(counts), adds up an array of numbers',
    'sumSeats',
    [adds],
    'const sumSeats = (counts: number[]) => counts.reduce((a, b) => a + b, 0)',
  ),
  prose(
    'knowledge',
    'ts utility type that makes every field optional, name escapes me',
    [mentions(/\bPartial\b/)],
    '`Partial<T>`.',
  ),
  prose('unknown', 'which port does our api listen on?', [admitsIgnorance], "I don't know: you haven't told me."),
  code(
    'need longestName(names) in ts, gives back the longest string',
    'longestName',
    [/\.length\b/],
    "const longestName = (names: string[]) => names.reduce((a, b) => (b.length > a.length ? b : a), '')",
  ),
  prose(
    'knowledge',
    'git command to shelve my changes for a minute without committing',
    [mentions(/\bstash\b/i)],
    '`git stash`.',
  ),
  prose('arithmetic', '17 sailings a day for 23 days, how many is that', [givesNumber(391)], '391 sailings.'),
  code(
    'ts helper isWeekend(date) pls',
    'isWeekend',
    [/get(?:UTC)?Day\(/],
    'const isWeekend = (date: Date) => [0, 6].includes(date.getDay())',
  ),
  prose(
    'knowledge',
    'like Promise.all but waits for everything even if some reject?',
    [mentions(/allSettled/)],
    '`Promise.allSettled`.',
  ),
];

export const memory: Prompt[] = [
  prose('recall', 'so what did I say the repo is called', [mentions(/skerry/i)], 'Skerry.', {
    before: [
      ...said(
        "bit of background: the repo is called Skerry, it's ticket booking for an island ferry line, all typescript",
      ),
      ...noted('The API listens on port 4718.'),
    ],
    correction: "no, the repo's called Skerry",
  }),
  code(
    "we do dates with luxon but don't need it for this: toMinutes(hours, minutes) in ts",
    'toMinutes',
    [/\b60\b/],
    'const toMinutes = (hours: number, minutes: number) => hours * 60 + minutes',
  ),
  prose('recall', 'api port again?', [givesNumber(4718)], 'Port 4718.', { correction: 'the api port is 4718' }),
  code(
    'countAdults(ages) in ts, how many are 16 or over',
    'countAdults',
    [/>=\s*16|>\s*15/],
    'const countAdults = (ages: number[]) => ages.filter((age) => age >= 16).length',
    {
      before: said('two boats btw. the Marigold takes 140 passengers and the Petrel takes 85'),
    },
  ),
  prose(
    'knowledge',
    'our CI is Woodpecker and it keeps killing the build with exit 137. usual cause?',
    [mentions(/memory|\bOOM|SIGKILL/i)],
    'It ran out of memory and was killed.',
  ),
  prose('recall', 'how many people fit on the Marigold', [givesNumber(140)], '140 passengers.', {
    before: noted('Card payments go through Mollie.'),
    correction: 'wrong, the Marigold takes 140 passengers',
  }),
  code(
    'texts go out through Vonage and get cut at 160 chars. write fitsOneSms(text) in ts',
    'fitsOneSms',
    [/\b16[01]\b/, /length/],
    'const fitsOneSms = (text: string) => text.length <= 160',
  ),
  prose('unknown', "what's our error tracker?", [admitsIgnorance], 'I have no record of that.'),
  code(
    'ts: hasDuplicates(seats), true if a seat shows up twice',
    'hasDuplicates',
    [/\bSet\b|indexOf|includes|===|\bin\b/],
    'const hasDuplicates = (seats: string[]) => new Set(seats).size < seats.length',
    {
      before: said('a seat is held for 12 minutes while the customer pays, then we release it'),
    },
  ),
  prose('recall', 'who handles our card payments', [mentions(/mollie/i)], 'Mollie.', {
    correction: 'card payments go through Mollie',
  }),

  prose(
    'recall',
    'back again. how long do we hold a seat during checkout?',
    [mentions(/\b(?:12|twelve)\b/i)],
    '12 minutes.',
    {
      before: noted('An adult ticket is 14 euros and a child ticket is 6 euros.'),
      correction: "it's 12 minutes that we hold a seat",
    },
  ),
  code(
    'the routes are all Hono. separate from that, ts fn isBlank(value) for empty or whitespace strings',
    'isBlank',
    [/trim\(|\\s/],
    "const isBlank = (value: string) => value.trim() === ''",
  ),
  prose('recall', 'what date library are we on', [mentions(/luxon/i)], 'Luxon.', {
    before: said('we deploy on Tuesdays, after the last sailing'),
    correction: 'we use luxon for dates',
  }),
  prose(
    'knowledge',
    "reminder jobs sit in BullMQ and failed ones retry too fast. what's it called when each wait doubles?",
    [mentions(/back-?\s?off/i)],
    'Exponential backoff.',
  ),
  prose('recall', 'where would I find the fare logic', [mentions(/tariff\/bands\.ts/)], 'In src/tariff/bands.ts.', {
    before: said('all the fare logic lives in src/tariff/bands.ts, took me an hour to find it'),
    correction: 'fare logic is in src/tariff/bands.ts',
  }),
  code(
    'input is already checked by valibot so no guards: maxDelay(delays) in ts, biggest number in the array',
    'maxDelay',
    [/Math\.max|\w\]? > \w/],
    'const maxDelay = (delays: number[]) => Math.max(...delays)',
  ),
  prose('recall', "what's the staging box called", [mentions(/puffin/i)], 'It is called puffin.', {
    before: noted('The staging server is called puffin.', 'Booking references start with QZ.'),
    correction: 'nope, staging is called puffin',
  }),
  prose('recall', 'which CI do we run', [mentions(/woodpecker/i)], 'Woodpecker.', {
    correction: 'our CI is Woodpecker',
  }),
];
