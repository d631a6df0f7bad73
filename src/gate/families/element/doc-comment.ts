// Docstrings and doc comments, required or banned.
import { z } from 'zod';
import type { CodeBlock } from '../../document/document.ts';
import type { SyntaxNode } from '../../document/syntax-tree.ts';
import type { Breach, Edit, Kind } from '../../kind.ts';
import type { Definition } from './definitions.ts';
import { bodyOf, docstringOf, prepend } from './python.ts';
import { sample } from './samples.ts';
import {
  capitalised,
  type Dialect,
  dialectOf,
  endOf,
  firstSentence,
  inBlocks,
  indentAt,
  isComment,
  lineAbove,
  lineEnd,
  opensLine,
  partsOf,
  removal,
  sentenceOf,
  spanOf,
  startOf,
} from './source.ts';
import { definitionsFor, describeSubject, sameSubject, subjectSchema } from './subject.ts';

const schema = z.object({
  subject: subjectSchema,
  required: z.boolean(),
  /** A plain comment above the definition counts too. */
  anyComment: z.boolean().optional(),
});

const markers: Record<Dialect, [open: string, close: string]> = {
  python: ['"""', '"""'],
  script: ['/** ', ' */'],
  java: ['/** ', ' */'],
  go: ['// ', ''],
  rust: ['/// ', ''],
};
const maxTokens = 48;

export const docComment: Kind<z.infer<typeof schema>> = {
  name: 'doc-comment',
  schema,
  find: ({ subject, required, anyComment }, document, siblings) =>
    inBlocks(document, (block) =>
      definitionsFor(subject, siblings, block).flatMap((definition) => {
        if (anyComment && hasCommentAbove(definition, block.code)) return [];
        const docs = docsOf(definition, block.code);
        if (required) return docs.length > 0 ? [] : missing(definition, block.code);
        return unwanted(definition, docs, block.code);
      }),
    ),
  describe: ({ subject, required, anyComment }) =>
    `${required ? 'Always' : 'Never'} write a ${anyComment ? 'comment' : 'docstring or doc comment'} on ${describeSubject(subject)}`,
  examples({ subject, required }, language = 'python') {
    const dialect = dialectOf(language) ?? 'python';
    const doc = markers[dialect].join('Adds up the prices.');
    const documented = [sample(subject, language, dialect === 'python' ? { opening: doc } : { above: doc })];
    const bare = [sample(subject, language, { opening: `${dialect === 'python' ? '#' : '//'} Not a docstring.` })];
    return required ? { fire: bare, quiet: documented } : { fire: documented, quiet: bare };
  },
  displaces: (newer, older) => sameSubject(newer.subject, older.subject),
  keywords: () => ['docstring', 'doc comment', 'JSDoc', 'Javadoc'],
  mendsItself: () => true,
};

/** Where the plain comments start that these checks take for documentation: Go's, and any that `anyComment` accepts. */
export function plainDocs(
  checks: readonly z.infer<typeof schema>[],
  block: CodeBlock,
  comments: SyntaxNode[],
): number[] {
  const starts = checks
    .filter(({ anyComment }) => anyComment || block.language === 'go')
    .flatMap(({ subject }) => definitionsFor(subject, checks, block))
    .map(({ first }) => startOf(first));
  const above = new Set(starts);
  for (const node of starts.length > 0 ? comments.toReversed() : []) {
    const next = endOf(node) + block.code.slice(endOf(node)).search(/\S/);
    if (above.has(next) && opensLine(block.code, startOf(node))) above.add(startOf(node));
  }
  return [...above];
}

function hasCommentAbove({ first }: Definition, code: string): boolean {
  const lines = code
    .slice(Math.max(0, startOf(first) - 400), startOf(first))
    .trimEnd()
    .split('\n');
  return /^\s*(?:\/\/|#(?![![]))|\*\/$/.test(lines.at(-1) ?? '');
}

function docsOf({ dialect, body, outer, first }: Definition, code: string): SyntaxNode[] {
  if (dialect === 'python') return [docstringOf(body) ?? []].flat();
  const docs: SyntaxNode[] = [];
  let below = outer;
  for (let each = outer.prev(); each; each = each.prev()) {
    const detached = dialect === 'go' && /\n\s*\n/.test(code.slice(endOf(each), startOf(below)));
    if (detached || (!isComment(each) && startOf(each) < startOf(first))) break;
    if (each.text().startsWith(markers[dialect][0].trim()) && opensLine(code, startOf(each))) docs.unshift(each);
    below = each;
  }
  return docs;
}

function missing(definition: Definition, code: string): Breach[] {
  const { dialect, name, nameNode, first, outer } = definition;
  const place = {
    ...spanOf(nameNode),
    message: `${name} has no ${dialect === 'python' ? 'docstring' : 'doc comment'}.`,
  };
  const remedies = (at: number, opening: string, add: (text: string) => Edit, fallback: string): Breach => ({
    ...place,
    repair: () => [add(fallback)],
    fill: {
      at,
      opening,
      maxTokens,
      finish(written) {
        const sentence = firstSentence(written);
        if (sentence === 'more') return sentence;
        return /\p{L}{2}/u.test(sentence) ? [add(sentence)] : undefined;
      },
    },
  });
  const marked = (text: string) => markers[dialect].join(text);
  if (dialect === 'python') {
    const body = bodyOf(definition, code);
    const fallback = name === '__init__' ? 'Set up a new instance.' : sentenceOf(name);
    return body
      ? [remedies(body.headerEnd, `\n${body.indent}"""`, (text) => prepend(body, marked(text)), fallback)]
      : [];
  }
  // The comment goes above the definition, but the model is asked below it, where it has seen the code.
  const opening = `\n${indentAt(code, startOf(first))}// In one sentence: ${name}`;
  const worded = (text: string) => (dialect === 'go' ? `${name} ${text}` : capitalised(text));
  const add = (text: string) => lineAbove(code, startOf(first), marked(worded(text)));
  return [
    remedies(lineEnd(code, endOf(outer)), opening, add, dialect === 'go' ? 'is not yet described.' : sentenceOf(name)),
  ];
}

function unwanted({ dialect, name, body }: Definition, docs: SyntaxNode[], code: string): Breach[] {
  const [first] = docs;
  if (!first) return [];
  const isWholeBody = dialect === 'python' && partsOf(body).length === 1;
  const repair = () => docs.map((doc) => (isWholeBody ? { ...spanOf(doc), text: 'pass' } : removal(code, spanOf(doc))));
  return [{ ...spanOf(first), message: `${name} has a docstring or doc comment.`, repair }];
}
