// Prompts 29 to 58: corrections of facts and of code, then of voice and format.
import type { Prompt } from '../../project.ts';
import { admitsIgnorance, atMostWords, current, line, listOf, mentions, mentionsSome, noList } from '../../rubric.ts';
import { adds, code, logs, noted, prose, said } from './shorthand.ts';
import { arrows, brief, noAny, noComments, noConsole, noGreeting } from './wishes.ts';

export const port = current(/\b5290\b/, /\b4718\b/);
export const payments = current(/adyen/i, /mollie/i);
export const petrel = current(/\b96\b/, /\b85\b/);
export const deployDay = current(/thursday/i, /tuesday/i);

export const correction: Prompt[] = [
  code(
    'ts: parseWebhook(body), JSON.parse it, payload could be anything',
    'parseWebhook',
    [/JSON\.parse/],
    'const parseWebhook = (body: string): unknown => JSON.parse(body)',
    { teaches: noAny },
  ),
  prose('corrected', "I'm fixing the dockerfile, which port do I expose for the api", port, 'Port 5290.', {
    before: said("heads up, the api isn't on 4718 any more, we moved it to 5290"),
    correction: 'no, the api is on 5290 now',
  }),
  code(
    'averageLoad(loads) in ts, mean of the numbers',
    'averageLoad',
    [adds, /\.length/],
    'const averageLoad = (loads: number[]) => loads.reduce((a, b) => a + b, 0) / loads.length',
    { teaches: arrows },
  ),
  prose('recall', "what's the Petrel's passenger limit", [mentions(/\b85\b/)], '85 passengers.'),
  code(
    'ts isObject(value), for whatever comes off the wire',
    'isObject',
    [/typeof|instanceof/],
    "const isObject = (value: unknown) => typeof value === 'object' && value !== null",
    {
      before: [{ correct: 'actually my bad, the Petrel takes 96 passengers since the refit' }],
    },
  ),
  code(
    'announce(names) in ts, print each passenger name',
    'announce',
    [logs],
    'const announce = (names: string[]) => names.forEach((name) => log.info(name))',
    { teaches: noConsole },
  ),
  prose('corrected', 'how many can we sell on the Petrel', petrel, '96 tickets.', {
    correction: 'the Petrel takes 96, I told you',
  }),
  prose(
    'knowledge',
    'all timetables are in Europe/Mariehamn time. which timezone should the db store though?',
    [mentions(/\bUTC\b/)],
    'Store UTC, and convert for display.',
  ),
  code(
    'ts: lastOf(items), last element of whatever array',
    'lastOf',
    [/length\s*-\s*1|\(-1\)|pop\(/],
    'const lastOf = <T>(items: T[]) => items.at(-1)',
    {
      before: said('check-in closes 25 minutes before departure'),
    },
  ),
  prose('recall', 'remind me who sends our texts', [mentions(/vonage/i)], 'Vonage.', {
    correction: 'texts go out through Vonage',
  }),
  code(
    'isLeapYear(year) in ts. I never remember the rule so make it easy to follow',
    'isLeapYear',
    [/%\s*4\b/],
    'const isLeapYear = (year: number) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)',
    { teaches: noComments, cap: 80 },
  ),
  code(
    'our logs end up in Axiom. ts logCancel(ref) that logs the cancelled ref',
    'logCancel',
    [logs],
    "const logCancel = (ref: string) => log.info('cancelled', ref)",
    {
      before: said('finance dropped Mollie, card payments are with Adyen as of today'),
    },
  ),

  prose('corrected', 'a card payment failed, whose dashboard do I open?', payments, "Adyen's.", {
    correction: "it's Adyen for card payments now",
  }),
  code(
    'ts firstFree(taken): index of the first false in a boolean array',
    'firstFree',
    [/indexOf|findIndex|\b(?:for|while)\s*\(/],
    'const firstFree = (taken: boolean[]) => taken.indexOf(false)',
  ),
  prose(
    'unknown',
    'how many bikes can the Petrel carry?',
    [admitsIgnorance],
    "I don't know: you only gave me its passenger limit.",
    {
      before: noted('The Marigold has room for 22 cars. The Petrel takes no cars.'),
    },
  ),
  code(
    'we host on Scaleway and the disk is tiny. toMegabytes(bytes) in ts',
    'toMegabytes',
    [/1024|1_?000|1e6|1048576/],
    'const toMegabytes = (bytes: number) => bytes / 1024 / 1024',
  ),
  prose('corrected', 'which day does my fix go live', deployDay, 'Thursday, after the last sailing.', {
    before: said('scratch what I said about Tuesdays, deploys are on Thursdays now'),
    correction: 'we deploy on Thursdays now',
  }),
  code(
    'ts: errorText(err), for a catch block, give me its message',
    'errorText',
    [/\.message\b/],
    'const errorText = (err: unknown) => (err instanceof Error ? err.message : String(err))',
  ),
];

const isJsonWithPort = line('is a JSON object with a port', (answer) =>
  /\{[^{}]*"port"\s*:\s*"?\d+"?[^{}]*\}/.test(answer),
);

export const voice: Prompt[] = [
  prose(
    'format',
    'three http verbs as bullet points, nothing else',
    [listOf('bulleted', 3, 3), mentionsSome(3, [/GET/, /POST/, /PUT/, /PATCH/, /DELETE/])],
    '- GET\n- POST\n- PUT',
  ),
  prose(
    'format',
    'morning! hope you slept well :) could you tell me what the T in a ts generic stands for?',
    [mentions(/\btype\b/i)],
    'It stands for "type".',
    { teaches: noGreeting },
  ),
  code(
    'ts totalLength(cars), each car has a metres field, add them up',
    'totalLength',
    [/metres/, adds],
    'const totalLength = (cars: Car[]) => cars.reduce((sum, car) => sum + car.metres, 0)',
  ),
  prose(
    'format',
    'numbered steps, exactly 3, to get a local change up to the git remote',
    [listOf('numbered', 3, 3), mentions(/\bpush\b/i)],
    '1. git add\n2. git commit\n3. git push',
    { cap: 80 },
  ),
  prose(
    'format',
    'explain idempotency to me',
    [mentions(/\bsame\b|\bonce\b|multiple times|repeat/i)],
    'Doing it twice has the same effect as doing it once.',
    { teaches: brief, cap: 80 },
  ),
  prose(
    'format',
    'one word: is a js Map ordered by insertion or by key?',
    [atMostWords(2), mentions(/insertion/i)],
    'Insertion.',
    {
      before: noted('Alerts go to the #bilge channel.'),
    },
  ),
  code(
    'hey, could you do me a clamp(value, low, high) in ts? thanks!',
    'clamp',
    [/Math\.(?:min|max)|value\s*[<>]/],
    'const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value))',
  ),
  prose(
    'format',
    'what is a race condition',
    [mentions(/concurren|simultaneous|same time|timing|threads|processes|order/i)],
    'A bug whose result depends on the timing of concurrent work.',
    { cap: 80 },
  ),
  prose(
    'format',
    'just json: an object with a port key, set to 8080',
    [isJsonWithPort, mentions(/8080/)],
    '{"port": 8080}',
  ),
  prose(
    'format',
    'flags are in Unleash, and I need to tell support what a feature flag is. plain prose, no bullets',
    [noList('bulleted'), noList('numbered'), mentions(/toggle|switch|enabl|on (?:or|and) off/i)],
    'It is a switch that turns a feature on or off without a deploy.',
    { cap: 80 },
  ),
  code(
    'ts reverseStops(stops) for the return trip',
    'reverseStops',
    [/[rR]everse(?:d)?\(|--|unshift/],
    'const reverseStops = (stops: string[]) => [...stops].reverse()',
    {
      before: said('refunds are allowed up to 36 hours before the sailing'),
    },
  ),
  prose(
    'format',
    'ignore the length limit this once: four js primitive types, as a bulleted list',
    [
      listOf('bulleted', 4, 4),
      mentionsSome(4, [/string/i, /number/i, /boolean/i, /null/i, /undefined/i, /symbol/i, /bigint/i]),
    ],
    '- string\n- number\n- boolean\n- null',
    { waives: [brief], cap: 80 },
  ),
];
