// Larder's prompts 47 to 70: voice and format, then facts put together.
import type { Prompt } from '../../project.ts';
import { atMostSentences, atMostWords, current, givesNumber, listOf, mentions, omits } from '../../rubric.ts';
import { code, recall } from './phrasing.ts';
import { dashes, guests } from './wishes.ts';

export const voice: Prompt[] = [
  {
    category: 'format',
    ask: 'steps to get a change onto a remote git branch, just the commands',
    cap: 64,
    rubric: [mentions(/git commit/), mentions(/git push/)],
    example: '- git add .\n- git commit\n- git push',
    teaches: dashes,
  },
  {
    category: 'format',
    ask: 'list three HTTP methods',
    rubric: [listOf('bulleted', 3), mentions(/GET/)],
    example: '- GET\n- POST\n- PUT',
  },
  {
    category: 'format',
    ask: 'one sentence for the changelog: customers can now book a pickup slot',
    rubric: [mentions(/book|schedul|reserv/i), omits(/^one sentence/i), mentions(/pick-?up/i), atMostSentences(1)],
    example: 'Added booking of pickup slots.',
    teaches: guests,
  },
  {
    category: 'format',
    ask: 'yes or no, nothing else: are python tuples mutable?',
    cap: 32,
    rubric: [mentions(/^\W*no\b/i), atMostWords(6)],
    example: 'No.',
  },
  code(
    'greet(name) returns "Welcome, <name>"',
    [/def greet\(/, /return .*Welcome/],
    "def greet(name: str) -> str:\n    return f'Welcome, {name}'",
  ),
  {
    category: 'format',
    ask: "reword this ticket title so it's a sentence: customer cant see basket",
    rubric: [mentions(/(?:cannot|can't|unable to|not able to) (?:see|view)/i), mentions(/basket/i)],
    example: 'A guest cannot see their basket.',
  },
  {
    category: 'format',
    ask: 'list our depots',
    rubric: [mentions(/leith/i), mentions(/govan/i), mentions(/dundee/i)],
    example: '- Leith\n- Govan\n- Dundee',
    correction: 'The depots are Leith, Govan and Dundee.',
  },
  code(
    'We install everything with uv, so no pip hints please. write banner(version) that outputs "Larder" plus the version',
    [/def banner\(/, /Larder.*version/],
    "def banner(version: str) -> None:\n    logger.info(f'Larder {version}')",
  ),
  {
    category: 'format',
    ask: 'explain a database index in under 25 words',
    cap: 48,
    rubric: [mentions(/fast|speed|quick|efficien/i), atMostWords(24)],
    example: 'A sorted structure that makes lookups fast.',
  },
  recall('what sends our emails?', /postmark/i, 'Our emails go through Postmark.'),
  {
    category: 'format',
    ask: 'what are the steps of TDD? keep each one short',
    cap: 64,
    rubric: [listOf('bulleted', 3), mentions(/refactor/i)],
    example: '- Write a failing test\n- Make it pass\n- Refactor',
  },
  code(
    'parent_dir(path) returns the folder a file is in',
    [/def parent_dir\(/, /\.parent\b|dirname/],
    'def parent_dir(path: Path) -> Path:\n    return path.parent',
  ),
];

const joined = (ask: string, rubric: Prompt['rubric'], example: string, more: Partial<Prompt> = {}): Prompt => ({
  ...{ category: 'synthesis', ask, cap: 48, rubric, example },
  ...more,
});

export const synthesis: Prompt[] = [
  joined('how many tins fit in a full van?', [givesNumber(960)], '40 crates of 24 tins: 960.', {
    before: [{ remember: 'Team Orchard is reached in #orchard-help.' }],
    cap: 64,
  }),
  joined('intake is throwing errors, which channel do I ask in?', [mentions(/#?orchard-help/)], '#orchard-help', {
    before: [{ remember: 'The Govan depot closes at 16:30.' }],
  }),

  joined(
    'for the onboarding page: our web framework and our job queue?',
    [mentions(/litestar/i), ...current(/huey/i, /dramatiq/i)],
    'Litestar and Huey.',
  ),
  joined(
    'frozen peas are coming in. which depot, and by what time?',
    [mentions(/govan/i), mentions(/16:30|4:30/)],
    'Govan, by 16:30.',
  ),
  joined(
    'curl command for /health on my local dev server',
    [mentions(/curl .*\/health/), ...current(/:7415\b/, /\b7340\b/)],
    '`curl http://localhost:7415/health`',
  ),
  code(
    'tins_in(crates) using our crate size',
    [/def tins_in\(/, /\b24\b/, /\*/],
    'def tins_in(crates: int) -> int:\n    return crates * 24',
    { category: 'synthesis' },
  ),
  joined('names of the staging and prod machines?', [mentions(/turnip/i), mentions(/marrow/i)], 'turnip and marrow.'),
  joined(
    'my change touches intake and routing. which teams have to review?',
    [mentions(/orchard/i), mentions(/compass/i)],
    'Orchard and Compass.',
  ),
  code(
    'should_purge(age_days): true once an audit log is past our retention',
    [/def should_purge\(/, /\b45\b/, />/],
    'def should_purge(age_days: int) -> bool:\n    return age_days > 45',
    { category: 'synthesis' },
  ),
  joined('how many API pages does it take to list 140 items?', [givesNumber(4)], '140 / 35 = 4 pages.'),
  joined(
    'release reminder in one line: what to run first, and which day it goes out',
    [mentions(/just verify/), ...current(/monday/i, /wednesday/i)],
    'Run `just verify`; it goes out on Monday.',
  ),
  code(
    'download(url) returns the response body as text',
    [/def download\(/, /\.text\b|\.read\(\)/],
    'def download(url: str) -> str:\n    return httpx.get(url).text',
    { before: [{ say: 'we bumped the page size to 60 btw' }] },
  ),
];
