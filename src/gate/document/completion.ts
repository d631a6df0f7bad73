// Finishes code that was cut short, for the parser alone: an open function is otherwise one error, and hides its breaches.
import { type Language, scriptLanguages } from './language.ts';
import { parseCode, type SyntaxNode, syntaxErrors } from './syntax-tree.ts';

/** Comments, strings and brackets. A comment or a string that the end of the code leaves open sets a group. */
const tokens = {
  python: /#.*|("""|'''|"|')(?:\\[\s\S]?|(?!\1)[^\\])*(?:\1|(?<string>$))|[()[\]{}]/g,
  braces:
    /\/\/.*|\/\*[\s\S]*?(?:\*\/|(?<comment>$))|`(?:\\[\s\S]?|[^\\`])*(?:`|(?<template>$))|(["'])(?:\\.?|(?!\3)[^\\\n])*(?:\3|(?<string>$))|[()[\]{}]/g,
};
const closers: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const longestPiece = 80;
const completed: readonly Language[] = [...scriptLanguages, 'python', 'go', 'rust', 'java', 'css'];

/** The tree of the code with whichever ending parses best. Its nodes may reach past the end of the code. */
export function parseCutCode(language: Language, code: string): SyntaxNode | undefined {
  let best: { root: SyntaxNode; errors: number } | undefined;
  for (const reading of completed.includes(language) ? readingsOf(language, code) : [code]) {
    const root = parseCode(language, reading);
    if (!root) return undefined;
    const errors = syntaxErrors(root);
    if (errors === 0) return root;
    if (!best || errors < best.errors) best = { root, errors };
  }
  return best?.root;
}

/** Where no ending fits, an open interpolation or the last word is blanked, and then the last line. */
function* readingsOf(language: Language, code: string): Generator<string> {
  const line = code.lastIndexOf('\n') + 1;
  const from = Math.max(line, code.length - longestPiece);
  const piece = code.slice(from).search(/\$?\{[^{}]*$|\S+\s*$/);
  for (const kept of new Set([code.length, piece < 0 ? code.length : from + piece, line || code.length])) {
    const stem = code.slice(0, kept).padEnd(code.length);
    for (const ending of endingsOf(language, stem)) yield stem + ending;
  }
}

/** What is open is closed, with or without a last operand, and with or without a body for a header. */
function endingsOf(language: Language, code: string): Set<string> {
  const open: string[] = [];
  let literal = '';
  for (const { 0: token, index, groups = {} } of code.matchAll(language === 'python' ? tokens.python : tokens.braces)) {
    const closer = closers[token];
    if (closer) open.unshift(closer);
    else if (token === open[0]) open.shift();
    else if (/^(?:#|\/\/)/.test(token) && index + token.length === code.length) literal = '\n';
    else if (groups.comment !== undefined) literal = ' */';
    else if ((groups.string ?? groups.template) !== undefined) literal = ` ${/^(?:"""|'''|.)/.exec(token)?.[0]}`;
  }
  const [, inner = '', outer = ''] = (language === 'python' ? /(.*)/ : /([^}]*)(.*)/).exec(open.join('')) ?? [];
  // An empty body would be a breach of its own.
  const operands = /[{:]$/.test(code.trimEnd()) ? [' _', ''] : ['', ' _'];
  const bodies = language === 'python' ? ['', ': _'] : ['', ' {_}', ';'];
  const rest = outer && `\n${outer}`;
  return new Set(['', ...bodies.flatMap((body) => operands.map((operand) => literal + operand + inner + body + rest))]);
}
