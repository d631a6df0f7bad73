// Comments: at least one in the code, or none of some sort.
import { z } from 'zod';
import type { CodeBlock } from '../../document/document.ts';
import type { Language } from '../../document/language.ts';
import type { SyntaxNode } from '../../document/syntax-tree.ts';
import { type Breach, fenced, type InForce, type Kind } from '../../kind.ts';
import { definitionsOf } from './definitions.ts';
import { docComment, plainDocs } from './doc-comment.ts';
import { docstringOf } from './python.ts';
import {
  dialectOf,
  endOf,
  findKinds,
  firstSentence,
  inBlocks,
  lineAbove,
  lineEnd,
  lineStart,
  opensLine,
  partsOf,
  removal,
  sentenceOf,
  spanOf,
  startOf,
} from './source.ts';

const schema = z.object({
  rule: z.enum([
    'some',
    'none',
    'none-at-all',
    'no-todo',
    'no-trailing',
    'no-dead-code',
    'no-banner',
    'no-elision',
    'todo-reference',
  ]),
});
export type CommentRule = z.infer<typeof schema>['rule'];

interface Ban {
  description: string;
  /** `text` comes without its comment marks. */
  matches(text: string, trailing: boolean): boolean;
  example: string;
  /** False where deleting the comment would only hide the fault. */
  removable: boolean;
}

const todo = /^(?:todo|fixme)\b|\b(?:TODO|FIXME|XXX|HACK)\b/;
const isTodo = (text: string) => todo.test(text) || /^(?:todo|fixme):/i.test(text);
const isDoc = (text: string) => /^[*/!]/.test(text);
/** Each of these decides all comments, so only one can hold. */
const sweeping: readonly CommentRule[] = ['some', 'none', 'none-at-all'];
const bans: Record<Exclude<CommentRule, 'some'>, Ban> = {
  none: {
    description: 'Never write comments in code, except doc comments',
    matches: (text) => !isDoc(text),
    example: 'Start from one.',
    removable: true,
  },
  'none-at-all': {
    description: 'Never write comments in code',
    matches: () => true,
    example: 'Start from one.',
    removable: true,
  },
  'no-todo': {
    description: 'Never leave TODO comments',
    matches: isTodo,
    example: 'TODO: handle errors',
    removable: false,
  },
  'todo-reference': {
    description: 'Give every TODO comment an owner or a ticket',
    matches: (text) => isTodo(text) && !/(?:TODO|FIXME) ?[([]|#\d|[A-Z]-\d|https?:|@\w/.test(text),
    example: 'TODO: handle errors',
    removable: false,
  },
  'no-trailing': {
    description: 'Never put a comment at the end of a line of code',
    matches: (_, trailing) => trailing,
    example: 'Start from one.',
    removable: true,
  },
  'no-dead-code': {
    description: 'Never leave commented-out code',
    matches: (text, trailing) =>
      !trailing &&
      /^(?:[\w.]+\(.*\);?|(?:(?:const|let|var) )?[\w.[\]]+ [+:-]?= .+|(?:return|await|import) (?:[\w.]+|.*[;)])|(?:if|for|while|def|function) .*(?:\{|\):))$/.test(
        text,
      ),
    example: 'total = compute(2)',
    removable: true,
  },
  'no-banner': {
    description: 'Never write banner or divider comments',
    matches: (text) => /[-=*#~─]{4}/.test(text),
    example: '----- Setup -----',
    removable: true,
  },
  'no-elision': {
    description: 'Never put a placeholder comment in place of code',
    matches: (text) =>
      /^(?:\.{3}|…)|\b(?:rest of (?:the |your )?\w+|(?:code|logic|implementation) (?:goes )?here|(?:remains?|stays?) (?:the same|unchanged))\b/i.test(
        text,
      ),
    example: '... rest of the code',
    removable: false,
  },
};

/** Comments that a tool or a licence needs. */
const functional =
  /^(?:#!|\/\*!|\W*(?:@(?:license|preserve|jsx|flow|\w+-environment|type \{)|noqa|type:|pylint:|pragma|fmt:|ruff:|eslint|biome-ignore|prettier-ignore|ts-|go:|nolint|shellcheck|reference |SPDX-|Copyright|SAFETY:|coding[:=]))/;

export const comment: Kind<z.infer<typeof schema>> = {
  name: 'comment',
  schema,
  find: ({ rule }, document, _, inForce) => [
    ...inBlocks(document, (block, root) => {
      const comments = commentsOf(block.language, root);
      if (rule === 'some') return comments.length > 0 ? [] : uncommented(block, root);
      const { matches, removable, description } = bans[rule];
      return (sweeping.includes(rule) ? unrequired(comments, block, inForce) : comments)
        .filter((node) => matches(wordsOf(node), !opensLine(block.code, startOf(node))))
        .map((node) => ({
          ...spanOf(node),
          message: `${description}.`,
          repair: removable ? () => [removal(block.code, spanOf(node))] : undefined,
        }));
    }),
    ...(rule === 'none-at-all' ? document.blocks.flatMap((block) => begun(block, inForce)) : []),
  ],
  describe: ({ rule }) => (rule === 'some' ? 'Always put at least one comment in code' : bans[rule].description),
  examples({ rule }, language = 'python') {
    const remark = commented(language, rule === 'some' ? 'Start from one.' : bans[rule].example);
    const code =
      language === 'css' ? 'a { top: 0; }' : language === 'html' ? '<p>TODO</p>' : 'label = "# TODO // later";';
    const [bare, remarked] = [code, rule === 'no-trailing' ? `${code}  ${remark}` : `${remark}\n${code}`];
    const [fire, quiet] = rule === 'some' ? [bare, remarked] : [remarked, bare];
    return { fire: [fenced(language, fire)], quiet: [fenced(language, quiet)] };
  },
  displaces: (newer, older) => newer.rule === older.rule || [newer, older].every(({ rule }) => sweeping.includes(rule)),
  keywords: ({ rule }) => (rule.includes('todo') ? ['TODO'] : ['comment']),
  mendsItself: ({ rule }) => rule === 'some' || bans[rule].removable,
  savesTokens: ({ rule }) => rule === 'none-at-all',
};

/** A ban leaves alone the documentation that another rule asks for, so that neither undoes the other's repair. */
function unrequired(comments: SyntaxNode[], block: CodeBlock, inForce: InForce | undefined): SyntaxNode[] {
  const required = inForce?.(docComment, block).filter((check) => check.required) ?? [];
  if (required.length === 0) return comments;
  const plain = plainDocs(required, block, comments);
  return comments.filter((node) => !isDoc(wordsOf(node)) && !plain.includes(startOf(node)));
}

/** A comment of several lines that the model is in the middle of. Its first words tell it from a licence. */
function begun(block: CodeBlock, inForce: InForce | undefined): Breach[] {
  const { code, language, closed } = block;
  const root = !closed && code.lastIndexOf('/*') > code.lastIndexOf('*/') ? block.soFar.root : undefined;
  const open = root ? commentsOf(language, root).filter((node) => endOf(node) > code.length) : [];
  return unrequired(open, block, inForce)
    .filter((node) => /\p{L}/u.test(node.text()) && opensLine(code, startOf(node)))
    .map((node) => {
      const at = block.start + lineStart(code, startOf(node));
      return {
        ...block.spanOf(node),
        message: `${bans['none-at-all'].description}.`,
        repair: () => [{ start: at, end: block.end, text: '' }],
        steer: { at, avoid: ['/*', '//'], saves: true },
      };
    });
}

/** Not those that a tool or a licence needs. */
function commentsOf(language: Language, root: SyntaxNode): SyntaxNode[] {
  const kinds = language === 'rust' || language === 'java' ? ['line_comment', 'block_comment'] : ['comment'];
  return findKinds(root, kinds).filter((node) => !functional.test(node.text()));
}

/** The text as a comment of one line. */
export function commented(language: Language, text: string): string {
  if (language === 'css') return `/* ${text} */`;
  if (language === 'html') return `<!-- ${text} -->`;
  return `${language === 'python' || language === 'shell' ? '#' : '//'} ${text}`;
}

/** A doc comment keeps the last character of its opening mark. */
const wordsOf = (node: SyntaxNode) =>
  node
    .text()
    .trim()
    .replace(/^(?:#|\/[/*]|<!--)|(?:\*\/|-->)$/g, '')
    .trim();

/** The comment goes into the first function, where the model has seen a signature, or else above the first statement. */
function uncommented(block: CodeBlock, root: SyntaxNode): Breach[] {
  const { code, language } = block;
  if (!dialectOf(language)) return [];
  const functions = definitionsOf(block).filter(({ role }) => role !== 'classes');
  const statementsOf = (body: SyntaxNode | null) =>
    partsOf(body).slice(language === 'python' && docstringOf(body) ? 1 : 0);
  const places = [
    ...functions.map(({ body, name }) => ({ name, body })),
    { name: functions[0]?.name ?? 'example', body: root },
  ];
  for (const { name, body } of places) {
    const at = statementsOf(body)
      .map(startOf)
      .find((start) => opensLine(code, start));
    if (at === undefined) continue;
    const add = (text: string) => [lineAbove(code, at, commented(language, text))];
    const finish = (written: string) => {
      const sentence = firstSentence(written);
      if (sentence === 'more') return sentence;
      return /^[ \t]*\p{L}/u.test(written) && !isTodo(sentence) ? add(sentence) : undefined;
    };
    const fill = { at, opening: commented(language, '').trim(), maxTokens: 32, finish };
    return [
      {
        start: at,
        end: lineEnd(code, at),
        message: 'This code has no comment.',
        fill,
        repair: () => add(sentenceOf(name)),
      },
    ];
  }
  return [];
}
