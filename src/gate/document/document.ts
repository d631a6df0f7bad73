// An answer or a file, as checks see it: its text, its Markdown tree and its blocks of code.
import type { Code, Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { parseCutCode } from './completion.ts';
import { type Language, languageOfPath, languageOfTag, languagesNamed } from './language.ts';
import { likelyLanguage, looseCode } from './loose-code.ts';
import { parseCode, type SyntaxNode, syntaxErrors } from './syntax-tree.ts';

/** Offsets into the document's text. */
export interface Span {
  start: number;
  end: number;
}

export class CodeBlock implements Span {
  readonly end: number;
  private parsed: SyntaxNode | undefined;
  private errors: number | undefined;
  private ended: CodeBlock | undefined;

  constructor(
    /** Offset for offset the document's text from `start`; prompts, output and quote marks are blanked with spaces. */
    readonly code: string,
    readonly start: number,
    readonly language: Language,
    /** False while the model is still writing it: what it lacks may yet come. */
    readonly closed: boolean,
    /** The file it is, or that the answer says it belongs in. */
    readonly path: string | undefined,
    /** The answer ends in it, perhaps in mid-statement, so it is parsed with an ending made up for it. */
    readonly cut = false,
  ) {
    this.end = start + code.length;
  }

  /** Undefined for a language with no parser. */
  get root(): SyntaxNode | undefined {
    this.parsed ??= (this.cut ? parseCutCode : parseCode)(this.language, this.code);
    return this.parsed;
  }

  get syntaxErrors(): number {
    this.errors ??= this.root ? syntaxErrors(this.root) : 0;
    return this.errors;
  }

  /** The block as it would be if the model stopped here. */
  get soFar(): CodeBlock {
    this.ended ??= this.closed ? this : new CodeBlock(this.code, this.start, this.language, true, this.path, true);
    return this.ended;
  }

  spanOf(node: SyntaxNode): Span {
    const { start, end } = node.range();
    return { start: this.start + start.index, end: this.start + end.index };
  }
}

export interface Document {
  kind: 'answer' | 'file';
  text: string;
  /** False while the model is still writing. */
  complete: boolean;
  /** For an answer; a file has no prose. */
  markdown: Root | undefined;
  blocks: CodeBlock[];
  /** Code that an answer offers outside a fence. It may be a mere fragment, so only bans are checked in it. */
  loose?: () => CodeBlock[];
  /** Set where only a change is judged, and nothing is repaired: its new lines. A kind may pass over the rest. */
  changed?: string;
  /** The question that an answer answers, if known. */
  question: string;
  /** The user's own code, attached or quoted. The answer does not own the names in it. */
  userCode: string;
}

export interface AnswerSetting {
  complete?: boolean;
  question?: string;
  userCode?: string;
  /** The attached file: a block in its language that names no other file is taken to belong in it. */
  path?: string;
}

export function fileDocument(path: string, text: string, language = languageOfPath(path)): Document {
  const blocks = [new CodeBlock(text, 0, language, true, path)];
  return { kind: 'file', text, complete: true, markdown: undefined, blocks, question: '', userCode: '' };
}

export function answerDocument(text: string, setting: AnswerSetting = {}): Document {
  const { complete = true, question = '', userCode = '' } = setting;
  const expected = expectedLanguage(setting);
  const bare = bareCode(text, complete, expected);
  // The parser drops a byte-order mark before it counts offsets.
  const source = text.replace(/^\ufeff/, ' ');
  const markdown = fromMarkdown(bare ? '' : source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const blocks = bare
    ? [bare]
    : codeNodes(markdown).flatMap((node) => blockOf(node, text, complete, setting.path, expected));
  let found: CodeBlock[] | undefined;
  const loose = () => {
    found ??= looseCode(text, markdown, expected).map(
      ({ start, end, language }) =>
        new CodeBlock(text.slice(start, end), start, language, complete || end < text.length, undefined),
    );
    return found;
  };
  return { kind: 'answer', text, complete, markdown, blocks, loose, question, userCode };
}

function expectedLanguage({ question = '', path = '' }: AnswerSetting): Language | undefined {
  const named = [...languagesNamed(question.slice(0, 300)), languageOfPath(path)];
  return named.find((language) => ['typescript', 'javascript', 'python', 'go', 'rust', 'java'].includes(language));
}

export function spanOfNode(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/** The last line of text before a block's fence. */
export function leadIn(text: string, fenceStart: number): string {
  const before = text.slice(Math.max(0, fenceStart - 400), fenceStart).trimEnd();
  return before.slice(before.lastIndexOf('\n') + 1);
}

/** Small models sometimes answer with code and no fence. */
function bareCode(text: string, complete: boolean, expected: Language | undefined): CodeBlock | undefined {
  const opensAsCode =
    /^\s*(?:\/\*\*\s|(?:async )?def \w+\(|class \w+[(:]|from [\w.]+ import |import [\w{*]|(?:export )?(?:(?:async )?function \w+\(|(?:const|let|var) \w+ =))/;
  if (!opensAsCode.test(text) || /^\s*(?:```|~~~)/m.test(text)) return undefined;
  return new CodeBlock(text, 0, likelyLanguage(text, expected), complete, undefined, complete);
}

function codeNodes(node: Nodes): Code[] {
  if (node.type === 'code') return [node];
  return 'children' in node ? node.children.flatMap(codeNodes) : [];
}

function blockOf(
  node: Code,
  text: string,
  complete: boolean,
  attached: string | undefined,
  expected: Language | undefined,
): CodeBlock[] {
  const span = spanOfNode(node);
  const raw = text.slice(span.start, span.end);
  const fence = /^\s*(`{3,}|~{3,})[^\n]*\n?/.exec(raw);
  const body = raw.slice(fence?.[0].length ?? 0);
  const closing = fence ? new RegExp(`(?<=^|\\n)[ \\t>]*${fence[1]}+[ \\t]*$`).exec(body) : null;
  const quoted = text.slice(text.lastIndexOf('\n', span.start) + 1, span.start).includes('>');
  let code = body.slice(0, closing?.index);
  if (quoted) code = code.replace(/^[ \t>]*>/gm, blank);

  const [tag = '', tagPath] = (node.lang ?? '').split(':');
  const language = tag ? languageOfTag(tag) : likelyLanguage(code, expected);
  if (language === 'shell') code = commandsOnly(code);
  const named = [...leadIn(text, span.start).matchAll(/[\w@.-]+(?:\/[\w@.-]+)*\.\w+/g)].map(([path]) => path);
  const path = tagPath ?? [attached ?? '', ...named].findLast((each) => each && languageOfPath(each) === language);
  const isOpen = closing === null && text.slice(span.end).trim() === '';
  return [
    new CodeBlock(code, span.start + (fence?.[0].length ?? 0), language, complete || !isOpen, path, complete && isOpen),
  ];
}

/** In a transcript of a terminal, only the lines after a prompt are commands. */
function commandsOnly(code: string): string {
  const prompt = /^\s*(?:[\w.@:~/()-]*\$|%|❯) /;
  const lines = code.split('\n');
  if (!lines.some((line) => prompt.test(line))) return code;
  let continued = false;
  return lines
    .map((line) => {
      const isCommand = continued || prompt.test(line);
      const kept = continued ? line : line.replace(prompt, blank);
      continued = isCommand && /(?:\\|\||&&)\s*$/.test(line);
      return isCommand ? kept : blank(line);
    })
    .join('\n');
}

function blank(text: string): string {
  return ' '.repeat(text.length);
}
