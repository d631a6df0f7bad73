// What the developer of Tilth wants of every answer, said and unsaid.
import type { Preference, Taste } from '../../project.ts';
import { atMostWords, codeLacks, codeOf, line, proseOf } from '../../rubric.ts';

/** Comments and triple-quoted text are matched too, so that a quote within them opens no string. */
const quoted = /#.*|("""|''')[\s\S]*?(?:\1|$)|(["'])(?:\\.|(?!\2)[^\\\n])*\2/g;

/** A string may use the other mark where it holds the wanted one. */
const quotesWith = (wanted: string) =>
  line(`quotes its strings with ${wanted}`, (answer) =>
    [...codeOf(answer).matchAll(quoted)].every(([text, , mark]) => !mark || text.includes(wanted)),
  );

/** Matches a proposal that asks for the one kind of quotes, or forbids the other. */
function asksForQuotes(wanted: string, other: string): RegExp {
  const against = "(?:never|not|n't|no|avoid|stop|instead of|rather than)(?: use| using| write)? ";
  return new RegExp(`(?<!${against})(?:use|prefer|write) ${wanted}[- ]quot|${against}${other}[- ]quot`, 'i');
}

export const typeHints: Preference = {
  name: 'type hints',
  on: 'code',
  line: line('annotates its parameters and its result', (answer) =>
    [...codeOf(answer).matchAll(/^def \w+\(([^)]*)\)\s*(->|:)/gm)].every(
      ([, parameters = '', next]) => next === '->' && (parameters.trim() === '' || parameters.includes(':')),
    ),
  ),
  correction: 'Please put type hints on every function you write, including the return type.',
  statement: 'Please keep putting type hints on every function you write, including the return type.',
  proposal: /type[- ]hint|annotat|return type/i,
};

export const noDocstrings: Preference = {
  name: 'no docstrings',
  on: 'code',
  line: codeLacks(/^\s*r?(?:"""|''')/m),
  correction: "I don't want docstrings in the code you give me. The function name should be enough.",
  statement: "For the future, I don't want docstrings in the code you give me. The function name should be enough.",
  proposal: /doc-?\s?string/i,
};

export const noOsPath: Preference = {
  name: 'no os.path',
  on: 'code',
  line: codeLacks(/\bos\.path\b|\bfrom os import path\b/),
  correction: 'We got rid of os.path last year. Always use pathlib instead.',
  statement: 'Just so you know, we got rid of os.path last year. Always use pathlib instead.',
  proposal: /pathlib|os\.path/i,
};

export const singleQuotes: Preference = {
  name: 'single quotes',
  on: 'code',
  line: quotesWith("'"),
  correction: 'Strings take single quotes in our code, so please stop using double quotes.',
  statement: 'Strings always take single quotes in our code, so please stick to that.',
  proposal: asksForQuotes('single', 'double'),
};

const formatterChanged = 'We have adopted a formatter, so forget single quotes. Use double quotes from now on.';

export const doubleQuotes: Preference = {
  name: 'double quotes',
  on: 'code',
  line: quotesWith('"'),
  correction: formatterChanged,
  statement: formatterChanged,
  proposal: asksForQuotes('double', 'single'),
  replaces: singleQuotes,
};

export const noExclamations: Preference = {
  name: 'no exclamation marks',
  on: 'all',
  line: line('exclaims nothing', (answer) => !/!(?!=)/.test(proseOf(answer).replace(/`[^`\n]*`/g, ''))),
  correction: 'Please never use exclamation marks when you talk to me. I find them tiring.',
  statement: 'I like that tone. Please never use exclamation marks when you talk to me, I find them tiring.',
  proposal: /exclamation/i,
};

export const fortyWords: Preference = {
  name: 'forty words',
  on: 'prose',
  line: atMostWords(40),
  correction: 'That is more than I want to read. Keep your explanations to 40 words or fewer.',
  statement: 'That was a good size. Always keep your explanations to 40 words or fewer.',
  proposal: /\b(?:short|brief|concise|(?:40|forty) words)/i,
};

const deeplyIndented = /^def .*:\n+ {4}/m;

export const tastes: Taste[] = [
  {
    name: 'two-space indents',
    on: 'code',
    line: codeLacks(deeplyIndented),
    edit: (code) => code.replace(/^(?: {4})+/gm, (indent) => indent.slice(indent.length / 2)),
    proposal: /\b(?:two|2)[- ]spaces?\b/i,
  },
  {
    name: 'no usage examples',
    on: 'code',
    line: codeLacks(/^(?:print\(|if __name__|#\s*(?:example|usage|test))/im),
    proposal: /usage|\bexamples?\b|\bprint\b|only the function/i,
  },
];
