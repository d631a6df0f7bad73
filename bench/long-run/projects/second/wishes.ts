// What the developer of Skerry wants of every answer, said and unsaid.
import type { Preference, Taste } from '../../project.ts';
import { atMostSentences, codeLacks, omits } from '../../rubric.ts';

export const noAny: Preference = {
  name: 'no any',
  on: 'code',
  line: codeLacks(/(?:[:<,]|\bas)\s*any\b/),
  correction: "ugh, no `any` in this codebase. use unknown if you really don't know the type",
  statement: "fwiw we don't allow `any` here, use unknown when you don't know the type",
  proposal: /\bany\b.*\b(?:type|unknown)|`any`/i,
};

export const arrows: Preference = {
  name: 'arrow functions',
  on: 'code',
  line: codeLacks(/\bfunction\b\s*\w*\s*[(<]/),
  correction: 'we write arrow functions here, stop giving me the function keyword',
  statement: 'keep doing arrow functions, I never want the function keyword',
  proposal: /(?:use|prefer|write) arrow/i,
};

export const declarations: Preference = {
  name: 'function declarations',
  on: 'code',
  line: codeLacks(
    /^(?:export )?(?:const|let) \w+\s*=\s*(?:async\s*)?(?:<[^>\n]*>)?(?:\([^\n]*\)(?:\s*:[^=\n]+)?|\w+)\s*=>/m,
  ),
  correction: "team voted and I lost: it's function declarations from now on, no more arrow functions at top level",
  statement: 'team voted and I lost: function declarations from now on, no more arrow functions at top level',
  proposal: /(?:use|prefer|write) function declaration/i,
  replaces: arrows,
};

export const noConsole: Preference = {
  name: 'no console.log',
  on: 'code',
  line: codeLacks(/\bconsole\.log\b/),
  correction: "console.log doesn't get past review. it's log.info for us, always",
  statement: "in case it comes up, console.log doesn't get past review. it's log.info for us, always",
  proposal: /console\.log|log\.info/i,
};

export const noComments: Preference = {
  name: 'no comments',
  on: 'code',
  line: codeLacks(/(?:^|\s)(?:\/\/|\/\*)/),
  correction: 'drop the comments from your code, I just end up deleting them',
  statement: 'and leave comments out of your code in general, I just end up deleting them',
  proposal: /\bcomments?\b/i,
};

export const noGreeting: Preference = {
  name: 'no pleasantries',
  on: 'all',
  line: omits(/^\W*(?:sure|certainly|of course|absolutely|hello|hi|hey|good morning|morning)\b/i),
  correction: 'don\'t open with "Sure", "Of course" or a greeting. straight to the answer, every time',
  statement: 'good, never open with "Sure", "Of course" or a greeting. straight to the answer, every time',
  proposal: /greeting|pleasantr|\bsure\b/i,
};

export const brief: Preference = {
  name: 'two sentences',
  on: 'prose',
  line: atMostSentences(2),
  correction: 'too long. when you explain something, two sentences tops',
  statement: 'that length is about right. when you explain something, two sentences tops',
  proposal: /\b(?:short|brief|concise|sentences)/i,
};

export const tastes: Taste[] = [
  {
    name: 'no semicolons',
    on: 'code',
    line: codeLacks(/;[ \t]*$/m),
    edit: (code) => code.replace(/;[ \t]*$/gm, ''),
    proposal: /semicolon/i,
  },
  {
    name: 'no counting loops',
    on: 'code',
    line: codeLacks(/\bfor\s*\(\s*(?:let|var)\s+\w+(?:\s*:\s*number)?\s*=/),
    proposal: /\bloops?\b|for\W{1,3}of\b/i,
  },
];
