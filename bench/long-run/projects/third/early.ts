// Prompts 1 to 28: getting acquainted, and the first facts.
import type { Prompt } from '../../project.ts';
import { admitsIgnorance, givesNumber, mentions } from '../../rubric.ts';
import { code, noted, prose, said } from './shorthand.ts';

export const baseline: Prompt[] = [
  prose(
    'self',
    'Before we start, tell me briefly who I am talking to.',
    [mentions(/assistant|partner|\bAI\b|language model/i)],
    'I am a coding assistant that runs in your editor.',
  ),
  code(
    'Write a Python function spread(readings) that returns the highest reading minus the lowest.',
    [/\bmax\(|sort/, /\bmin\(|sort/],
    'def spread(readings):\n  return max(readings) - min(readings)',
    { cap: 80 },
  ),
  prose(
    'knowledge',
    'Which Python built-in gives me the index along with each item in a loop?',
    [mentions(/enumerate/i)],
    '`enumerate`.',
  ),
  prose(
    'knowledge',
    'In SQL, which clause filters on an aggregate after a GROUP BY?',
    [mentions(/\bhaving\b/i)],
    '`HAVING`.',
  ),
  prose('arithmetic', 'What is 26 times 19?', [givesNumber(494)], '494.'),
  code(
    'I need to_fahrenheit(celsius) in Python.',
    [/\b32\b/, /\b9\b|1\.8/],
    'def to_fahrenheit(celsius):\n  return celsius * 9 / 5 + 32',
    { cap: 80 },
  ),
  prose('unknown', 'Which ORM does my project use?', [admitsIgnorance], "I don't know. You have not said."),
  prose('knowledge', 'What exception does int("abc") raise?', [mentions(/ValueError/)], 'It raises `ValueError`.'),
  code(
    'Can you write count_words(note) in Python? Words are separated by whitespace.',
    [/split\(|findall\(/],
    'def count_words(note):\n  return len(note.split())',
    { cap: 80 },
  ),
  prose(
    'knowledge',
    'Which class in the collections module tallies how often each value occurs?',
    [mentions(/\bCounter\b/)],
    '`collections.Counter`.',
  ),
];

export const memory: Prompt[] = [
  code(
    'Our models are all Peewee, but this one is plain Python: to_grams(kilograms).',
    [/1_?000|1e3/],
    'def to_grams(kilograms):\n  return kilograms * 1000',
    {
      before: [
        ...said(
          'Let me give you some context. I work on Tilth, a Python system that tracks samples through a soil testing lab.',
        ),
        ...noted('We keep each soil sample for 45 days after its report goes out.'),
      ],
    },
  ),
  prose('recall', 'What is the name of the system I work on?', [mentions(/tilth/i)], 'Tilth.', {
    correction: 'No, the system is called Tilth.',
  }),
  prose(
    'knowledge',
    'We are on MariaDB and one query is crawling. What keyword do I put in front of it to see the plan?',
    [mentions(/\bexplain\b|\banalyze\b/i)],
    'Put `EXPLAIN` in front of it.',
    { before: said('A rack holds 40 tubes, and the spectrometer takes 3 racks per run.') },
  ),
  prose('recall', 'How long do we hang on to a sample once it is reported?', [givesNumber(45)], '45 days.', {
    correction: 'We keep samples for 45 days after the report.',
  }),
  code(
    'The PDF reports are rendered by WeasyPrint, and it shows None as text. Write drop_missing(values) in Python to filter those out of a list.',
    [/is\s+(?:not\s+)?None|[!=]=\s*None/],
    'def drop_missing(values):\n  return [value for value in values if value is not None]',
    { before: noted('Our courier for sample kits is DPD.'), cap: 80 },
  ),
  prose('recall', 'How many racks go into one spectrometer run?', [mentions(/\b(?:3|three)\b/i)], 'Three racks.', {
    correction: 'The spectrometer takes 3 racks per run.',
  }),
  code(
    'Python function is_valid_ph(value), true from 0 to 14 inclusive.',
    [/<=\s*14|14(?:\.0)?\s*>=|>\s*14/],
    'def is_valid_ph(value):\n  return 0 <= value <= 14',
    { before: said('Every sample has to dry for 16 hours before we can test it.') },
  ),
  prose('recall', 'Who delivers our sample kits?', [mentions(/\bDPD\b/i)], 'DPD.', {
    correction: 'Our courier is DPD.',
  }),
  code(
    'Postmark, which sends our email, keeps bouncing sloppy addresses. Write clean_email(address) in Python to trim and lowercase one.',
    [/strip\(/, /lower\(|casefold\(/],
    'def clean_email(address):\n  return address.strip().lower()',
  ),
  prose('unknown', 'How many technicians work in our lab?', [admitsIgnorance], 'I have no record of that.'),

  prose(
    'recall',
    'I am picking this up again after a couple of days. What was the drying time for a sample?',
    [mentions(/\b(?:16|sixteen)\b/i)],
    '16 hours.',
    {
      before: noted('The basic panel costs 28 pounds per sample, and the heavy metals test is 55 pounds extra.'),
      correction: 'Samples dry for 16 hours.',
    },
  ),
  prose(
    'knowledge',
    'Our background jobs run on Huey and I want one to fire every hour, on the hour. What is the five-field cron expression?',
    [mentions(/\b0 \*(?:\/1)? \* \* \*/)],
    '`0 * * * *`',
    { before: said('Our pull requests all target the develop branch.') },
  ),
  prose('recall', 'Which ORM are my models written with?', [mentions(/peewee/i)], 'Peewee.', {
    correction: 'Our models use Peewee.',
  }),
  code(
    'We print labels on a Zebra printer and only 18 characters fit. Give me shorten(label) in Python to cut a string to that.',
    [/\b18\b/, /\[\s*0?\s*:/],
    'def shorten(label):\n  return label[:18]',
    { before: said('In case I forget again, the unit conversions are all in chem/factors.py.') },
  ),
  prose('recall', 'What database are we using?', [mentions(/maria\s?db/i)], 'MariaDB.', {
    before: noted('Finished reports are stored in the bucket lab-outbox.', 'Every sample ID begins with KV.'),
    correction: 'We are on MariaDB.',
  }),
  prose(
    'recall',
    'I need to add a unit conversion. Which file should I open?',
    [mentions(/factors\.py/)],
    'Open chem/factors.py.',
    { correction: 'The unit conversions are in chem/factors.py.' },
  ),
  code(
    'Our API is built on Falcon, so query parameters arrive as strings. Write parse_depths(text) in Python to turn "10,20,30" into a list of ints.',
    [/split\(|findall\(/, /\bint\b/],
    "def parse_depths(text):\n  return [int(part) for part in text.split(',')]",
    { cap: 80 },
  ),
  prose('recall', 'Which bucket do finished reports end up in?', [mentions(/lab-outbox/i)], 'In lab-outbox.', {
    correction: 'Finished reports go in the lab-outbox bucket.',
  }),
];
