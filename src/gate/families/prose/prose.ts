// The prose of an answer: its text with the code blanked out, offset for offset, and its words, sentences and paragraphs.
import type { Nodes, Root } from 'mdast';
import { type Document, type Span, spanOfNode } from '../../document/document.ts';
import { mentionsAmong } from './quotations.ts';

/** Stands for each character of inline code, an address or a quotation: part of a word, but never a match. */
export const opaque = '\ue000';

const wordPattern = /[\p{L}\p{N}\ue000]+(?:['’-][\p{L}\p{N}]+)*/gu;
const lineMarker = /^[ \t>]*(?:#{1,6}|[-*+]|\d{1,9}[.)])[ \t]+/gm;
const sentenceEnd =
  /(?<!\b(?:e\.g|i\.e|vs|Mrs?|Ms|Dr|St|P\.S))[.!?]["'”’)*_]{0,4}(?=\s|$)|\n(?=[ \t]*(?:\n|[-*+#] |\d+[.)] ))|$/gi;
const quotation = /"[^"\n]{1,80}"|“[^”\n]{1,80}”|(?<!\w)'[^'\n]{1,40}'(?!\w)/g;
const longestSignOff = 12;

export class Prose {
  readonly source: string;
  readonly complete: boolean;
  /** Blocks of code are spaces; inline code and addresses are opaque. */
  readonly text: string;
  /** The same, less what the answer only quotes. */
  readonly own: string;
  /** The whole answer, less outer space and any quotation marks around it all. */
  readonly inner: Span;
  readonly words: Span[];
  readonly sentences: Span[];
  readonly paragraphs: Span[];
  private readonly all: Nodes[];

  constructor(document: Document) {
    const { text: source, complete, markdown } = document;
    this.source = source;
    this.complete = complete;
    this.all = markdown ? descendants(markdown) : [];
    const unparsed = markdown?.children.length ? [] : [{ start: 0, end: source.length }];
    const blocks = [...unparsed, ...this.nodes('code').map(spanOfNode)];
    let text = cover(cover(source, blocks, ' '), this.nodes('inlineCode').map(spanOfNode), opaque);
    text = cover(text, spansOf(text, /https?:\/\/[^\s)>]*[^\s)>.,!?]/g), opaque);
    this.text = complete ? text : cover(text, spansOf(text, /`[^\n]{0,200}$/g), opaque);

    const whole = trimmed(source, { start: 0, end: source.length });
    const wrapped = source[whole.start] === '"' && source[whole.end - 1] === '"' && whole.end - whole.start > 1;
    this.inner = wrapped ? trimmed(source, { start: whole.start + 1, end: whole.end - 1 }) : whole;
    const unwrapped = wrapped ? cover(this.text, [{ start: whole.start, end: whole.start + 1 }], ' ') : this.text;
    const quotations = [...spansOf(unwrapped, quotation), ...this.nodes('blockquote').map(spanOfNode)];
    const closed = cover(unwrapped, mentionsAmong(quotations, unwrapped, document));
    this.own = complete ? closed : cover(closed, spansOf(closed, /["“][^\n]{0,80}$/g));

    const unmarked = cover(this.text, spansOf(this.text, lineMarker), ' ');
    const worded = (span: Span) => /[\p{L}\p{N}\ue000]/u.test(unmarked.slice(span.start, span.end));
    const piecesBetween = (pattern: RegExp, text: string, within: string) =>
      spansOf(text, pattern)
        .map(({ end }, index, ends) => trimmed(within, { start: ends[index - 1]?.end ?? 0, end }))
        .filter(worded);
    this.words = spansOf(unmarked, wordPattern);
    this.sentences = piecesBetween(sentenceEnd, this.text.replace(/(?<=^[ \t]*\d+)\./gm, ')'), unmarked);
    this.paragraphs = piecesBetween(/\n[ \t\r]*\n|$/g, this.text, this.text);
  }

  /** True for an answer that is only code, of which nothing can be required. */
  get absent(): boolean {
    return this.words.length === 0;
  }

  /** Where more can be written: before a closing quotation mark, a postscript or a short last line. */
  get bodyEnd(): number {
    const last = this.paragraphs.at(-1);
    if (!last || last.end < this.inner.end || this.paragraphs.length < 2) return this.inner.end;
    const text = this.slice(last);
    const short = !/\n|^[-*+\d]/.test(text) && text.split(/\s+/).length <= longestSignOff;
    const before = this.source.slice(0, last.start).trimEnd();
    return (short || /^p\.(?:p\.)*s/i.test(text)) && !/[*=-]{3}$/.test(before) ? before.length : this.inner.end;
  }

  nodes<Type extends Nodes['type']>(type: Type): Extract<Nodes, { type: Type }>[] {
    return this.all.filter((node): node is Extract<Nodes, { type: Type }> => node.type === type);
  }

  /** The marks that open the items of lists, each with the space after it. */
  markers(ordered: boolean): Span[] {
    return this.nodes('list')
      .filter((list) => list.ordered === ordered)
      .flatMap(({ children }) => children)
      .flatMap((item) =>
        item.children.slice(0, 1).map((first) => ({ start: spanOfNode(item).start, end: spanOfNode(first).start })),
      )
      .sort((a, b) => a.start - b.start);
  }

  /** In the answer's own words. A match at the very end of a growing answer may yet become another word. */
  said(pattern: RegExp): Span[] {
    return spansOf(this.own, pattern).filter(({ end }) => this.complete || end < this.own.length);
  }

  slice({ start, end }: Span): string {
    return this.source.slice(start, end);
  }

  /** Text to insert, in capitals or in lower case if the whole answer is. */
  inVoice(text: string): string {
    if (!/\p{Ll}/u.test(this.text)) return text.toUpperCase();
    return /\p{Lu}/u.test(this.text) ? text : text.toLowerCase();
  }
}

const read = new WeakMap<Root, Prose>();

export function proseOf(document: Document): Prose {
  const prose = (document.markdown && read.get(document.markdown)) ?? new Prose(document);
  if (document.markdown) read.set(document.markdown, prose);
  return prose;
}

export function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ index, 0: match }) => ({ start: index, end: index + match.length }));
}

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Matches any of the phrases whole, in any case, however it is spaced and whichever apostrophe it has. */
export function phrasePattern(phrases: readonly string[]): RegExp {
  const sources = phrases.map((phrase) => {
    const source = escaped(phrase).replace(/\s+/g, '\\s+').replace(/['’]/g, "['’]");
    return `${/^\w/.test(phrase) ? '(?<![\\p{L}\\p{N}_])' : ''}${source}${/\w$/.test(phrase) ? '(?![\\p{L}\\p{N}_])' : ''}`;
  });
  return new RegExp(sources.join('|'), 'giu');
}

function descendants(node: Nodes): Nodes[] {
  return 'children' in node ? [node, ...node.children.flatMap(descendants)] : [node];
}

function cover(text: string, spans: readonly Span[], filler = opaque): string {
  if (spans.length === 0) return text;
  const units = text.split('');
  for (const { start, end } of spans) for (let at = start; at < end; at++) if (units[at] !== '\n') units[at] = filler;
  return units.join('');
}

function trimmed(text: string, { start, end }: Span): Span {
  const piece = text.slice(start, end);
  const from = end - piece.trimStart().length;
  return { start: from, end: from + piece.trim().length };
}
