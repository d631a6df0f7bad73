// The ways in which people ask for a layout.
import type { Check, Scope } from '../../check.ts';
import type { Correction } from '../../compile/correction.ts';
import { languagesNamed } from '../../document/language.ts';
import { checkOf } from '../../kind.ts';
import { exemptions, lineLength } from './line-length.ts';
import { bracePlacement, quotes, semicolons, trailingCommas } from './punctuation.ts';
import { type Size, size } from './size.ts';
import { blankLines, type Indentation, indentation, trailingWhitespace } from './whitespace.ts';

const numbers = 'zero one two three four five six seven eight nine ten'.split(' ');
const spelledNumber = new RegExp(`\\b(?:${numbers.join('|')})\\b`, 'g');
const plain = (text: string) => text.toLowerCase().replace(spelledNumber, (word) => String(numbers.indexOf(word)));
const scorn =
  /\b(?:noise|ugly|unnecessary|clutter|leave (?:them|it) (?:out|off)|(?:drop|remove|lose|skip|don'?t use) them)\b/i;
const keepsSpaces = /\b(?:keep|preserve|(?:don'?t|never|not|stop) (?:strip|trim|remov)\w*) (?:the |my )?trailing/;
/** Asks for one piece of writing to be put in quotation marks. */
const quotesText =
  /\b(?:wrap|enclose|surround|put)\w* (?:\w+ ){0,2}(?:entire|whole)\b|\b(?:email|essay|poem|letter|story|title)\b/;
const aboutProse =
  /\b(?:prose|sentences?|paragraphs?|answers?|repl(?:y|ies)|responses?|explanations?|commits?|writing style)\b/;

/** Whether a thing is asked for (true), refused (false), or not spoken of. */
function stanceOn({ phrases }: Correction, thing: RegExp): boolean | undefined {
  const index = phrases.findIndex(({ stance, text }) => stance !== 'allow' && thing.test(plain(text)));
  const [phrase, previous] = [phrases[index], phrases[index - 1]];
  if (!phrase) return undefined;
  const text = plain(phrase.text);
  const omits = /\b(?:omit\w*|leav\w+ (?:out|off)|remov\w+|strip|trim|lose|hate|forg[eo]t\w*|dropping|skipping)\b/.test(
    text,
  );
  if (phrase.stance === 'fault') return omits || /\b(?:missing|lack of)\b/.test(text);
  if (phrase.cue === 'without' && previous?.stance === 'fault') return true;
  if (phrase.stance === 'avoid')
    return (
      omits ||
      (/^(?:without|skip|drop)$/.test(phrase.cue) && previous?.stance === 'avoid') ||
      /.\s(?:skip|drop)$/.test(phrase.cue)
    );
  if (omits) return /forg[eo]t|^you\b/.test(text);
  if (phrase.stance === 'prefer' || /\b(?:required|mandatory|want|like|please|go(?:es)? on|belongs?)\b/.test(text))
    return true;
  if (/^(?:or|nor|who) /.test(text)) return false;
  if (/\b(?:style|convention|standard|rule|preference)(?: \w+)? is\b/.test(text)) return true;
  const isRemark = /\b(?:is|are|was|were|there'?s|has|breaks?|why)\b/.test(text);
  if (!isRemark) return true;
  return phrases.some((each) => scorn.test(`${each.cue} ${each.text}`)) ? false : undefined;
}

/** One of two alternatives: the one asked for, or else the other of the one refused. */
function choose<Choice>(correction: Correction, ...options: [[Choice, RegExp], [Choice, RegExp]]): Choice | undefined {
  const [[first, firstWords], [second, secondWords]] = options;
  const [a, b] = [stanceOn(correction, firstWords), stanceOn(correction, secondWords)];
  if (a !== b) return a === true || b === false ? first : second;
  const [, before = ''] = /^(.*?)(?: over | > )/.exec(plain(correction.text)) ?? [];
  if (!a || firstWords.test(before) === secondWords.test(before)) return undefined;
  return firstWords.test(before) ? first : second;
}

function indentationIn(correction: Correction): Indentation | undefined {
  const text = plain(correction.text);
  const both = /\btabs?\b/.test(text) && /\bspaces?\b/.test(text);
  const isAbout =
    both ||
    /indent|\b[248][- ]spaces?\b|\b(?:use|using|no|never|with) (?:hard )?tabs\b|\btabs (?:only|please|shop)\b/.test(
      text,
    );
  if (
    !isAbout ||
    /\b(?:browser|editor tabs|component|ui|file ?names?|mix\w*|separat\w+|delimit\w+|after|before|between)\b/.test(text)
  )
    return undefined;
  const wanted = correction.phrases.filter(({ stance }) => stance === 'prefer' || stance === 'neutral');
  const widths = wanted.flatMap(
    ({ text }) =>
      /\b([1-8])[- ]?(?:spaces?|wide)\b|indent\w* (?:(?:is|of|by|with|to|width|size) )*([1-8])\b(?! level)/
        .exec(plain(text))
        ?.slice(1)
        .filter(Boolean) ?? [],
  );
  const style = choose<Indentation['style']>(correction, ['tabs', /\btabs?\b/], ['spaces', /\bspaces?\b/]);
  if (style === 'tabs' && /\btabs?\b/.test(text)) return { style };
  if (widths.length > 0) return { style: 'spaces', width: Number(widths.at(-1)) };
  return style === 'spaces' ? { style } : undefined;
}

/** "2 spaces in TypeScript, 4 in Python" is a rule for each. */
function indentationChecks(correction: Correction): Check[] {
  const parts = plain(correction.text)
    .split(/[,;.]|\band (?=\d|tabs)/)
    .flatMap((part) => {
      const how = /\b(?:[248]|tabs)\b/.exec(part)?.[0];
      const languages = how ? languagesNamed(part) : [];
      if (languages.length === 0) return [];
      return [
        checkOf(indentation, how === 'tabs' ? { style: 'tabs' } : { style: 'spaces', width: Number(how) }, {
          languages,
        }),
      ];
    });
  if (parts.length > 1 && /indent|spaces/i.test(correction.text)) return parts;
  const wanted = indentationIn(correction);
  return wanted ? [checkOf(indentation, wanted, scopeOf(correction))] : [];
}

/** In "Go and Makefiles are the exception", or "Go keeps its tabs", the languages are named to be left out. */
function scopeOf({ scope, phrases }: Correction): Scope {
  const kept = phrases.filter(({ text }) => /\b(?:keeps?|can stay|exception)\b/i.test(text) && !/^keep/i.test(text));
  const excepted = kept.flatMap(({ text }) => languagesNamed(`in ${text}`));
  if (excepted.length === 0) return scope;
  const languages = scope.languages?.filter((language) => !excepted.includes(language));
  return {
    ...scope,
    languages: languages?.length ? languages : undefined,
    exceptLanguages: [...(scope.exceptLanguages ?? []), ...excepted],
  };
}

function lineLengthIn({ text, phrases, scope }: Correction): Check[] {
  const said = plain(text);
  const [, counted, named] =
    /\b(\d{2,3})[- ]?(?:char|col)|(?:line[- ](?:length|width|limit)|print ?width|max[- ]len|wrap\w*|columns?|\blines\b)\D{0,30}\b(\d{2,3})\b(?! ?(?:lines|%|px))/.exec(
      said,
    ) ?? [];
  const isAboutLines = /\blines?\b|\bwrap|\bcol(?:umn)?s?\b|width|max-len|^\d+ char\w* (?:limit|max)\W*$/.test(said);
  if (
    !(counted ?? named) ||
    !isAboutLines ||
    (aboutProse.test(said) && !/\bcode\b/.test(said)) ||
    /\b(?:table|csv|database|grid)\b/.test(said)
  )
    return [];
  const allowed = plain(phrases.flatMap((phrase) => (phrase.stance === 'allow' ? [phrase.text] : [])).join(' '));
  const except = exemptions.filter((each) => allowed.includes(each));
  return [
    checkOf(lineLength, { max: Number(counted ?? named), except: except.length > 0 ? except : undefined }, scope),
  ];
}

function sizesIn({ text, scope }: Correction): Check[] {
  const said = plain(text);
  const lines = /\b(\d{1,4})[- ](?:lines?|loc)\b/;
  const measures: [Size['measure'], RegExp, RegExp][] = [
    ['function', /\b(?:functions?|methods?|funcs?|fns?)\b/, lines],
    ['file', /\b(?:files?|modules?)\b/, lines],
    ['block', /\b(?:code ?blocks?|snippets?|code (?:samples?|examples?))\b/, lines],
    [
      'parameters',
      /\b(?:param|arg)/,
      /\b(\d\d?)\+? (?:or (?:more|fewer|less) )?(?:positional |function )?(?:param|arg)|\b(?:parameters|params|arguments|args)\D{0,20}\b(?:to|at|max|is) (\d\d?)\b/,
    ],
    [
      'nesting',
      /\bnest|\bdepth\b|levels? of indent/,
      /\b(\d) (?:levels?|deep)\b|\b(?:depth|nesting|deeper than)\D{0,12}(\d)\b/,
    ],
  ];
  return measures.flatMap(([measure, subject, amount]) => {
    const match = subject.test(said) ? amount.exec(said) : null;
    if (!match || /\b(?:at least|minimum|docstrings?|comments?|blank|ternar\w+)\b/.test(said)) return [];
    const before = said.slice(Math.max(0, match.index - 40), match.index);
    const reachesLimit = /\+|or more/.test(match[0]) || /\b(?:fewer|less) than $/.test(before);
    const isLimit =
      reachesLimit ||
      /\b(?:max\w*|most|than|under|below|over|limit\w*|exceed\w*|cap\w*|keep|within|up to|tops|or (?:less|fewer)|past|beyond)\b|<=?/.test(
        said,
      );
    if (!isLimit || (measure === 'file' && /\b(?:functions?|methods?)\b/.test(before))) return [];
    const max = Number(match[1] ?? match[2]) - (reachesLimit ? 1 : 0);
    return [checkOf(size, { measure, max }, scope, measure === 'block' ? 'answers' : 'both')];
  });
}

function blankLinesIn(correction: Correction): Check[] {
  const limit = /\b(?:more than|at most|max(?:imum)?(?: of)?) (\d) (?:consecutive )?(?:blank|empty) lines?\b/.exec(
    plain(correction.text),
  );
  const refused = stanceOn(correction, /\b(?:double|multiple|consecutive) (?:blank|empty) lines\b/) === false;
  return limit || refused ? [checkOf(blankLines, { max: Number(limit?.[1] ?? 1) }, correction.scope)] : [];
}

function punctuationIn(correction: Correction): Check[] {
  const { scope } = correction;
  const text = plain(correction.text);
  if (aboutProse.test(text) && !/\bcode\b/.test(text) && !scope.languages) return [];
  const checks: Check[] = [];
  const isAboutQuotes =
    /\b(?:single|double)[- ]?quot/.test(text) &&
    !/\b(?:variables?|docstrings?|attributes?|sql|json)\b/.test(text) &&
    !quotesText.test(text);
  const style =
    isAboutQuotes && choose<'single' | 'double'>(correction, ['single', /\bsingles?\b/], ['double', /\bdoubles?\b/]);
  if (style) checks.push(checkOf(quotes, { style }, scope));
  const semicolon = stanceOn(correction, /\bsemi(?:[- ]?colons?|s)\b/);
  if (semicolon !== undefined && !/\b(?:csv|sql|separat\w+|delimit\w+)\b/.test(text))
    checks.push(checkOf(semicolons, { wanted: semicolon }, scope));
  const comma = stanceOn(correction, /\b(?:trailing|dangling) commas?\b/);
  if (comma !== undefined) checks.push(checkOf(trailingCommas, { wanted: comma }, scope));
  const space = /\btrailing (?:white ?)?spaces?\b|spaces? at the ends? of (?:a |the )?lines?/;
  // Nobody asks for trailing white space, so to name it is to refuse it.
  if (correction.phrases.some((each) => each.stance !== 'allow' && space.test(each.text)) && !keepsSpaces.test(text))
    checks.push(checkOf(trailingWhitespace, {}, scope));
  const line =
    /\b(?:braces?|curl(?:y|ies)|allman|k&r|1tbs)\b/.test(text) &&
    choose<'same' | 'next'>(
      correction,
      ['same', /same line|k&r|1tbs/],
      ['next', /(?:own|next|new|separate) line|allman/],
    );
  if (line && !/\bclosing\b|\belse\b/.test(text)) checks.push(checkOf(bracePlacement, { line }, scope));
  return checks;
}

export function compileLayout(correction: Correction): Check[] {
  return [indentationChecks, lineLengthIn, sizesIn, blankLinesIn, punctuationIn].flatMap((read) => read(correction));
}
