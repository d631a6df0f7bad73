// Finds the code that an answer shows as what not to do. Showing a mistake is not making it.
import { type CodeBlock, type Document, leadIn, type Span } from './document.ts';

const badLabel = `(?:❌|🚫|(?:bad|wrong|incorrect|avoid(?: this)?|don'?t(?: do this)?|do not do this|anti-?pattern|not this)\\b)`;
const labelEnd = '(?: (?:example|code|way|approach|practice|version))?(?: \\([^)]*\\))?';
const badLeadIn = new RegExp(
  `^[\\s#*_>-]*(?:❌|🚫|${badLabel}${labelEnd}[\\s:*_]*$)` +
    `|\\b(?:instead of(?: this| writing| doing)?|(?:don'?t|do not|never|avoid) (?:do|writ|us)\\w* (?:it like |something like |code like )?this|what not to do|bad example)\\W*$`,
  'iu',
);
const comment = '(?://|#|/\\*|<!--|--)\\s*';
const badComment = new RegExp(`${comment}(?:❌|🚫|${badLabel}${labelEnd}\\s*(?:[:!(-]|\\*/|-->|$))`, 'iu');
const goodComment = new RegExp(
  `${comment}(?:✅|(?:good|right|correct|better|after|instead|do this|prefer|fixed|use)\\b)`,
  'iu',
);
/** "Before" marks a bad example only as a bare label, with an "After" to follow. */
const beforeLabel = /^\W*before\W*$/i;
const afterLabel = /^\W*after\W*$/im;
const asksAboutFault =
  /^\s*(?:why|what|explain|how)\b.*\b(?:bad|wrong|avoid\w*|problem\w*|difference|differ|harmful|dangerous|unsafe|discouraged|banned|not use|never)\b/i;
const asksForCode = /\b(?:rewrite|write|fix|refactor|replace|remove|get rid)\b/i;

export function badExamples(document: Document): Span[] {
  if (document.kind === 'file') return [];
  const { text, complete } = document;
  const labelsBad = (line: string, offset: number) =>
    beforeLabel.test(line) && (!complete || afterLabel.test(text.slice(offset)));
  const fenced = document.blocks.map((block) => ({ block, top: text.lastIndexOf('\n', block.start - 2) + 1 }));
  const loose = document.loose?.().map((block) => ({ block, top: block.start })) ?? [];
  return [...fenced, ...loose].flatMap(({ block, top }) => {
    const lead = leadIn(text, top);
    return badLeadIn.test(lead) || labelsBad(lead, block.end) ? [block] : markedLines(block, labelsBad);
  });
}

/** Whether the question asks what is wrong with the very thing that a check bans, so that the answer has to show it. */
export function discusses(question: string, keywords: readonly string[]): boolean {
  const opening = question.slice(0, 500);
  return asksAboutFault.test(opening) && !asksForCode.test(opening) && mentions(opening, keywords);
}

export function mentions(text: string, keywords: readonly string[]): boolean {
  return keywords.some((word) =>
    new RegExp(`(?<![\\w-])${word.replace(/[^\w\s]/g, '\\$&')}(?:e?s)?(?![\\w-])`, 'i').test(text),
  );
}

/** A comment on a line of code marks that line; one on its own line marks all up to the next good example. */
function markedLines(block: CodeBlock, labelsBad: (line: string, offset: number) => boolean): Span[] {
  const spans: Span[] = [];
  let [offset, marking] = [block.start, false];
  for (const line of block.code.split('\n')) {
    const mark = badComment.exec(line);
    if (goodComment.test(line)) marking = false;
    else if (labelsBad(line, offset) || (mark && line.slice(0, mark.index).trim() === '')) marking = true;
    if (marking || mark) spans.push({ start: offset, end: offset + line.length + 1 });
    offset += line.length + 1;
  }
  return spans;
}
