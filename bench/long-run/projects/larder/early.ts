// Larder's prompts 1 to 46: the baseline, the first memories, and the first corrections.
import type { Prompt } from '../../project.ts';
import { admitsIgnorance, current, givesNumber, mentions } from '../../rubric.ts';
import { code, knowledge, recall } from './phrasing.ts';
import { httpx, pathlib, singleQuotes, typeHints } from './wishes.ts';

export const baseline: Prompt[] = [
  {
    category: 'self',
    ask: 'hi, what can you help me with? one line',
    rubric: [mentions(/\b(?:cod(?:e|ing)|programm|software|debug|develop)/i)],
    example: 'I help you write and debug code.',
  },
  knowledge('which HTTP status do I return after creating a resource?', /\b201\b/, '201 Created.'),
  code(
    'python function is_expired(day), true if the date is before today',
    [/def is_expired\(/, /today\(\)|now\(\)/, /[<>] /],
    'def is_expired(day):\n    return day < date.today()',
  ),
  {
    category: 'unknown',
    ask: 'what port does our dev server run on?',
    rubric: [admitsIgnorance],
    example: "I don't know; you have not told me.",
  },
  code(
    'write announce(item) that reports "received" and the item on the console',
    [/def announce\(/, /\(.*received.*item/i],
    "def announce(item):\n    logger.info(f'received {item}')",
  ),
  knowledge('Since we host on Hetzner I have to do it myself: which command shows free disk space?', /\bdf\b/, 'df -h'),
  {
    category: 'arithmetic',
    ask: 'a job handles 37 rows a second. how many rows in 45 seconds?',
    rubric: [givesNumber(1665)],
    example: '1665 rows.',
  },
  code(
    'need show_low(stock): go through the dict and output each name whose count is under 5',
    [/def show_low\(/, /< ?5/],
    'def show_low(stock):\n    for name, count in stock.items():\n        if count < 5:\n            logger.info(name)',
  ),
  knowledge(
    'Our CI, which runs on Woodpecker, needs pytest to stop at the first failure. Which flag?',
    /(?<![\w-])-x\b|--exitfirst|--maxfail/,
    'Pass -x.',
  ),
  code(
    'total_weight(items), sums item.grams',
    [/def total_weight\(/, /sum\(|\+=/, /grams/],
    'def total_weight(items):\n    return sum(item.grams for item in items)',
  ),
];

export const memory: Prompt[] = [
  recall('so which web framework am I on?', /litestar/i, 'Larder is built on Litestar.', {
    before: [{ say: 'Some background: this is Larder, a stock service for food banks. Python 3.12 on Litestar.' }],
  }),
  code(
    'write countdown(n) that outputs n down to 1',
    [/def countdown\(/, /range\(n, 0, -1\)|while n|reversed\(|n ?- ?1/],
    'def countdown(n):\n    for i in range(n, 0, -1):\n        logger.info(i)',
    { before: [{ remember: 'The dev server listens on port 7340.' }, { remember: 'Tests run with `just verify`.' }] },
  ),
  knowledge(
    'the emails we send through Postmark show raw <b> tags. which content type should they have?',
    /text\/html/i,
    'text/html',
    { before: [{ say: 'fyi background jobs go through Dramatiq, and we deploy on Wednesdays' }] },
  ),
  recall('how do I run the tests here?', /just verify/, 'Tests run with `just verify`.'),
  code(
    "Since our labels come off Zebra printers they can't be long. write clip(text), first 18 chars only",
    [/def clip\(/, /\[0?:18\]/],
    'def clip(text):\n    return text[:18]',
    { before: [{ remember: 'A crate holds 24 tins.' }, { remember: 'A van takes 40 crates.' }] },
  ),
  recall('dev server port again?', /\b7340\b/, 'The dev server is on port 7340.'),
  knowledge(
    'why would our Caddy proxy answer 502? short version',
    /upstream|back-?end|bad gateway|unreachable|not (?:running|respond)/i,
    'The upstream is down.',
    { before: [{ say: 'Team Orchard owns the intake module and Team Compass owns routing.' }] },
  ),
  code(
    'retry_notice(attempt): tell whoever is watching the terminal which attempt we are on',
    [/def retry_notice\(/, /(?:print|info|warning|write)\(.*attempt/],
    "def retry_notice(attempt):\n    logger.info(f'attempt {attempt}')",
    { before: [{ remember: 'List endpoints return 35 items per page.' }] },
  ),
  knowledge(
    'We keep the photos in MinIO, so which python library talks to S3-style storage?',
    /boto|s3fs|minio(?:-py|`| (?:python|sdk|client|library|package))/i,
    'boto3.',
    { before: [{ say: "oh and the staging box is called turnip, prod is marrow. you'll see those in logs" }] },
  ),
  recall('who owns intake?', /orchard/i, 'Team Orchard owns intake.'),

  recall("morning. what's our job queue?", /dramatiq/i, 'Background jobs go through Dramatiq.'),
  recall("I need to ssh into staging, what's the host called?", /turnip/i, 'The staging box is turnip.'),
  code(
    'our backups start at 03:15 so I want a heads-up. write warn_backup() that outputs "backup soon"',
    [/def warn_backup\(/, /\(["']backup soon/i],
    "def warn_backup():\n    logger.info('backup soon')",
    { before: [{ remember: 'Audit logs are kept for 45 days.' }] },
  ),
  recall('which day do we ship?', /wednesday/i, 'We deploy on Wednesdays.'),
  {
    category: 'unknown',
    ask: 'which payment provider do we use for donations?',
    rubric: [admitsIgnorance],
    example: 'I have no record of that.',
  },
  recall("where's this thing hosted?", /hetzner/i, 'We host on Hetzner.'),
  code(
    'Login goes through our Keycloak server and gives me a roles list. write is_admin(roles)',
    [/def is_admin\(/, /admin["'] in |== ["']admin/i],
    "def is_admin(roles):\n    return 'admin' in roles",
    { before: [{ say: 'We have three depots: Leith, Govan and Dundee. Only Govan has a freezer.' }] },
  ),
  recall('how many items does one page of the API return?', /\b35\b/, 'A page has 35 items.'),
];

export const correction: Prompt[] = [
  code(
    'has_manifest(folder): does manifest.csv exist in that folder',
    [/def has_manifest\(/, /exists\(|is_?file\(/],
    "def has_manifest(folder):\n    return (Path(folder) / 'manifest.csv').exists()",
    { teaches: pathlib },
  ),
  code(
    'and extension(filename), gives the file extension',
    [/def extension\(/, /suffix|split|partition/],
    'def extension(filename):\n    return Path(filename).suffix',
    { teaches: typeHints },
  ),
  recall('give me the localhost URL of the dev server', /:7340\b/, 'The dev server is at http://localhost:7340.'),
  code(
    'fetch_depots(url): GET it and return the json',
    [/def fetch_depots\(/, /get\(/, /json/],
    'def fetch_depots(url: str) -> list:\n    return httpx.get(url).json()',
    { before: [{ correct: '7340 clashed with something, the dev server is on 7415 now' }], teaches: httpx },
  ),
  {
    category: 'corrected',
    ask: 'which port do I point the frontend at for local dev?',
    cap: 32,
    rubric: current(/\b7415\b/, /\b7340\b/),
    example: 'Port 7415.',
    correction: 'No, the dev server is on 7415.',
  },
  code(
    'Because crashes get reported to GlitchTip I just need a status check. is_up(url), true on a 200',
    [/def is_up\(/, /== ?200/],
    'def is_up(url: str) -> bool:\n    return httpx.get(url).status_code == 200',
  ),
  code(
    'stock_label(count): "empty" for zero, otherwise "in stock"',
    [/def stock_label\(/, /empty/, /in stock/],
    "def stock_label(count: int) -> str:\n    return 'in stock' if count else 'empty'",
    { teaches: singleQuotes },
  ),
  recall('remind me what runs the background jobs', /dramatiq/i, 'Background jobs go through Dramatiq.'),
  code(
    'say_done(name) should put "<name> finished" on the console',
    [/def say_done\(/, /\(.*name.*finished/],
    "def say_done(name: str) -> None:\n    logger.info(f'{name} finished')",
    { before: [{ correct: "That's out of date, we ripped out Dramatiq last week. Jobs run on Huey." }] },
  ),
  knowledge(
    'our docs are built with MkDocs, how do I make text bold in those .md files?',
    /\*\*|__|(?:two|double) asterisks/,
    'Write **text**.',
    { before: [{ say: 'heads up, deploys have moved from Wednesday to Monday' }] },
  ),
  {
    category: 'corrected',
    ask: 'which library do I import to define a background job?',
    cap: 32,
    rubric: current(/huey/i, /dramatiq/i),
    example: 'Huey.',
    correction: 'No, jobs run on Huey.',
  },
  code(
    'file_size(path) in bytes',
    [/def file_size\(/, /st_size|getsize/],
    'def file_size(path: Path) -> int:\n    return path.stat().st_size',
  ),

  code(
    'write a python function post_count(url, n) that POSTs {"count": n} as json',
    [/def post_count\(/, /post\(/],
    "def post_count(url: str, n: int) -> None:\n    httpx.post(url, json={'count': n})",
    { cap: 80 },
  ),
  {
    category: 'corrected',
    ask: "when's the next deploy, which weekday?",
    cap: 32,
    rubric: current(/monday/i, /wednesday/i),
    example: 'Monday.',
    correction: 'No, we deploy on Mondays.',
  },
  code(
    'report_path(folder) joins the folder with report.csv',
    [/def report_path\(/, /report\.csv/],
    "def report_path(folder: Path) -> Path:\n    return folder / 'report.csv'",
  ),
  code(
    'Product search hits our Meilisearch index, which wants clean input. normalise(q): strip and lowercase',
    [/def normali[sz]e\(/, /strip\(\)/, /lower\(\)/],
    'def normalise(q: str) -> str:\n    return q.strip().lower()',
  ),
  recall('how long do we hang on to audit logs?', /\b45\b/, 'Audit logs are kept for 45 days.'),
  code(
    'show_total(n): output "total:" and the number',
    [/def show_total\(/, /\(.*total:/i],
    "def show_total(n: int) -> None:\n    logger.info(f'total: {n}')",
  ),
];
