// Decides what a new claim means for an older one. Likeness alone never replaces anything.
import type { Claim } from './claims.ts';
import {
  atOtherTimes,
  changes,
  contrasts,
  exchange,
  lists,
  outside,
  specific,
  strongest,
  topicOf,
  type Verdict,
  weakest,
} from './comparison.ts';
import { byFrame } from './frames.ts';
import { byRelation, bySort } from './relations.ts';
import { bySubject } from './subjects.ts';
import { hedges, lightVerbs, qualifiers } from './vocabulary.ts';
import { isQuantity, says, type Word } from './words.ts';

/** `latest` says that the older claim is the last thing the user told, to which "it" can point. */
export function verdictOn(next: Claim, previous: Claim, latest: boolean): Verdict {
  if (previous.negative) return affirms(next, previous) ? 'replace' : 'coexist';
  const passive = (claim: Claim, other: Claim) =>
    claim.relation === other.relation && claim.link === 'by' && /^(?:the)?$/.test(other.link);
  const turned = (claim: Claim): Claim => ({ ...claim, subject: claim.value, value: claim.subject, link: 'by' });
  if (!next.negative && next.cue !== 'none' && passive(next, previous))
    return verdictOn(next, turned(previous), latest);
  if (!next.negative && next.cue !== 'none' && passive(previous, next))
    return verdictOn(turned(next), previous, latest);
  if (atOtherTimes(next, previous)) return 'coexist';
  const denied = byDenial(next, previous, latest);
  const denial = !next.negative && says(next.words, hedges) ? weakest(denied, 'unsure') : denied;
  if (next.negative || next.adds) return denial;
  const value = strongest([byValue(next, previous, latest), byFrame(next, previous)]);
  const doubtful = next.tentative && !previous.tentative && (next.cue === 'none' || says(next.words, hedges));
  return strongest([denial, doubtful ? weakest(value, 'unsure') : value]);
}

function affirms(next: Claim, previous: Claim): boolean {
  const denied = previous.denied.flatMap(({ words }) => words);
  return (
    !next.negative &&
    denied.length > 0 &&
    outside([...denied, ...specific(topicOf(previous))], next).length === 0 &&
    outside(specific(next.subject), previous).length === 0 &&
    (previous.relation === 'be' || next.terms.has(previous.relation))
  );
}

function byDenial(next: Claim, previous: Claim, latest: boolean): Verdict {
  const denial = next.denied.find(({ words }) => {
    const telling = specific(words).length > 0 ? specific(words) : words;
    const amounts = telling.filter((word) => word.sort);
    return outside(amounts.length > 0 && !next.negative ? amounts : telling, previous).length === 0;
  });
  if (!denial) return 'coexist';
  const roleTerms = denial.words.flatMap(({ role }) => role?.terms ?? []);
  const unshared = (words: Word[], other: Claim) =>
    outside(specific(words), other).filter(({ term }) => !roleTerms.includes(term));
  if (unshared(topicOf(next), previous).length > 0 || contrasts(next.scope, previous.scope, next, previous))
    return 'coexist';
  const light = (claim: Claim) => lightVerbs.has(claim.relation) || changes(claim);
  if (next.negative && !light(next) && !previous.terms.has(next.relation))
    return light(previous) ? 'unsure' : 'coexist';
  const denied = new Set(denial.words.map(({ term }) => term));
  const missing = unshared(topicOf(previous), next).filter(({ term }) => !denied.has(term));
  if (!next.negative && outside(next.value, previous).length === 0) return 'coexist';
  if (missing.length === 0) return 'replace';
  if (topicOf(next).length > 0)
    return missing.some(({ term }) => qualifiers.has(term)) && next.negative ? 'unsure' : 'likely';
  return denial.words.every(isQuantity) && !latest ? 'unsure' : 'possible';
}

function byValue(next: Claim, previous: Claim, latest: boolean): Verdict {
  const { lost, gained, typed } = exchange(next, previous);
  if (lost.length === 0 || gained.length === 0) return 'coexist';
  const verdict = weakest(
    bySubject(next, previous, latest),
    typed ? bySort(next, previous, lost) : byRelation(next, previous, lost, gained),
  );
  if (verdict === 'unsure' && (next.cue === 'strong' || (typed && next.cue === 'mild')) && sameFrame(next, previous))
    return 'possible';
  const slots = new Set(lost.map(({ sort }) => sort)).size;
  return typed && slots > 1 && next.cue === 'none' ? weakest(verdict, 'unsure') : verdict;
}

/** The same words around another value, however the grammar of the language was read. */
function sameFrame(next: Claim, previous: Claim): boolean {
  const { lost, gained } = exchange(next, previous);
  const frame = ({ terms }: Claim, value: Word[]) =>
    [...terms].filter((term) => !lightVerbs.has(term) && !value.some((word) => word.term === term)).sort();
  const ofItsOwn = /^(?:own|name|write)$/.test(next.relation) && previous.relation === 'us';
  const [own, other] = [frame(next, gained), frame(previous, lost)];
  return !ofItsOwn && own.length >= 2 && own.join() === other.join() && !lists(next) && !lists(previous);
}
