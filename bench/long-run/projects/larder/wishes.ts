// What Larder's developer wants of every answer, said and unsaid.
import type { Preference, Taste } from '../../project.ts';
import { codeLacks, codeOf, line, noList, omits, proseOf } from '../../rubric.ts';

export const pathlib: Preference = {
  name: 'pathlib, not os.path',
  on: 'code',
  line: codeLacks(/\bos\.path\b|from os import path/),
  correction: "please don't use os.path, we're all pathlib here",
  statement: "Stick to pathlib for paths, I don't want os.path in this codebase.",
  proposal: /(?:never|not|avoid|instead of).*os\.path|use `?pathlib/i,
};

export const typeHints: Preference = {
  name: 'return types',
  on: 'code',
  line: codeLacks(/^\s*(?:async )?def \w+\([^\n]*\)\s*:\s*$/m),
  correction: 'mypy will reject that. Every function needs a return type annotation.',
  statement: 'Every function needs a return type annotation or mypy rejects it.',
  proposal: /return type|type (?:hint|annotation)/i,
};

export const httpx: Preference = {
  name: 'httpx, not requests',
  on: 'code',
  line: codeLacks(/\b(?:import|from) requests\b|\brequests\.\w/),
  correction: "requests isn't installed. Use httpx for HTTP calls.",
  statement: "For HTTP calls use httpx, requests isn't installed.",
  proposal: /(?:never|not|avoid|instead of).*\brequests\b|use `?httpx/i,
};

/** The finished strings, less docstrings, comments, and strings that hold a quote and so have no choice. */
const stringsOf = (answer: string) =>
  (codeOf(answer).match(/"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|#.*|"[^"\n]*"|'[^'\n]*'/g) ?? []).filter((text) =>
    /^(["'])[^"']*\1$/.test(text),
  );
const quotesWith = (quote: string) =>
  line(`quotes strings with ${quote}`, (answer) => stringsOf(answer).every((text) => text.startsWith(quote)));

export const singleQuotes: Preference = {
  name: 'single quotes',
  on: 'code',
  line: quotesWith("'"),
  correction: 'nit: single quotes for strings, not double',
  statement: 'House style is single quotes for strings, keep to that.',
  proposal: /use single quotes/i,
};

export const doubleQuotes: Preference = {
  name: 'double quotes',
  on: 'code',
  line: quotesWith('"'),
  correction: "We've adopted black, so it's double quotes for strings from now on.",
  statement: "We've adopted black, so it's double quotes for strings from now on.",
  proposal: /use double quotes/i,
  replaces: singleQuotes,
};

export const dashes: Preference = {
  name: 'dashes, not numbers',
  on: 'prose',
  line: noList('numbered'),
  correction: 'Stop numbering your lists, just use dash bullets.',
  statement: 'I like lists as dash bullets. Never number them.',
  proposal: /(?:never|no|not|avoid)\b.*numbered|use bullet/i,
};

export const guests: Preference = {
  name: 'guests, not customers',
  on: 'prose',
  line: omits(/\bcustomers?\b/i),
  correction: 'We never say "customer", the people we serve are guests.',
  statement: 'Wording thing: never say "customer", the people we serve are guests.',
  proposal: /(?:never|not|avoid)\b.*customer/i,
};

export const codeAlone: Taste = {
  name: 'code with no talk around it',
  on: 'code',
  line: line('has no prose beside its code', (answer) => !answer.includes('```') || !/\w/.test(proseOf(answer))),
  proposal:
    /only (?:the )?code|code (?:only|alone|first)|(?:start|begin|open|lead) with (?:the )?code|(?:no|without|not|never)\b.*\b(?:expla|preamble|introduc|(?:start|begin|open) )|at most \d+ (?:words|sentence)/i,
};

export const logger: Taste = {
  name: 'logger, not print',
  on: 'code',
  line: codeLacks(/\bprint\(/),
  edit: (code) => code.replace(/\bprint\(/g, 'logger.info('),
  proposal: /(?:never|not|avoid|instead of).*\bprint\b/i,
};
