// Keeps a denial together with the sentence that gives the new value, since neither is a fact by itself.
import { claimsOf } from './claims.ts';

const givesValue = /^(?:now,? )?(?:it|they)(?:['’]s|s|['’]re| is| are| will be|['’]ll be)? [^?]{1,60}$/i;
const ends = /\b(?:any ?more|no longer)\b[^?]*$/i;

/** "We don't deploy on Tuesdays anymore." and "It's Thursdays from now on." become one statement. */
export function withSequels(sentences: readonly string[]): string[] {
  const joined: string[] = [];
  for (const sentence of sentences) {
    const last = joined.at(-1) ?? '';
    const follows = givesValue.test(sentence) && ends.test(last) && claimsOf(last).at(-1)?.negative;
    if (follows && claimsOf(sentence).some(({ negative, value }) => !negative && value.length > 0))
      joined.splice(-1, 1, `${last} ${sentence}`);
    else joined.push(sentence);
  }
  return joined;
}
