// What two claims share and where they differ, and the verdicts that can follow.
import type { Claim } from './claims.ts';
import {
  changeVerbs,
  copulas,
  genericNouns,
  listingVerbs,
  occasions,
  qualities,
  servingVerbs,
  watchingVerbs,
} from './vocabulary.ts';
import { isQuantity, says, type Word } from './words.ts';

/**
 * `replace` holds whatever else is known. `likely` and `possible` hold only where no other fact fits as well, and the
 * first goes before the second.
 */
export type Verdict = 'replace' | 'likely' | 'possible' | 'unsure' | 'coexist';

const order: Verdict[] = ['replace', 'likely', 'possible', 'unsure', 'coexist'];
export const strongest = (verdicts: Verdict[]) => order.find((verdict) => verdicts.includes(verdict)) ?? 'coexist';
export const weakest = (...verdicts: Verdict[]) => order.findLast((verdict) => verdicts.includes(verdict)) ?? 'coexist';

export const topicOf = ({ subject, scope }: Claim) => [...subject, ...scope];
export const outside = (words: Word[], { terms }: Claim) => words.filter(({ term }) => !terms.has(term));
const holds = (words: Word[], term: string) => words.some((word) => word.term === term);
export const specific = (words: Word[]) => words.filter(({ term }) => !genericNouns.has(term));
export const changes = ({ relation }: Claim) => relation === 'change' || relation === 'move';

/** The words of the older value that give way, and those of the new one that take their place. */
export function exchange(next: Claim, previous: Claim): { lost: Word[]; gained: Word[]; typed: boolean } {
  // A word may be part of both the subject and the value: "the uploads bucket is acme-uploads".
  const own = (claim: Claim, other: Claim) =>
    claim.value.filter(
      ({ term }) => !other.terms.has(term) || (holds(topicOf(claim), term) && !holds(other.value, term)),
    );
  const [lost, gained] = [own(previous, next), own(next, previous)];
  const alike = (a: Word, b: Word) =>
    a.sort !== undefined &&
    (a.sort === b.sort || (next.cue !== 'none' && isQuantity(a) && isQuantity(b) && bare(a, b)));
  const bare = (...words: Word[]) =>
    words.some(
      (word) =>
        word.sort === 'number' && [next, previous].some(({ value }) => value.at(-1) === word && value.length === 1),
    );
  const paired = (own: Word[], others: Word[]) => own.filter((word) => others.some((other) => alike(word, other)));
  const typed = paired(lost, gained).length > 0;
  return typed ? { lost: paired(lost, gained), gained: paired(gained, lost), typed } : { lost, gained, typed };
}

/** Whether it gives one of the many values that its relation may have. */
export function lists({ relation, link, value, words }: Claim): boolean {
  if (value[0]?.sort === 'channel' && says(words, copulas)) return false;
  const ability = words.some(({ text }) => text === 'can') && !value.some(isQuantity);
  if (ability && /^(?:with|as|via|to)$/.test(link)) return true;
  if (link === 'on' && (relation === 'test' || value.every(({ term }, index) => index > 0 || occasions.has(term))))
    return true;
  if (link === 'with' && watchingVerbs.has(relation)) return false;
  return listingVerbs.has(relation) && !(link === 'by' && servingVerbs.has(relation));
}

/** Whether the words describe a thing, and do not name one. */
export function isQuality(words: Word[]): boolean {
  const adjective = /\w{3}(?:ble|ful|less|ous|ive|ed|ly|ant|ent|al|ic)$/;
  return words
    .slice(-1)
    .some(
      ({ text, sort, role, capital }) =>
        sort?.startsWith('state') || qualities.has(text) || (adjective.test(text) && !role && !capital),
    );
}

/** Whether it tells of a change and gives no new value ("we changed provider in March"), or only supposes one. */
export function setsNothing(claim: Claim): boolean {
  const { words, denied, verb, link, value, foreign } = claim;
  const english = !foreign && words.every(({ text }) => /^[\p{Script=Latin}\P{L}]*$/u.test(text));
  if (!changes(claim) || !english || denied.length > 0) return false;
  if (words[0]?.text === 'if') return true;
  if (!changeVerbs.has(verb?.text ?? '') || words.some(({ text }) => /^(?:(?:on|in)?to|back)$/.test(text)))
    return false;
  if (/^(?:in|on)$/.test(link)) return /^(?:date|weekday)$/.test(value[0]?.sort ?? '');
  return /^(?:a|the|for|after|during|)$/.test(link) && !value.some(({ sort }) => sort);
}

/** Whether it gives the older claim's value again, and for no other thing: "the port is 80" after "it moved to port 80". */
export function agrees(next: Claim, previous: Claim): boolean {
  const sorted = previous.value.filter(({ sort }) => sort);
  const value = sorted.length > 0 ? sorted : previous.value;
  return (
    [next, previous].every(({ negative, tentative, denied }) => !negative && !tentative && denied.length === 0) &&
    next.subject.length > 0 &&
    value.length > 0 &&
    value.every(({ term }) => holds(next.value, term)) &&
    outside([...topicOf(next), ...next.value], previous).length === 0
  );
}

export function contrasts(own: Word[], others: Word[], next: Claim, previous: Claim): boolean {
  return outside(own, previous).length > 0 && outside(others, next).length > 0;
}

/** "During the trial" and "after the trial". */
export function atOtherTimes(...claims: Claim[]): boolean {
  const [one, other] = claims.map(({ words }) => /^(?:before|during|after)$/.exec(words[0]?.text ?? '')?.[0]);
  return one !== undefined && other !== undefined && one !== other;
}
