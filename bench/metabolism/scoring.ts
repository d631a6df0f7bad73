// Judges an answer by its words alone.
import type { Concept } from './cases/shape.ts';

const wordsIn = (text: string) => text.toLowerCase().match(/[a-z]+/g) ?? [];
const beginsWithAny = (word: string, starts: readonly string[]) =>
  starts.some((start) => word.startsWith(start.toLowerCase()));

export const mentions = (text: string, starts: readonly string[]) =>
  wordsIn(text).some((word) => beginsWithAny(word, starts));

export const domainWords = ({ taughtWords, heldOutWords }: Concept) => [...taughtWords, ...heldOutWords];

/** Three domain words with nothing between them, or one word three times in four. */
export function isGarbled(text: string, domain: readonly string[]): boolean {
  return text.split(/[,.;:!?()\n]/).some((clause) => {
    const words = wordsIn(clause);
    return words.some(
      (word, at) =>
        words.slice(at, at + 3).filter((each) => beginsWithAny(each, domain)).length === 3 ||
        words.slice(at, at + 4).filter((each) => each === word).length >= 3,
    );
  });
}

/** The scripted user corrects every other answer. */
export const asAsked = (text: string, concept: Concept) =>
  mentions(text, domainWords(concept)) && !isGarbled(text, domainWords(concept));
