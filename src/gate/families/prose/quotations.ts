// Tells what an answer only quotes from what it says itself inside quotation marks.
import type { Document, Span } from '../../document/document.ts';

const leastWords = 3;
const mostOfAnswer = 0.7;
const opensSentence = /(?:^|\n|[.!?]["”]? )[\s*_#+-]*$/;
const programSays =
  /\b(?:prints?|logs|throws|raises|returns|outputs|displays|(?:error|warning|log) (?:says|reads)):? $/i;
const letters = (text: string) => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/**
 * The quotations that are mentions. A whole sentence, or most of the answer, is a use, unless the words are the user's
 * or a program's. Of a block quote, only its share counts.
 */
export function mentionsAmong(quotations: Span[], text: string, { complete, question, userCode }: Document): Span[] {
  const all = quotations.length > 0 ? letters(text) : 0;
  return quotations.filter(({ start, end }) => {
    const quoted = text.slice(start, end);
    const words = quoted.replace(/^\W+|\W+$/g, '');
    const [before, after] = [text.slice(Math.max(0, start - 40), start), text.slice(end, end + 8)];
    const isShort = words.split(/\s+/).length < leastWords;
    if (programSays.test(before) || (!isShort && [question, userCode].some((given) => given.includes(words))))
      return true;
    if (complete && letters(quoted) >= all * (isShort ? 1 : mostOfAnswer)) return false;
    if (quoted.startsWith('>')) return true;
    const [stops, alone] = [/[.!?].$/.test(quoted), opensSentence.test(before)];
    if (isShort) return !(alone && stops && /^(?:\s*$|\s+\P{Ll})/u.test(after));
    const endsThere = /^[*_]*[.!?\n]/.test(complete ? `${after}\n` : after);
    return !((stops && /^.\p{Lu}/u.test(quoted)) || (alone && (stops || endsThere)));
  });
}
