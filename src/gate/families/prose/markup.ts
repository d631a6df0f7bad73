// Bans a piece of Markdown or a punctuation mark. Reformatting mends nearly all of them.
import type { Nodes, Table } from 'mdast';
import { z } from 'zod';
import { type Span, spanOfNode } from '../../document/document.ts';
import { type Edit, fenced, type Kind } from '../../kind.ts';
import { type Prose, proseOf, spansOf } from './prose.ts';
import { mendedTogether } from './remedies.ts';

interface Mark {
  name: string;
  example: string;
  /** One for each place where it occurs. */
  edits(prose: Prose): Edit[];
}

const emoji =
  / ?(?:(?:\p{Emoji_Presentation}|[\p{Extended_Pictographic}\d#*]\ufe0f|[⚠✔❤☺✖])[\u200d\ufe0f\u20e3]*)+ ?/gu;

const marks = {
  bullets: {
    name: 'bullet points',
    example: '- Build it\n- Ship it',
    edits: (prose) => unlisted(prose, prose.markers(false)),
  },
  numbering: {
    name: 'numbered lists',
    example: '1. Build it\n2. Ship it',
    edits: (prose) => prose.markers(true).map((marker) => ({ ...marker, text: '- ' })),
  },
  headings: { name: 'headings', example: '## The fix\n\nRestart it.', edits: (prose) => unwrapped(prose, 'heading') },
  bold: { name: 'bold', example: 'Restart it **now**.', edits: (prose) => unwrapped(prose, 'strong') },
  italics: { name: 'italics', example: 'Restart it *now*.', edits: (prose) => unwrapped(prose, 'emphasis') },
  blockquotes: {
    name: 'block quotes',
    example: '> Restart it.',
    edits: (prose) => replaced(prose.text, /^ {0,3}>[> ]*/gm, ''),
  },
  tables: {
    name: 'tables',
    example: '| Tool | Speed |\n|---|---|\n| cache | fast |',
    edits: (prose) => prose.nodes('table').map((table) => ({ ...spanOfNode(table), text: asSentences(prose, table) })),
  },
  dividers: {
    name: 'horizontal rules',
    example: 'Build it.\n\n---\n\nShip it.',
    edits: (prose) =>
      prose
        .nodes('thematicBreak')
        .map(spanOfNode)
        .map(({ start, end }) => ({ start, end: prose.source.startsWith('\n\n', end) ? end + 2 : end, text: '' })),
  },
  links: {
    name: 'links',
    example: 'See [the guide](https://example.com/guide).',
    edits: (prose) =>
      prose.nodes('link').map((link) => {
        const span = spanOfNode(link);
        const label = contentOf(prose, link.children);
        return { ...span, text: label === link.url ? `\`${label}\`` : label };
      }),
  },
  inlineCode: {
    name: 'inline code',
    example: 'Call `start` first.',
    edits: (prose) => prose.nodes('inlineCode').map((node) => ({ ...spanOfNode(node), text: node.value })),
  },
  checkboxes: {
    name: 'checkboxes',
    example: '- [ ] Build it',
    edits: ({ text }) => replaced(text, /(?<=^[ \t]{0,8}[-*+] )\[[ xX]\] /gm, ''),
  },
  nesting: {
    name: 'nested lists',
    example: '- Build it\n  - Test it',
    edits: ({ text }) =>
      replaced(text, /(?<=^[ \t]{0,12}(?:[-*+]|\d\d?[.)]) .{0,400}\n)[ \t]{2,12}(?=[-*+] |\d\d?[.)] )/gm, ''),
  },
  parentheses: {
    name: 'parentheses',
    example: 'Restart it (twice).',
    edits: ({ text, source }) =>
      spansOf(text, / \([^()\n]+\)/g).map(({ start, end }) => {
        const closing = /^ \w/.test(text.slice(end, end + 2)) ? ',' : '';
        return { start, end, text: `, ${source.slice(start + 2, end - 1)}${closing}` };
      }),
  },
  arrows: {
    name: 'arrows',
    example: 'Open File → Save.',
    edits: ({ own }) => replaced(own, / ?[→⇒] ?| -> /g, ' to '),
  },
  emoji: {
    name: 'emoji',
    example: 'It works now 🎉',
    edits: ({ text }) =>
      spansOf(text, emoji).map((span) => ({
        ...span,
        text: text[span.start] === ' ' && text[span.end - 1] === ' ' ? ' ' : '',
      })),
  },
  dashes: {
    name: 'em dashes',
    example: 'It works — at last.',
    edits: ({ text }) => replaced(text, / ?— ?| – /g, ', '),
  },
  exclamations: {
    name: 'exclamation marks',
    example: 'It works!',
    edits: ({ own }) => [...replaced(own, /(?<=[^\s!?])!+(?=[\s"”)*_]|$)/g, '.'), ...replaced(own, /(?<=\?)!+/g, '')],
  },
  commas: {
    name: 'commas',
    example: 'Build it, then ship it.',
    edits: ({ text }) =>
      spansOf(text, /,/g).map((span) => ({
        ...span,
        text: /^(?:\p{L}|\d\d?(?!\d))/u.test(text.slice(span.end, span.end + 3)) ? ' ' : '',
      })),
  },
  semicolons: {
    name: 'semicolons',
    example: 'Build it; ship it.',
    edits: ({ text }) => replaced(text, /(?<!&#?\w{1,8});(?=\s)/g, ','),
  },
  ellipses: { name: 'ellipses', example: 'It works... mostly.', edits: ({ own }) => replaced(own, /\.{3,}|…/g, '.') },
} satisfies Record<string, Mark>;

export type MarkName = keyof typeof marks;
export const markNames = Object.keys(marks) as MarkName[];

export const markup: Kind<{ mark: MarkName }> = {
  name: 'prose-markup',
  schema: z.object({ mark: z.enum(markNames) }),
  find: ({ mark }, document) =>
    mendedTogether(marks[mark].edits(proseOf(document)), `Answers must not use ${marks[mark].name}.`),
  describe: ({ mark }) => `No ${marks[mark].name} in answers`,
  examples: ({ mark }) => ({
    fire: [marks[mark].example],
    quiet: [`The file holds this.\n\n${fenced('other', marks[mark].example).replace('other', 'text')}`],
  }),
  displaces: (newer, older) => newer.mark === older.mark,
  keywords: ({ mark }) => [...new Set([marks[mark].name, mark].map((word) => word.replace(/s$/, '')))],
  // Told of it, a model writes sentences that need no list, table or comma, which read better than mended ones.
  mendsItself: ({ mark }) =>
    !['bullets', 'numbering', 'tables', 'commas', 'links', 'parentheses', 'arrows'].includes(mark),
};

/** Makes each of these items a paragraph. */
export function unlisted({ source }: Prose, markers: readonly Span[]): Edit[] {
  return markers.map(({ start, end }) => {
    const before = source.slice(0, start).trimEnd().length;
    return { start: before, end, text: before === 0 ? '' : '\n\n' };
  });
}

function replaced(text: string, pattern: RegExp, replacement: string): Edit[] {
  return spansOf(text, pattern).map((span) => ({ ...span, text: replacement }));
}

function unwrapped(prose: Prose, type: 'heading' | 'strong' | 'emphasis'): Edit[] {
  const dunder = /^__\w+__$/;
  return prose
    .nodes(type)
    .filter((node) => node.children.length > 0 && !dunder.test(prose.slice(spanOfNode(node))))
    .map((node) => ({ ...spanOfNode(node), text: contentOf(prose, node.children) }))
    .filter((edit, index, edits) => edit.start >= (edits[index - 1]?.end ?? 0));
}

function contentOf(prose: Prose, children: readonly Nodes[]): string {
  const spans = children.map(spanOfNode);
  return prose.slice({ start: spans[0]?.start ?? 0, end: spans.at(-1)?.end ?? 0 });
}

/** Each row becomes a paragraph in which every cell follows its column's name. */
function asSentences(prose: Prose, table: Table): string {
  const [names = [], ...rows] = table.children.map((row) =>
    row.children.map((cell) => contentOf(prose, cell.children)),
  );
  const labelled = (cell: string, column: number) => (names[column] ? `${names[column]}: ${cell}.` : `${cell}.`);
  return rows.map((cells) => cells.map(labelled).join(' ')).join('\n\n') || names.join(' ');
}
