// Finds the directive that a new one takes back by name: "forget the rule about comments, ...".
import { anyOf } from '../gate/compile/phrase.ts';
import { termsOf } from '../memory/terms.ts';
import type { Directive } from './directives.ts';

const leadIn = anyOf("please just and so but ok okay actually now let's you_can (?:can|could)_you");
/** An order, or the user's own change of mind. "You always forget the rule" is a complaint, and takes nothing back. */
const takesBack =
  `(?:^|[.,;:!?–—-] ?)(?:${leadIn} )*${anyOf('forget scratch scrap disregard never_?mind')}` +
  String.raw`|(?<!(?:n['’]t|not|never) )\b${anyOf('take_back go(?:ing)?_back_on changed?_my_mind_(?:about|on)')}`;
const withdraws = new RegExp(
  String.raw`(?:${takesBack})(?: about)? (?:what i (?:said|told you) about |(?:the|that|my) (?:(?:rule|thing|bit) about )?|(?<=mind \w+ ))([^,.;:!]+)`,
  'i',
);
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
