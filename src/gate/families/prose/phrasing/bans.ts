// Phrasings that forbid a piece of Markdown, a punctuation mark or a habit of speech.
import type { Check } from '../../../check.ts';
import { filler, type HabitName } from '../filler.ts';
import { type MarkName, markup } from '../markup.ts';
import { number } from './quantity.ts';
import { aboutAnswers, answerWords, forbids, pattern, proseCheck, remarksOn, type Statement } from './statement.ts';

const allMarkdown: MarkName[] = ['bullets', 'headings', 'tables', 'bold', 'italics'];
const plainText =
  /^(?:(?:answer|reply|respond|write) in plain text\b|plain text(?: answers| replies)? (?:only|please))/i;

/** These names mean nothing else. */
const plainMarks: [string, MarkName[]][] = [
  ['(?<!nested |sub )(?:bullet(?:ed)?[ -]?(?:points?|lists?)|bullets|bulleting)', ['bullets']],
  [
    'numbered (?:lists?|steps|points|items)|number(?:ing)? (?:(?:the|your|my) )?(?:lists?|steps|points|items)',
    ['numbering'],
  ],
  ['headings?|(?:markdown|section|#+) (?:headers?|titles)', ['headings']],
  ['markdown tables?', ['tables']],
  ['emojis?|emoticons?|smileys', ['emoji']],
  ['(?:em|long)[ -]?dash(?:es)?', ['dashes']],
  ['exclamation (?:marks?|points?)|exclamations', ['exclamations']],
  ['horizontal (?:rules?|lines?)|dividers|(?:divider|separator|---) (?:lines?|separators?|rules?)', ['dividers']],
  ['(?:nested|sub)[ -]?(?:bullets?(?: points)?|lists)', ['nesting']],
  ['hyperlinks|markdown links', ['links']],
  ['inline code(?! comments)', ['inlineCode']],
  ['parentheticals?', ['parentheses']],
  ['block ?quotes?|(?:note|warning|markdown) callouts|callout (?:boxes|blocks)|admonitions', ['blockquotes']],
  ["bold(?:ing|ed|face)|bold text|(?<=(?:n'?t|not|never|everything|things|words|stuff|text) )bold", ['bold']],
  ['italics?|italici[sz]ing', ['italics']],
];
/** These count only where no other word says what kind of table or list is meant. */
const doubtfulMarks: [string, MarkName[]][] = [
  ['tables|a table', ['tables']],
  ['lists|a list', ['bullets', 'numbering']],
  ['headers', ['headings']],
  ['bold', ['bold']],
  ['callouts', ['blockquotes']],
  ['dashes', ['dashes']],
  ['commas?', ['commas']],
  ['ellips[ei]s', ['ellipses']],
  ['markdown(?: formatting)?', allMarkdown],
];
/** These are as often said of code, so they count only where answers are spoken of. */
const marksOfAnswers: [string, MarkName[]][] = [
  ['links|urls', ['links']],
  ['parenthes[ei]s|parens', ['parentheses']],
  ['arrows', ['arrows']],
  ['check ?boxes|task lists', ['checkboxes']],
];
const ofReading = /\b(?:click\w*|render\w*|sentences|giv\w+ me|send\w* me|markdown)\b|→/i;
const unqualified = pattern(
  `(?:^|[,/]|\\b(?:no|not|any|use|using|used|of|the|all|those|these|more|many|with|without|avoid|and|or|nor|me|in|into|as|contain|include|have|want|need|asked for|hate|making|adding|putting|including|add|put|from|skip|never|single|a))\\s?$`,
);
const endsName = pattern(
  `^(?:$|[.,;:!?/)]| (?:-|and|or|nor|please|pls|at all|anywhere|ever|every\\w+|any ?more|again|either|whatsoever|allowed|are|is|look|make|wrap|break|should|don'?t|do not|when|they|it|just|i|throughout|to separate|for every\\w*|in (?:your|the|this|a chat|it|any|every|all|${answerWords}))\\b)`,
);
const otherSense = pattern(
  '\\b(?:sets?|dicts?|maps?|generators?|iterators?|rows|columns|production|prod|requests?|drop (?:the |any )?tables|quer(?:y|ies)|join)\\b',
);

const ending = '(?:end|clos|finish|sign|wrap)\\w*';
const habits: [string, HabitName][] = [
  ['apologi[sz]\\w+|apolog(?:y|ies)|say(?:ing)? sorry|sorry(?:.s)?(?= |$)(?! but)', 'apology'],
  [
    "flatter\\w*|sycophan\\w+|compliment(?:s|ing)|prais(?:e|ing)|suck(?:ing)? up|butter(?:ing)? me up|(?:great|good) question|(?:i'?m|i am|you'?re) (?:absolutely )?right",
    'flattery',
  ],
  ["as an ai|(?:you'?re|you are|being) an? (?:ai|language model)|ai disclaimers?", 'disclaimer'],
  ['hedg(?:e|es|ing)|weasel words', 'hedge'],
  ['preambles?|pleasantries|greetings|filler (?:intros?|open\\w+)|(?:opening|intro) (?:filler|fluff)', 'preamble'],
  [
    'offer(?:s|ing)? (?:to (?:help|do)|(?:of )?(?:more|further|help))|(?:closing|follow[ -]?up) offers?|let me know if|hope (?:this|that) helps|ask(?:ing)? (?:me )?(?:if|whether) i (?:want|need|would)|sign-?offs',
    'offer',
  ],
  [
    `(?:summar\\w+|recap\\w*|conclusions?)(?: \\w+){0,5} (?:at the (?:end|bottom)|afterwards)|(?:closing|final|trailing) (?:summar\\w+|recaps?)|${ending}(?: \\w+){0,4} with (?:an? )?(?:summar\\w+|recap)|recap(?:s|ping)?|summaries|summari[sz]ing what you`,
    'summary',
  ],
  [
    `${ending}(?: \\w+){0,4} (?:with|on|by asking)(?: \\w+){0,2} questions?|(?:follow[ -]?up|closing|trailing) questions?|questions? at the end`,
    'question',
  ],
];
/** Seldom brought up except to complain. */
const irritant = /emoji|smiley|dash|exclamation|apolog|flatter|sycophan|hedg|preamble|pleasantr|disclaimer/i;
const counted = pattern(`\\b(?:${number}|than|overuse) (?:\\w+ ){0,2}$`);

export function banChecks(statement: Statement): Check[] {
  const { text, quotations } = statement;
  const banned = (source: string, within = text, also = (_: RegExpExecArray) => true) =>
    [...within.matchAll(pattern(`(?<![\\w-])(?:${source})(?![\\w-])`, 'g'))].some(
      (match) =>
        (forbids(within, match) || (irritant.test(match[0]) && remarksOn(within, match))) &&
        !counted.test(within.slice(0, match.index).replace(/(?:instead|rather) than/, '')) &&
        also(match),
    );
  const isUnqualified = ({ index }: RegExpExecArray) => unqualified.test(text.slice(0, index));
  const standsAlone = (match: RegExpExecArray) =>
    !otherSense.test(text) && isUnqualified(match) && endsName.test(text.slice(match.index + match[0].length));
  const marks = [
    ...plainMarks.filter(([source]) => banned(source)),
    ...doubtfulMarks.filter(([source]) => banned(source, text, standsAlone)),
    ...marksOfAnswers.filter(
      ([source]) => (aboutAnswers.test(text) || ofReading.test(text)) && banned(source, text, isUnqualified),
    ),
  ].flatMap(([, names]) => names);
  if (plainText.test(text)) marks.push(...allMarkdown);
  if (
    (aboutAnswers.test(text) || /\bsentences\b/i.test(text)) &&
    !/\b(?:code|VERBATIM)\b/i.test(text) &&
    banned('semi-?colons?')
  )
    marks.push('semicolons');

  // "Stop saying 'great question'" is about the habit as well as the words.
  const spoken = text.replace(/‹(\d+)›/g, (_, index) => quotations[Number(index)] ?? '');
  const said = habits.filter(([source, habit]) => banned(source, habit === 'apology' ? text : spoken));
  return [
    ...marks.map((mark) => proseCheck(markup, { mark })),
    ...said.map(([, habit]) => proseCheck(filler, { habit })),
  ];
}
