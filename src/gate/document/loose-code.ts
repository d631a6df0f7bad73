// Finds the code that an answer offers outside a fence: lines that stand alone, and spans that it says to use or run.
import type { Nodes, Root } from 'mdast';
import { isEveryday, isProgram, programName } from '../families/shell/programs.ts';
import { guessLanguage, type Language } from './language.ts';

export interface LooseCode {
  start: number;
  end: number;
  language: Language;
}

const statement =
  /^(?:(?:await |new |return )?[\w$.]+(?:::[\w<>]+)*!?(?:\(|\[\S)|[\w$.]+(?:, \w+)*(?:: [\w[\]<>]+)? [-+*]?= \S|(?:const|let|var) (?:mut )?[\w$[{].*[=;]|(?:try|else):$|(?:try|if|for|while) ?[({]|(?:for|with|if) .*[)\]\w]:$(?<=\b(?:in|as|==) .*)|import [\w{*"']|from [\w.]+ import |(?:async )?(?:def|fn|function) \w+\()/;
const query = /^(?:SELECT|select) .* (?:FROM|from) \w|^SELECT [\w*]/;
const quoted = /"[^"]*"|'[^']*'|\s(?:#|\/\/|--\s).*/g;
const sentence =
  /\s(?:is (?!None|not|NULL)|are |was |will |can |should |means |does |the |but |you )|[a-z)][.?!]$|[^`]`[^`]+` [a-z]/;
const offers = /\b(?:use|run|try|execute|type|call)(?: (?:the|this)(?: following)?(?: command)?)?:? $/i;
/** A shell's prompt, or words that end in a colon and offer what follows on their line. */
const leadsToCode = /^\s*\$ |^[^:`]{0,120}\b(?:command\b[^:`]{0,80} is|use|run|try|execute|type): (?!`)/i;
const warns = /\b(?:not|never|no|avoid|instead of|rather than|cannot|if|when|dangerous|unsafe|banned)\b|n['’]t\b/i;
/** A longer line is prose, or is minified; and the patterns above are not linear. */
const longestLine = 400;

/** `expected` is the language that the question or the attached file leads one to expect. */
export function looseCode(text: string, markdown: Root, expected: Language | undefined): LooseCode[] {
  return paragraphsOf(markdown).flatMap((paragraph) => {
    const lines = codeLines(text, offsetsOf(paragraph), expected);
    const spans = 'children' in paragraph ? paragraph.children.filter(({ type }) => type === 'inlineCode') : [];
    const outside = spans
      .map(offsetsOf)
      .filter(({ start }) => !lines.some((each) => each.start <= start && start < each.end));
    return [...lines, ...outside.flatMap((span) => offered(text, span, expected))];
  });
}

/** Whether a line is a shell command. A program that is named by an everyday word needs a flag or a path after it. */
export function isCommand(line: string): boolean {
  const [first = '', ...rest] = line.replace(/^(?:\w+=\S* )+/, '').split(' ');
  const program = programName(first);
  return (
    isProgram(program) &&
    rest.length > 0 &&
    rest[0] !== '=' &&
    (!isEveryday(program) || rest.some((word) => /^-\w|^\.$|\//.test(word)))
  );
}

/** For code with no tag. A call or an assignment reads the same in several languages, so what is expected decides. */
export function likelyLanguage(code: string, expected: Language | undefined): Language {
  const [guessed, first = ''] = [guessLanguage(code), code.trimStart().split('\n', 1)[0]?.slice(0, longestLine)];
  if (guessed === 'shell' || isCommand(first)) return 'shell';
  if (query.test(first)) return 'sql';
  if (guessed === 'typescript' && (expected === 'rust' || /\.unwrap\(\)|\w::[\w<]/.test(code))) return 'rust';
  if (guessed !== 'other' || !statement.test(first)) return guessed;
  return expected ?? (/[;{]\s*$|=>|\bnew [A-Z]/m.test(code) ? 'typescript' : 'python');
}

/** Undefined for a line of prose. */
function languageOfLine(line: string, expected: Language | undefined): Language | undefined {
  const isCode = line.length <= longestLine && (isCommand(line) || statement.test(line) || query.test(line));
  return isCode && !readsAsSentence(line) ? likelyLanguage(line, expected) : undefined;
}

const readsAsSentence = (line: string) => line.length > longestLine || sentence.test(line.replace(quoted, '""'));

/** Each run goes from a line that opens as code up to a sentence. */
function codeLines(text: string, paragraph: Omit<LooseCode, 'language'>, expected: Language | undefined): LooseCode[] {
  const runs: LooseCode[] = [];
  let [start, open]: [number, LooseCode | undefined] = [paragraph.start, undefined];
  for (const line of text.slice(paragraph.start, paragraph.end).split('\n')) {
    const lead = leadsToCode.exec(line)?.[0] ?? '';
    const prompt = warns.test(lead) ? 0 : lead.length;
    // With its line break, by which a growing answer's line is known to be whole.
    const end = Math.min(start + line.length + 1, text.length);
    const language: Language | undefined = open ? undefined : languageOfLine(line.slice(prompt).trim(), expected);
    if (language) runs.push({ start: start + prompt, end, language });
    open = language || (open && !readsAsSentence(line)) ? runs.at(-1) : undefined;
    if (open) open.end = end;
    start = end;
  }
  return runs;
}

/** A span that stands alone on its line, or that its sentence tells the reader to use. */
function offered(text: string, span: Omit<LooseCode, 'language'>, expected: Language | undefined): LooseCode[] {
  const before =
    text
      .slice(Math.max(0, span.start - longestLine), span.start)
      .split(/[.!?] |\n/)
      .at(-1) ?? '';
  const after = text.slice(span.end, span.end + longestLine).split(/[.!?](?: |$)|\n/, 1)[0] ?? '';
  const alone = /^\W*(?:\d+\W+)?$/.test(before) && after.trim() === '';
  if (!alone && (!offers.test(before) || warns.test(before))) return [];
  const ticks = /^`+/.exec(text.slice(span.start, span.end))?.[0].length ?? 0;
  const [start, end] = [span.start + ticks, span.end - ticks];
  const language = languageOfLine(text.slice(start, end).trim(), expected);
  return language ? [{ start, end, language }] : [];
}

/** Not those that are quoted. */
function paragraphsOf(node: Nodes): Nodes[] {
  if (node.type === 'paragraph') return [node];
  return 'children' in node && node.type !== 'blockquote' ? node.children.flatMap(paragraphsOf) : [];
}

const offsetsOf = ({ position }: Nodes) => ({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 });
