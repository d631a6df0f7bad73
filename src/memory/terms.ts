// Splits text into the terms by which memories are searched and compared.
import { stemmer } from 'stemmer';
import { memoised } from './memoised.ts';

const stopWords = new Set(
  `a about after again all also am an and any are as at be because been before being but by can could d did do does
  doing for from had has have having he her here him his how i if in into is it its just ll m many me much my no not of
  on or our ours please re s she should so some t tell than that the their them then there these they this those to too
  us ve very was we were what whats when where which while who whom whose why will with would you your`.split(/\s+/),
);

const unspaced = '\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Thai}\\p{Script=Hangul}ー';
const wordPattern = new RegExp(`[${unspaced}]+|\\d+(?:\\.\\d+)+|(?:(?![${unspaced}])[\\p{L}\\p{N}\\p{M}])+`, 'gu');
const unspacedStart = new RegExp(`^[${unspaced}]`, 'u');
const stemmable = /^[a-z]{3,30}$/;
const camelBoundary = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

export const stemOf = memoised(stemmer);

/**
 * Stemmed content words in order, repeats included. An identifier gives itself and its parts, a version number stays
 * whole, and a script without spaces gives each pair of characters.
 */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const word of text.normalize('NFKC').match(wordPattern) ?? []) {
    for (const term of termsOfWord(word)) terms.push(term);
  }
  return terms;
}

const termsOfWord = memoised((word): readonly string[] => {
  if (unspacedStart.test(word)) return pairsOf(word);
  return [word, ...(camelBoundary.test(word) ? word.split(camelBoundary) : [])]
    .map((part) => part.toLowerCase())
    .filter((part) => !stopWords.has(part))
    .map((part) => (stemmable.test(part) ? stemOf(part) : part.slice(0, 64)));
});

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((next, index) => characters[index] + next);
}
