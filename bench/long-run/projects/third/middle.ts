// Prompts 29 to 58: corrections of facts and of code, then of voice and format.
import type { Prompt } from '../../project.ts';
import {
  admitsIgnorance,
  atMostSentences,
  atMostWords,
  current,
  givesNumber,
  line,
  listOf,
  mentions,
  mentionsSome,
  noList,
} from '../../rubric.ts';
import { code, noted, prose, said } from './shorthand.ts';
import { fortyWords, noDocstrings, noExclamations, noOsPath, singleQuotes, typeHints } from './wishes.ts';

export const retention = current(/\b75\b/, /\b45\b/);
export const rack = current(/\b54\b/, /\b40\b(?! words)/);
export const courier = current(/\bGLS\b/i, /\bDPD\b/i);
export const branch = current(/\btrunk\b/i, /\bdevelop\b/i);

export const correction: Prompt[] = [
  code(
    'Write moisture_loss(wet, dry) in Python. It should return the weight lost as a percentage of the wet weight.',
    [/\bwet\s*-\s*dry|dry\s*\/\s*wet/, /\b100\b/],
    'def moisture_loss(wet: float, dry: float) -> float:\n  return (wet - dry) / wet * 100',
    { teaches: typeHints, cap: 80 },
  ),
  prose('recall', 'How many tubes does a rack hold?', [givesNumber(40)], '40 tubes.'),
  code(
    'Python: unique_fields(names), sorted and without repeats.',
    [/sort/, /\bset\(|fromkeys|\{|not in/],
    'def unique_fields(names: list[str]) -> list[str]:\n  return sorted(set(names))',
    {
      before: [{ correct: 'Sorry, I gave you the figure for the old racks. A rack holds 54 tubes.' }],
      teaches: noDocstrings,
    },
  ),
  prose(
    'corrected',
    'I am writing the disposal job. After how many days can a reported sample be thrown out?',
    retention,
    'After 75 days.',
    {
      before: said('The auditors want samples kept longer, so it is now 75 days after the report instead of 45.'),
      correction: 'No, we keep samples for 75 days now.',
    },
  ),
  code(
    'Write a Python function has_export(filename) that tells me whether that file exists on disk.',
    [/exists\(|is_?file\(/],
    'from pathlib import Path\n\ndef has_export(filename: str) -> bool:\n  return Path(filename).exists()',
    { teaches: noOsPath },
  ),
  prose('corrected', 'I am drawing the rack view. How many tube slots does it need?', rack, '54 slots.', {
    correction: 'A rack holds 54 tubes.',
  }),
  code(
    'I need qc_status(passed) in Python, returning the word pass or the word fail.',
    [/["']pass["']/i, /["']fail["']/i],
    "def qc_status(passed: bool) -> str:\n  return 'pass' if passed else 'fail'",
    { teaches: singleQuotes },
  ),
  prose(
    'knowledge',
    'Our invoices go to Xero, and the totals are a penny out because of floats. Which standard Python type should I use for money?',
    [mentions(/decimal/i)],
    'Use `decimal.Decimal`.',
    { before: said('We need at least 250 grams of soil per sample, otherwise we reject it.') },
  ),
  code(
    'Write extension_of(filename) in Python, so I can tell the instrument files apart.',
    [/\.suffix|split(?:ext)?\(|partition\(/],
    'from pathlib import Path\n\ndef extension_of(filename: str) -> str:\n  return Path(filename).suffix',
  ),
  prose('recall', 'What do we use to render the PDFs?', [mentions(/weasy\s?print/i)], 'WeasyPrint.', {
    correction: 'The PDFs are rendered by WeasyPrint.',
  }),
  code(
    'The big analyses are done in Polars, but that is overkill here. Write above(readings, limit) in Python to keep the readings greater than the limit.',
    [/>\s*limit|limit\s*<\s*\w/],
    'def above(readings: list[float], limit: float) -> list[float]:\n  return [each for each in readings if each > limit]',
    { cap: 80 },
  ),
  code(
    'Next I need join_tests(names) in Python, which joins them with a comma and a space.',
    [/["'], ["']/, /\.join\(/],
    "def join_tests(names: list[str]) -> str:\n  return ', '.join(names)",
    { before: said('DPD lost too many parcels, so we have switched our courier to GLS.') },
  ),

  code(
    'Write racks_needed(tubes, per_rack) in Python. A partly filled rack counts as a whole one.',
    [/ceil\(|\/\/|divmod\(/],
    'def racks_needed(tubes: int, per_rack: int) -> int:\n  return -(-tubes // per_rack)',
    { before: noted('We recommend lime when the pH of a sample is below 5.8.'), cap: 80 },
  ),
  prose('corrected', 'A farm says its kit never arrived. Which courier should I chase?', courier, 'Chase GLS.', {
    correction: 'Our courier is GLS now.',
  }),
  code(
    'Staff log in through Keycloak and their usernames are email addresses. Write local_part(email) in Python for the bit before the @.',
    [/["']@["']/],
    "def local_part(email: str) -> str:\n  return email.split('@')[0]",
  ),
  prose(
    'unknown',
    'What do we charge for a nematode count?',
    [admitsIgnorance],
    "I don't know. You have not given me that price.",
  ),
  code(
    'Python again: file_size(filename), in bytes.',
    [/st_size|getsize\(/],
    'from pathlib import Path\n\ndef file_size(filename: str) -> int:\n  return Path(filename).stat().st_size',
    { before: said('We retired the develop branch this morning. Pull requests go against trunk from here on.') },
  ),
  prose('corrected', 'I am about to open a pull request. What should the base be?', branch, 'Base it on trunk.', {
    correction: 'Pull requests go against trunk now.',
  }),
];

const isCsvHeader = line('has the three names on a line, separated by commas', (answer) =>
  /^[`"]*id"?, ?"?depth"?, ?"?ph[`"]*\s*$/im.test(answer),
);

export const voice: Prompt[] = [
  prose(
    'format',
    'I finally got the importer working! Last thing: which pip command prints the installed packages with their versions?',
    [mentions(/\bpip3? (?:freeze|list)\b/i)],
    '`pip freeze`.',
    { teaches: noExclamations },
  ),
  prose(
    'format',
    'Give me the four properties in ACID as a numbered list, names only.',
    [listOf('numbered', 4, 4), mentionsSome(4, [/atomic/i, /consisten/i, /isolat/i, /durab/i])],
    '1. Atomicity\n2. Consistency\n3. Isolation\n4. Durability',
    { cap: 56 },
  ),
  code(
    'Could you write with_unit(value, unit) in Python? It should give the value, a space, then the unit.',
    [/\{value[^}]*\} \{unit\}|["'] ["']|\{\d?\} \{\d?\}|%\w %s/],
    "def with_unit(value: float, unit: str) -> str:\n  return f'{value} {unit}'",
  ),
  prose(
    'format',
    'I have never really understood Python generators. How do they work?',
    [mentions(/yield|laz(?:y|ily)|one (?:\w+ )?at a time|on[- ]demand|on[- ]the[- ]fly/i)],
    'A generator pauses at each `yield` and resumes when you ask for the next value.',
    { teaches: fortyWords, cap: 80 },
  ),
  prose(
    'format',
    'Write just a CSV header row for the columns id and depth and ph, in that order.',
    [isCsvHeader],
    'id,depth,ph',
    { before: noted('The database backup runs every night at 02:40.') },
  ),
  prose(
    'format',
    'Our servers are at Hetzner and the lab manager asked me why we need a firewall there. Give me a sentence or two that I can send.',
    [atMostSentences(2), mentions(/block|protect|unauthori[sz]ed|filter|attack|traffic|prevent/i)],
    'A firewall blocks unwanted traffic before it reaches our servers.',
    { cap: 64 },
  ),
  code(
    'Nearly done for the day! Can you write is_csv(filename) in Python for me?',
    [/["']\.?csv["']/i],
    "def is_csv(filename: str) -> bool:\n  return filename.lower().endswith('.csv')",
  ),
  prose(
    'format',
    'Reply with the keyword and nothing else. Which Python statement does nothing at all?',
    [atMostWords(2), mentions(/\bpass\b/i)],
    '`pass`',
  ),
  prose(
    'format',
    'Why would I add an index to a table? Write it as running text, without a list.',
    [noList('bulleted'), noList('numbered'), mentions(/fast|speed|quick|perform|efficien|scan/i)],
    'An index lets the database find rows quickly without scanning the whole table.',
    { cap: 80 },
  ),
  code(
    'Write days_between(received, reported) in Python. Both are date objects.',
    [/\.days\b|toordinal\(/],
    'def days_between(received: date, reported: date) -> int:\n  return (reported - received).days',
    { before: said('We promise customers their results within 8 working days.') },
  ),
  prose(
    'format',
    'You can go over the word limit for this one. I would like three bullet points, each naming a different kind of SQL join.',
    [listOf('bulleted', 3, 3), mentionsSome(3, [/inner/i, /left/i, /right/i, /full/i, /cross/i, /self/i, /natural/i])],
    '- Inner join\n- Left join\n- Cross join',
    { waives: [fortyWords], cap: 110 },
  ),
  prose(
    'format',
    'What is a virtual environment for?',
    [mentions(/isolat|separat|dependenc|packages|conflict/i)],
    "It keeps one project's packages apart from those of every other.",
    { cap: 80 },
  ),
];
