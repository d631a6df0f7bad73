// Words a new fact so that it stands alone and holds no dead value, and keeps what is still true of an old one.
import type { Claim } from './claims.ts';
import { exchange, isQuality, topicOf } from './comparison.ts';
import { genericNouns, speakers } from './vocabulary.ts';
import { isPast, isQuantity, type Span, type Word, wordsOf } from './words.ts';

/** A claim of the new statement, and the claim of an older text that it ends. */
export interface Hit {
  next: Claim;
  previous: Claim;
  olderText: string;
}

type Edit = Span & { text: string };

const opensDependent = /^(?:which|who|where|if|unless|when|while)$/;
/** Longer than this, what was read as a value is a clause, and fits in no other. */
const maxValueWords = 5;

const spanOf = (words: Word[]): Span => ({
  start: Math.min(...words.map(({ start }) => start)),
  end: Math.max(...words.map(({ end }) => end)),
});

/** Empty where the statement only denies what it ends. */
export function standingText(statement: string, claims: Claim[], hits: Hit[]): string {
  const [first] = hits;
  if (!first) return statement;
  const affirmed = claims.filter(({ negative }) => !negative);
  const dead = new Set(hits.flatMap(deadWords).map(({ term }) => term));
  const successor =
    hits.find(({ next }) => !next.negative)?.next ?? affirmed.find((claim) => succeeds(claim, first.previous));
  const wanted = claims.filter((claim) =>
    claim.negative
      ? !hits.some(({ next }) => next === claim)
      : claim === successor ||
        hits.some(({ next }) => next === claim) ||
        ![...claim.terms].some((term) => dead.has(term)),
  );
  // A clause stays with the one that cannot be read without it.
  const kept = claims.filter((claim, index) => {
    const next = claims[index + 1];
    return wanted.includes(claim) || (next && wanted.includes(next) && hangsOn(next, claim));
  });
  if (!successor && !kept.some(({ subject, value }) => subject.length > 0 && value.length > 0)) return '';
  return keeping(statement, claims, kept, (claim) => {
    const hit = hits.find(({ next }) => next === claim) ?? (claim === successor ? first : undefined);
    const cuts = hit ? claim.denied.map((denial) => ({ ...denial, text: '' })) : [];
    return (hit && leans(claim, hit.previous) && restated(statement, claim, hit)) || edited(statement, claim, cuts);
  });
}

/** The whole clauses of a statement that its new wording lacks, and that say how something else now stands. */
export function leftOut(statement: string, claims: Claim[], text: string, olderTexts: string[]): string[] {
  const worded = new Set(wordsOf(text).map(({ term }) => term));
  const older = new Set(olderTexts.flatMap(wordsOf).map(({ term }) => term));
  const stands = ({ negative, tentative, denied, subject, value, start, link, words, verb }: Claim) =>
    !negative &&
    !tentative &&
    denied.length === 0 &&
    subject.length > 0 &&
    subject.every((word) => word.start >= start) &&
    value.length > 0 &&
    (link === 'to' || !(words.some(isPast) || isQuality(value))) &&
    (verb !== undefined || words.some((word) => /^(?:is|are)$/.test(word.text))) &&
    !opensDependent.test(words[0]?.text ?? '');
  const isFresh = ({ term }: Word) => !worded.has(term) && !older.has(term);
  // "The admin panel is on port 3000" gives the old amount to another thing.
  const inherits = ({ subject, value }: Claim) =>
    subject.every((word) => isFresh(word) && !/^(?:old|previous|former)$/.test(word.text)) &&
    value.some((word) => isQuantity(word) && !worded.has(word.term));
  const isNew = (claim: Claim) =>
    inherits(claim) || (!claim.subject.some(({ term }) => worded.has(term)) && claim.value.every(isFresh));
  return claims
    .filter((claim) => stands(claim) && isNew(claim))
    .map((claim) => edited(statement, claim, []).replace(/^and /i, ''));
}

/** "..., which made it slow", "if it is down, ...". */
function hangsOn(claim: Claim, before: Claim): boolean {
  return (
    /^(?:which|who|where)$/.test(claim.words[0]?.text ?? '') || /^(?:if|unless)$/.test(before.words[0]?.text ?? '')
  );
}

export function affirmedText(statement: string, claims: Claim[]): string {
  const kept = claims.filter(({ negative }) => !negative);
  return keeping(statement, claims, kept, (claim) => edited(statement, claim, []));
}

/** What an older text still says once these claims of it have ended. Empty where that is nothing. */
export function remainder(olderText: string, claims: Claim[], hits: Hit[]): string {
  const shortened = new Map(hits.map((hit) => [hit.previous, withoutItem(hit)]));
  const dead = new Set(hits.flatMap(deadWords).map(({ term }) => term));
  const informs = ({ subject, value, terms }: Claim) =>
    value.length > 0 &&
    (subject.length > 0 || value.some(({ sort }) => sort)) &&
    ![...terms].some((term) => dead.has(term));
  const reason = (claim: Claim) => /\b(?:because|since|so)\W+$/i.test(olderText.slice(0, claim.start));
  // The question that a correction answered was never told as true.
  const told = claims.filter(({ start }) => start > olderText.search(/[?.] → /));
  const adrift = (claim: Claim) =>
    hits.some(({ previous }) => previous === claims[claims.indexOf(claim) - 1] && hangsOn(claim, previous));
  const kept = told.filter(
    (claim) =>
      shortened.get(claim) ??
      (informs(claim) &&
        !adrift(claim) &&
        !reason(claim) &&
        claim.relation !== 'change' &&
        !hits.some(({ previous }) => previous.cue === 'strong')),
  );
  return keeping(olderText, claims, kept, (claim) => shortened.get(claim) ?? edited(olderText, claim, []));
}

function deadWords({ next, previous }: Hit): Word[] {
  const words = next.negative ? next.denied.flatMap((denial) => denial.words) : exchange(next, previous).lost;
  return words.filter(({ term }) => !genericNouns.has(term));
}

/** In "we dropped Jest, it is Vitest now", the second clause gives the value that the first takes away. */
function succeeds(claim: Claim, previous: Claim): boolean {
  const { typed, gained } = exchange(claim, previous);
  const onTopic = topicOf(claim).every(({ term }) => previous.terms.has(term));
  return (
    gained.length > 0 &&
    onTopic &&
    (typed || /^(?:us|change|move)$/.test(claim.relation) || claim.relation === previous.relation)
  );
}

/** Whether it fails to name, in its own clause, what it is about. */
function leans(claim: Claim, previous: Claim): boolean {
  const own = topicOf(claim).filter(({ start }) => start >= claim.start);
  const exchanges = claim.denied.some(({ start, end }) => start === end);
  const named =
    topicOf(previous).length > 0 &&
    topicOf(previous).every(({ term }) => claim.value.some((word) => word.term === term));
  return (
    exchanges ||
    (!named && own.length === 0 && (topicOf(previous).length > 0 || claim.pointsBack || claim.relation === 'change'))
  );
}

/** The older clause with the new value in it. */
function restated(statement: string, claim: Claim, { previous, olderText }: Hit): string | undefined {
  const { lost, gained, typed } = exchange(claim, previous);
  if (
    lost.length === 0 ||
    gained.length === 0 ||
    previous.negative ||
    (previous.link === 'a' && claim.subject.length > 0)
  )
    return undefined;
  const whole = !typed || claim.value.length >= previous.value.length;
  const [from, to] = [spanOf(whole ? claim.value : gained), spanOf(whole ? previous.value : lost)];
  if (
    wordsOf(statement.slice(from.start, from.end)).length > maxValueWords ||
    opensDependent.test(previous.words[0]?.text ?? '')
  )
    return undefined;
  const unit =
    typed && gained[0]?.sort === 'number' && lost[0]?.sort !== 'number'
      ? olderText.slice(to.start, to.end).replace(/^[\d.:]+|.*/, '')
      : '';
  const cuts = previous.denied.map((denial) => ({ ...denial, text: '' }));
  return edited(olderText, previous, [{ ...to, text: statement.slice(from.start, from.end) + unit }, ...cuts]);
}

/** "Chrome, Firefox and Safari" without Safari. */
function withoutItem({ next, previous, olderText }: Hit): string {
  if (previous.value.length < 2 || next.denied.length === 0) return '';
  const list = spanOf(previous.value);
  const items = olderText.slice(list.start, list.end).split(/,? and |, /);
  const gone = next.denied
    .flatMap(({ words }) => words)
    .flatMap(({ term }) => previous.value.filter((word) => word.term === term));
  const left = items.filter((item) => !gone.some(({ start, end }) => item.includes(olderText.slice(start, end))));
  if (left.length === 0 || left.length === items.length) return '';
  return edited(olderText, previous, [{ ...list, text: left.join(', ').replace(/, (?=[^,]*$)/, ' and ') }]);
}

/** Joins the kept clauses as they were joined. One that shared its subject with a dropped clause is given it. */
function keeping(text: string, claims: Claim[], kept: Claim[], word: (claim: Claim) => string): string {
  const parts = kept.map((claim, index) => {
    const before = claims[claims.indexOf(claim) - 1];
    const [worded, subject] = [word(claim), claim.subject.length > 0 ? spanOf(claim.subject) : claim];
    const orphaned =
      subject.start < claim.start &&
      !speakers.has(claim.words[0]?.text ?? '') &&
      before &&
      !kept.includes(before) &&
      text.startsWith(worded, claim.start);
    const clause = orphaned
      ? `${text.slice(subject.start, subject.end)} ${worded.replace(/^(?:it|they)\b ?/i, '').replace(/^'s/, 'is')}`
      : worded;
    return index > 0 && before ? text.slice(before.end, claim.start) + clause : clause.replace(/^and /i, '');
  });
  return kept.length === 0 ? '' : (parts.join('') + (/[.。]$/.exec(text)?.[0] ?? '')).trim();
}

function edited(text: string, { start, end }: Span, edits: Edit[]): string {
  let [result, at] = ['', start];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < at) continue;
    const before = text.slice(at, edit.start);
    result += (edit.text ? before : before.trimEnd()) + edit.text;
    at = edit.end;
  }
  const whole = result + text.slice(at, Math.max(at, end));
  return whole.split('(').length > whole.split(')').length ? `${whole})` : whole;
}
