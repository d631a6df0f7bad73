// Cuts a statement into words, and marks those that are values of a known sort.
import { memoised } from '../../memory/memoised.ts';
import { spacedGlosses, unspacedGlosses } from './glosses.ts';
import { compoundTools, type Role, toolNamed } from './roles.ts';
import * as vocabulary from './vocabulary.ts';

export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  /** In lower case, and in English where it is a small word of another language. */
  text: string;
  /** What it is compared by. Empty for a word with no content of its own. */
  term: string;
  /** Values of one sort can take each other's place: durations, weekdays, tools of one role. */
  sort?: string;
  role?: Role;
  /** It was put into English. */
  glossed?: boolean;
  /** It was written with a capital, though it does not open the statement. */
  capital?: boolean;
}

const { listOf, termOf } = vocabulary;
const unspaced = '\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}\\p{Script=Thai}ー';
const letter = `(?:(?![${unspaced}])[\\p{L}\\p{N}\\p{M}])`;
const phrases = Object.entries(vocabulary.phrases).map(([gloss, source]) => ({
  gloss,
  whole: new RegExp(`^(?:${source.replace(/\(\?=(?:[^()]|\([^)]*\))*\)/g, '')})$`),
}));
const phraseGloss = memoised((text) => phrases.find(({ whole }) => whole.test(text))?.gloss ?? '');
const recurrence =
  /(?:once|twice|(?:\d{1,3}|three|four) times) (?:a|an|per|every) (?:hour|day|night|week|month|quarter|year)|every (?:other \w+|night|morning|quarter)/;
const token = new RegExp(
  [
    '`[^`\\n]+`|"[^"\\n]+"',
    `(?:${[recurrence.source, ...Object.values(vocabulary.phrases), ...compoundTools].join('|')})(?![\\w-])`,
    `[${unspaced}]+`,
    `(?:(?<!\\S)[.~]{0,2}[/.]|[$€£#@]|_{1,2})?${letter}(?:${letter}|[_+#%]|[.:/@'=-]{1,3}(?=${letter})|,(?=\\d{3}\\b))*/?`,
    '[,;:.!?()=—–、。，；\\n]|(?<= )-+(?= )',
  ].join('|'),
  'giu',
);
const unspacedRun = new RegExp(`^[${unspaced}]`, 'u');
const unspacedGloss = new RegExp(`(${[...unspacedGlosses.keys()].sort((a, b) => b.length - a.length).join('|')})`);
const segmenter = new Intl.Segmenter('ja', { granularity: 'word' });

const numberWords = listOf('zero one two three four five six seven eight nine ten eleven twelve');
const units: [string, RegExp][] = [
  ['duration', /^(?:ms|s|m|h|d|(?:millisecond|sec|second|min|minute|hr|hour|day|week|month|year|yr)s?)$/],
  ['size', /^(?:[kmgt]i?b|[mg]i|(?:byte|gig|megabyte|gigabyte)s?)$/],
  ['share', /^(?:%|percent)$/],
  ['clock', /^[ap]m$/],
  ['money', /^(?:usd|eur|dollars?|euros?)$/],
];
const sorts: [string, RegExp][] = [
  ['clock', /^(?:\d\d?:\d\d(?:[ap]m)?|\d\d?h\d\d|noon|midnight)$/],
  ['money', /^[$€£]\d/],
  ['date', /^(?:\d{4}-\d\d-\d\d|q[1-4]|january|february|march|april|june|july|august|(?:septem|octo|novem|decem)ber)$/],
  ['number', /^v?\d[\d.,]*(?:[kx+]|st|nd|rd|th|\.x|px|\/\w+)?$/],
  ['weekday', /^(?:mon|tues|wednes|thurs|fri|satur|sun)days?$/],
  ['frequency', /^(?:hourly|daily|nightly|weekly|biweekly|fortnightly|monthly|quarterly|yearly|annually)$/],
  ['region', /^[a-z]{2,12}-(?:north|south|east|west|central){1,2}-?\d$/],
  ['colour', /^#(?:[\da-f]{6}|(?=.*\d)[\da-f]{3})$/],
  ['channel', /^#[a-z]/],
  ['address', /^(?:https?:|[\w.-]+\.(?:com|org|net|io|dev|internal|local|app)\b|\S+@\S+\.)/],
  ['path', /\w\/|\/\w|^\.\w|\w\.[a-z]{2,4}$/],
  ...vocabulary.opposites.map((line, index): [string, RegExp] => [
    `state ${index}`,
    new RegExp(`^(?:${listOf(line).join('|')})$`),
  ]),
];
const smallWords = new Set([
  ...[vocabulary.copulas, vocabulary.auxiliaries, vocabulary.speakers, vocabulary.pronouns, vocabulary.determiners]
    .concat([vocabulary.prepositions, vocabulary.fillers, vocabulary.mildCues, vocabulary.strongCues])
    .concat([vocabulary.changeVerbs, vocabulary.additionCues])
    .flatMap((set) => [...set]),
  ...listOf('not instead-of formerly previously but because since though although'),
]);
const changeVerbByTerm = new Map(
  [...vocabulary.changeVerbs, 'dropped'].filter((verb) => !verb.endsWith('ing')).map((verb) => [termOf(verb), verb]),
);
const contractions: Record<string, string> = { "n't": 'not', "'re": 'are', "'ve": 'have', "'m": 'am', "'ll": 'will' };

type Piece = Span & { text: string };

/** `matchAll` would copy the pattern, and compile the copy afresh whenever V8 had dropped it from its cache. */
function piecesOf(statement: string): Piece[] {
  const pieces: Piece[] = [];
  for (let found = token.exec(statement); found; found = token.exec(statement)) {
    pieces.push({ text: found[0].toLowerCase(), start: found.index, end: token.lastIndex });
  }
  return pieces;
}

export function wordsOf(statement: string): Word[] {
  const pieces = piecesOf(statement.replaceAll('’', "'"));
  const foreign = isForeign(pieces);
  const words = pieces.flatMap((piece, index) => {
    if (unspacedRun.test(piece.text)) return segmented(piece);
    const contracts =
      /\w's$/.test(piece.text) && /^(?:the|our|an?|been|back|on|in|at)$/.test(pieces[index + 1]?.text ?? '');
    if (!contracts) return parts(piece, foreign);
    const cut = piece.end - 2;
    return [
      ...parts({ ...piece, text: piece.text.slice(0, -2), end: cut }, foreign),
      wordAt({ ...piece, text: 'is', start: cut }),
    ];
  });
  return withUnits(withPrepositions(words))
    .map((word) => (word.start > 0 && /\p{Lu}/u.test(statement.charAt(word.start)) ? { ...word, capital: true } : word))
    .map(inContext);
}

export const content = (words: Word[]) => words.filter(({ term }) => term);
export const says = (words: Word[], set: ReadonlySet<string>) => words.some(({ text }) => set.has(text));

export const isPast = ({ text }: Word) => /^(?:[a-z]{2,}[^e]ed|got|brought|took|made|came)$/.test(text);

export function isBreak({ text }: Word): boolean {
  return /^(?:[,;:.!?()—–、。，；\n]|-+|but|because|since|so|though|although)$/.test(text);
}

export function isQuantity({ sort }: Word): boolean {
  return /^(?:number|duration|size|share|clock|money|frequency)$/.test(sort ?? '');
}

/** "Has taken triage over" is "took over triage", the "on" of "it is on now" is a state, and "rack A" has a name. */
function inContext(word: Word, index: number, words: Word[]): Word {
  const [before, after] = [words[index - 1]?.text ?? '', words[index + 1]];
  const closes = !after || isBreak(after) || /^(?:in|for|by|now|again)$/.test(after.text);
  const toggled = /^(?:is|are|now)$/.test(before) || words.slice(0, index).some(({ text }) => text === 'turned');
  if (/^o(?:n|ff)$/.test(word.text) && toggled && closes)
    return wordAt({ ...word, text: word.text === 'on' ? 'enabled' : 'disabled' });
  if (word.text === 'go' && /^(?:in|to|from|is|uses?)$/.test(before) && closes)
    return wordAt({ ...word, text: 'golang' });
  const verbFollows = [vocabulary.copulas, vocabulary.plainVerbs].some((verbs) => verbs.has(after?.text ?? ''));
  if (word.text === 'a' && !word.glossed && words[index - 1]?.term && (word.capital || verbFollows))
    return { ...word, text: 'A', term: 'a' };
  const changed = finishedChange(words, index);
  if (changed) return wordAt({ ...word, text: changed });
  const progressive = words.slice(0, index).findLast(({ text }) => !vocabulary.mildCues.has(text))?.text ?? '';
  if (word.text === 'using' && vocabulary.copulas.has(progressive)) return wordAt({ ...word, text: 'use' });
  if (word.text === 'up-to')
    return wordAt({
      ...word,
      text: words.slice(0, index).some(isPast) && !says(words, vocabulary.copulas) ? 'to' : 'max',
    });
  const counts = after?.term && /\w{3}s$/.test(after.text) && !after.sort;
  if (before === 'at' && /^\d\d?$/.test(word.text) && word.sort === 'number' && !counts)
    return { ...word, sort: 'clock' };
  const handsOver =
    /^(?:took|taken|takes)$/.test(word.text) && words.slice(index, index + 5).some(({ text }) => text === 'over');
  return handsOver ? { ...word, text: 'inherited', term: termOf('inherit') } : word;
}

/** "Had to raise" and "finished porting" say "raised" and "ported". */
function finishedChange(words: Word[], index: number): string | undefined {
  const [before, word, after] = [words[index - 1], words[index], words[index + 1]];
  if (!word || !after || !/^(?:just|finished|done)$/.test(before?.text ?? '')) return undefined;
  const opens = content(words.slice(0, index - 1)).length === 0 && !says(words, vocabulary.copulas);
  const hasObject = after.term !== '' || vocabulary.determiners.has(after.text);
  const hasValue = words.slice(index).some(({ text }) => /^(?:to|with|for|in)$/.test(text));
  return opens && hasObject && hasValue ? changeVerbByTerm.get(word.term) : undefined;
}

function isForeign(pieces: Piece[]): boolean {
  const telling = pieces.filter(({ text }) => text.length > 1 && spacedGlosses.has(text) && !smallWords.has(text));
  const english = pieces.filter(({ text }) => smallWords.has(text) && !spacedGlosses.has(text));
  return telling.length > english.length;
}

function parts(piece: Piece, foreign: boolean): Word[] {
  const { text, start, end } = piece;
  const split = (at: number, first: string, second: string) => [
    ...parts({ text: first, start, end: start + at }, foreign),
    ...parts({ text: second, start: start + at, end }, foreign),
  ];
  if (/^[`"]/.test(text)) {
    const inner = wordAt({ ...piece, text: text.slice(1, -1) });
    return [{ ...inner, text, term: inner.term || text, sort: inner.role || isQuantity(inner) ? inner.sort : 'code' }];
  }
  if (recurrence.test(text)) return [{ ...piece, term: text, sort: 'frequency' }];
  const gloss = foreign && !text.includes(' ') ? spacedGlosses.get(text) : phraseGloss(text);
  if (gloss) return [{ ...wordAt({ ...piece, text: gloss }), glossed: foreign }];
  if (foreign && /^\p{L}'./u.test(text)) return split(2, text.slice(0, 1), text.slice(2));
  const [, verb, ending] =
    /^(\w+?)(n't|'re|'ve|'m|'ll)$/.exec(text) ?? /^(do|does|did|is|are|was|has)(nt)$/.exec(text) ?? [];
  if (verb && ending) return split(verb.length, verb, contractions[ending] ?? 'not');
  const [, pronoun] = /^(it|that|there)'s$|^(?=its$|thats$)(it|that)/.exec(text)?.filter(Boolean) ?? [];
  if (pronoun) return split(pronoun.length, pronoun, 'is');
  const word = wordAt({ ...piece, text: text.replace(/'s$/, '') });
  const hyphen = !word.sort && /^\p{L}{2,20}(?:-\p{L}{2,20}){1,4}$/u.test(text) ? text.indexOf('-') : -1;
  if (hyphen > 0) return split(hyphen + 1, text.slice(0, hyphen), text.slice(hyphen + 1));
  // Case endings change the end of a Russian word.
  return [/^\p{Script=Cyrillic}{5,}$/u.test(text) ? { ...word, term: text.replace(/[аеиоуыяюйь]+$/, '') } : word];
}

function wordAt(piece: Piece): Word {
  return { ...piece, ...meaningOf(piece.text) };
}

const meaningOf = memoised((text): Pick<Word, 'term' | 'sort' | 'role'> => {
  const tool = toolNamed(text);
  if (tool) return { ...tool, sort: `role ${tool.role.name}` };
  if (smallWords.has(text) || !/[\p{L}\p{N}]/u.test(text)) return { term: '' };
  if (numberWords.includes(text)) return { term: String(numberWords.indexOf(text)), sort: 'number' };
  const [, amount, unit = ''] = /^(\d[\d.]*)([a-z%]+)$/.exec(text) ?? [];
  const measured = amount && measure(amount, unit);
  if (measured) return measured;
  const sort = text.length > 200 ? 'code' : sorts.find(([, shape]) => shape.test(text))?.[0];
  return { term: termOf(text), sort: sort ?? (/\p{L}.*[\d_:]/u.test(text) ? 'code' : undefined) };
});

function measure(amount: string, unit: string): Pick<Word, 'term' | 'sort'> | undefined {
  const sort = units.find(([, shape]) => shape.test(unit))?.[0];
  const short = sort === 'duration' ? unit.replace(/^(ms|mo|.).*/, '$1') : unit;
  return sort ? { term: `${amount} ${unit.startsWith('mill') ? 'ms' : short}`, sort } : undefined;
}

/** Joins a number to its unit, and tells "every 5 minutes" from "5 minutes". */
function withUnits(words: Word[]): Word[] {
  const joined: Word[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const date =
      last &&
      [last, word]
        .map(({ sort }) => sort)
        .sort()
        .join() === 'date,number';
    if (last && date) {
      joined.splice(-1, 1, { ...last, term: `${last.term} ${word.term}`, sort: 'date', end: word.end });
      continue;
    }
    const amount =
      last?.sort === 'number' || last?.sort === 'clock' ? last.term : /^(?:an?|every)$/.test(last?.text ?? '') && '1';
    const measured = last && amount && measure(amount, word.text);
    if (!last || !measured) joined.push(word);
    else joined.splice(-1, 1, { ...last, ...measured, end: word.end });
  }
  return joined.map((word, index) =>
    word.sort === 'duration' && [word, joined[index - 1]].some((each) => each?.text === 'every')
      ? { ...word, sort: 'frequency' }
      : word,
  );
}

function segmented({ text, start }: Piece): Word[] {
  let offset = start;
  // These two syllables mark a Korean subject only where they end a word.
  return text
    .replace(/(?<=\p{Script=Hangul}{2})[가이]$/u, '는')
    .split(unspacedGloss)
    .flatMap((part) => {
      const at = offset;
      offset += part.length;
      const gloss = unspacedGlosses.get(part);
      if (gloss)
        return [{ ...wordAt({ text: gloss, start: at, end: offset }), ...(/-it$/.test(gloss) && { term: '' }) }];
      return [...segmenter.segment(part)].map(({ segment, index }) => ({
        text: segment,
        term: /^\p{Script=Hiragana}+$/u.test(segment) ? '' : segment,
        start: at + index,
        end: at + index + segment.length,
      }));
    });
}

/** Japanese says "A from" and "A not"; the reader expects "from A to" and "instead of A". */
function withPrepositions(words: Word[]): Word[] {
  const ordered: Word[] = [];
  for (const word of words) {
    if (!/^(?:from|not)-it$/.test(word.text)) {
      ordered.push(word);
      continue;
    }
    const before = ordered.findLastIndex(({ term }) => !term) + 1;
    const start = ordered[before]?.start ?? word.start;
    ordered.splice(before, 0, { text: word.text === 'from-it' ? 'from' : 'instead-of', term: '', start, end: start });
    const last = ordered.at(-1);
    if (last) last.end = word.end;
    ordered.push({ text: 'to', term: '', start: word.end, end: word.end });
  }
  return ordered;
}
