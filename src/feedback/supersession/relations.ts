// Decides whether two claims give values of one relation, with room for only one of them.
import type { Claim } from './claims.ts';
import { changes, isQuality, lists, topicOf, type Verdict } from './comparison.ts';
import {
  agentVerbs,
  attributeNouns,
  copulas,
  determiners,
  lightVerbs,
  means,
  namingVerbs,
  placeNouns,
  places,
  pointingVerbs,
  prepositions,
  qualities,
  scopes,
  servingVerbs,
} from './vocabulary.ts';
import { isPast, isQuantity, says, type Word } from './words.ts';

/** Two values of one sort: whether they are values of one relation. */
export function bySort(next: Claim, previous: Claim, lost: Word[]): Verdict {
  const [cued, tool] = [next.cue !== 'none', lost.some(({ role }) => role)];
  const light = (claim: Claim) => lightVerbs.has(claim.relation) || changes(claim);
  const counted = lost.every((word) => isQuantity(word) && previous.value[0] === word);
  const listed = (claim: Claim) => lists(claim) && (claim.value[0]?.sort !== undefined || !tool);
  if ([next, previous].some(listed) && !counted) {
    return next.cue === 'strong' ? 'likely' : cued ? 'unsure' : 'coexist';
  }
  if (sameRelation(next, previous) || (light(next) && light(previous))) {
    const bounds = [next, previous].some(({ link }) => /^(?:from|until|before)$/.test(link));
    if (bounds && next.link !== previous.link && !changes(next)) return 'coexist';
    if (tool && !cued && next.relation === 'run' && next.link === '') return 'unsure';
    const open =
      !tool && !lost.every(isQuantity) && !prepositions.has(next.link) && /^(?:us|have|need)$/.test(next.relation);
    return !cued && open && next.scope.length === 0 ? 'unsure' : 'replace';
  }
  const byRole = [next, previous].every(
    (claim) => light(claim) || lost.some(({ role }) => role?.terms.includes(claim.relation)),
  );
  if (byRole) return 'replace';
  if (light(next) || light(previous)) return cued ? 'likely' : 'unsure';
  return cued ? (tool ? 'possible' : 'unsure') : 'coexist';
}

/** Values of no known sort: whether the relation is one, and has room for one value only. */
export function byRelation(next: Claim, previous: Claim, lost: Word[], gained: Word[]): Verdict {
  const [cued, strong] = [next.cue !== 'none', next.cue === 'strong'];
  // "The HTTP client" names the role of one of the two values.
  const namesRole = ({ subject }: Claim) =>
    subject.length > 1 &&
    [...lost, ...gained].some(({ role }) => subject.slice(-2).every(({ term }) => role?.terms.includes(term)));
  const attribute =
    [next, previous].every(namesAttribute) ||
    ([next, previous].every(namesRole) &&
      !says([...lost, ...gained], qualities) &&
      ![...lost, ...gained].some(isPast) &&
      [next, previous].every(({ link }) => link === ''));
  const measured = (words: Word[]) => words.some((word) => isQuantity(word) || word.sort === 'weekday');
  const opens = (words: Word[]) => measured(words.slice(0, 1));
  if ((opens(lost) || opens(gained)) && !attribute) {
    if (!measured(lost) || !measured(gained)) return 'coexist';
    const timed = [lost, gained].every((words) => words.some(({ sort }) => /weekday|frequency|date/.test(sort ?? '')));
    return timed && cued ? 'possible' : 'coexist';
  }
  const quality = (words: Word[], { relation, link }: Claim) => relation === 'be' && link === '' && isQuality(words);
  if (!attribute && (quality(lost, previous) || quality(gained, next)))
    return cued && quality(lost, previous) && quality(gained, next) ? 'unsure' : 'coexist';
  const person = agentVerbs.has(next.subject.at(-1)?.term ?? '');
  if (person && says(gained, qualities)) return 'coexist';
  const otherRoles = lost.some(({ role }) => role) && gained.some(({ role }) => role);
  if (lists(next) || lists(previous) || previous.relation === 'have') {
    return cued && next.relation === previous.relation
      ? strong || next.link === 'by'
        ? 'possible'
        : 'unsure'
      : 'coexist';
  }

  if (changes(next) && !attribute && changesAnotherAspect(next, previous)) return 'coexist';
  const language = (words: Word[]) => words.some(({ role }) => role?.terms.includes('write'));
  if (
    changes(next) &&
    (otherRoles ? !attribute && previous.scope.length === 0 : language(lost) && next.relation === 'move')
  )
    return 'unsure';
  const kindOf = ({ link }: Claim) =>
    places.has(link) && link !== 'from' ? 'place' : means.has(link) ? 'means' : link === 'the' ? '' : link;
  if (
    sameRelation(next, previous) &&
    (kindOf(next) === kindOf(previous) ||
      next.relation !== previous.relation ||
      next.relation === 'own' ||
      (attribute && cued) ||
      (strong && next.link === 'to'))
  ) {
    if (otherRoles && !cued && !attribute && prepositions.has(next.link)) return 'unsure';
    // In "clients sign in to billing with OAuth", the last phrase may be the value and the first its topic.
    const endsAlike = next.link === 'to' && next.words.some(({ text }) => means.has(text)) && next.scope.length > 0;
    if (!cued && (endsAlike || mayHaveMany(next) || isWhereabouts(next, previous))) return 'unsure';
    if (next.link === 'a') {
      if (attribute) return 'likely';
      return cued || lost.length < previous.value.length ? 'unsure' : 'coexist';
    }
    if (next.relation === 'us' && next.scope.length > 0 && !prepositions.has(next.link))
      return otherRoles && !cued ? 'unsure' : 'replace';
    if ((scopes.has(next.link) && next.link !== 'as') || (next.relation === 'us' && prepositions.has(next.link)))
      return next.relation === 'us' ? 'coexist' : 'unsure';
    if (next.relation === 'be' && next.link !== previous.link && prepositions.has(next.link) && !cued) return 'unsure';
    if (/^(?:be|own)$/.test(next.relation) || prepositions.has(next.link) || namingVerbs.has(next.relation)) {
      return Math.max(lost.length, gained.length) > 5 && !cued ? 'unsure' : 'replace';
    }
    if (strong) return otherRoles ? 'unsure' : 'likely';
    if (/^(?:us|need)$/.test(next.relation)) return cued && !otherRoles ? 'unsure' : 'coexist';
    return cued ? 'possible' : 'unsure';
  }
  const light = (claim: Claim) => lightVerbs.has(claim.relation);
  if (!cued && changes(previous) && (light(next) || prepositions.has(next.link)) && next.link !== 'a')
    return next.relation === 'be' || attribute ? 'possible' : 'unsure';
  if (!cued)
    return light(next) && light(previous) && kindOf(next) === 'place' && kindOf(previous) === 'place'
      ? 'unsure'
      : 'coexist';
  if (changes(next)) {
    if (previous.link === 'a' && previous.relation === 'be') return 'unsure';
    const fits = next.relation === 'change' || kindOf(previous) === 'place' || light(previous);
    if (previous.relation === 'own')
      return next.value.some(({ term }) => previous.terms.has(term)) ? 'likely' : 'unsure';
    return !fits ? 'unsure' : light(previous) ? 'likely' : 'possible';
  }
  if (changes(previous) && (next.link === 'a' || (measured(lost) && !gained.some(({ sort }) => sort))))
    return 'coexist';
  if (changes(previous)) return light(next) || prepositions.has(next.link) ? 'possible' : 'unsure';
  if (!light(next) && !light(previous))
    return kindOf(next) === kindOf(previous) && prepositions.has(next.link) ? 'unsure' : 'coexist';
  const tooled = (claim: Claim) => kindOf(claim) === 'means' || claim.relation === 'us';
  const alike = kindOf(next) === kindOf(previous) ? prepositions.has(next.link) : tooled(next) && tooled(previous);
  return alike || (next.pointsBack && next.relation === 'be') ? 'possible' : attribute ? 'likely' : 'unsure';
}

/** "The log format", "the format of the log". */
function namesAttribute({ subject, scope, words }: Claim): boolean {
  const heads = subject.slice(0, 1).filter((word) => words[words.indexOf(word) + 1]?.text === 'of');
  return [...heads, subject.at(-1), scope.at(-1)].some((word) => attributeNouns.has(word?.term ?? ''));
}

/** An active verb with a preposition: "the shop ships to Canada". */
function mayHaveMany({ subject, relation, link, words, verb }: Claim): boolean {
  const active =
    verb !== undefined && !says(words, copulas) && subject.length > 0 && subject.every(({ end }) => end <= verb.start);
  return (
    active &&
    /^(?:to|with|on)$/.test(link) &&
    !lightVerbs.has(relation) &&
    !pointingVerbs.has(relation) &&
    relation !== 'own'
  );
}

/** "Ada is in Berlin" and "Ada is in the design guild" are places of two kinds. */
function isWhereabouts(...claims: Claim[]): boolean {
  const bare = claims.every(
    ({ relation, link, subject, words, value }) =>
      relation === 'be' && places.has(link) && subject.length === 1 && subject[0] === words[0] && !value[0]?.sort,
  );
  const definite = claims.filter(({ words }) => says(words, determiners));
  return bare && definite.length === 1;
}

/** A move to another place leaves a thing's tools as they were, and a change of one tool leaves its place and the others. */
function changesAnotherAspect(next: Claim, previous: Claim): boolean {
  if (changes(previous) || /^(?:own|name)$/.test(previous.relation)) return false;
  const namesPlace = ({ value }: Claim) =>
    placeNouns.has(value.at(-1)?.term ?? '') || /^(?:path|region)$/.test(value[0]?.sort ?? '');
  const acts =
    previous.link === '' &&
    previous.subject.length > 0 &&
    !lightVerbs.has(previous.relation) &&
    !namingVerbs.has(previous.relation) &&
    previous.relation !== 'need';
  if (acts || (previous.link === 'behind' && says(previous.words, determiners))) return true;
  const measures = previous.value.some(isQuantity) && ![...previous.value, ...next.value].some(({ role }) => role);
  if (measures && !next.value.some(({ sort }) => sort)) return true;
  const located = places.has(previous.link) && previous.relation !== 'write';
  if (namesPlace(next)) return !located && !namesPlace(previous) && previous.relation !== 'be';
  if (located)
    return (
      previous.link === 'in' &&
      namesPlace(previous) &&
      next.words.some(({ text }) => /^(?:switched|upgraded)$/.test(text))
    );
  const [before, after] = [previous, next].map(({ value }) => value.find(({ role }) => role)?.role);
  if (!before || !after) return false;
  const upgraded = next.value.some(isQuantity);
  return upgraded && !before.terms.some((term) => after.terms.includes(term));
}

/** "Logs are retained for" and "log retention is" are one relation. */
function sameRelation(next: Claim, previous: Claim): boolean {
  const names = (claim: Claim, { relation }: Claim) => topicOf(claim).some(({ term }) => term === relation);
  const inCharge = (one: Claim, other: Claim) =>
    one.relation === 'own' &&
    (other.link === 'by' || agentVerbs.has(other.relation)) &&
    next.cue !== 'none' &&
    [agentVerbs, servingVerbs].some((verbs) => verbs.has(other.relation));
  return (
    next.relation === previous.relation ||
    inCharge(next, previous) ||
    inCharge(previous, next) ||
    names(next, previous) ||
    names(previous, next)
  );
}
