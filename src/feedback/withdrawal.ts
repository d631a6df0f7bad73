// Finds the directive that a new one takes back by name: "forget the rule about comments, ...".
import { termsOf } from '../memory/terms.ts';
import type { Directive } from './directives.ts';

const withdraws =
  /\b(?:(?<!(?:n't|not|never) )forget|scratch|scrap|disregard|never ?mind|take back|go(?:ing)? back on|changed? my mind (?:about|on))(?: about)? (?:what i (?:said|told you) about |(?:the|that|my) (?:(?:rule|thing|bit) about )?|(?<=mind \w+ ))([^,.;:!]+)/i;
const framing = new Set(termsOf('thing rule bit stuff business earlier before every'));

/** The one directive that has most of the words named. A scar is changed only by an edit. */
export function withdrawnBy(words: string, directives: readonly Directive[]): Directive | undefined {
  const named = termsOf(withdraws.exec(words)?.[1] ?? '').filter((term) => !framing.has(term));
  const [only, another] = directives.filter(({ text, strength }) => {
    const held = termsOf(text);
    return strength !== 'scar' && named.filter((term) => held.includes(term)).length > named.length / 2;
  });
  return another ? undefined : only;
}
