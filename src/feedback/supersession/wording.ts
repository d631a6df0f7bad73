// Words a new fact so that it stands alone and holds no dead value, and keeps what is still true of an old one.
import type { Claim } from './claims.ts';
import { exchange, isQuality, topicOf } from './comparison.ts';
import { determiners, genericNouns, speakers } from './vocabulary.ts';
import { isPast, isQuantity, type Span, type Word, wordsOf } from './words.ts';

/** A claim of the new statement, and the claim of an older text that it ends. */
export interface Hit {
  next: Claim;
  previous: Claim;
  olderText: string;
}

type Edit = Span & { text: string };

const opensDependent = /^(?:which|who|where|if|unless|when|while)$/;
const conjunction = /(?<=^|[.,;:] |\bbut )(?:since|because|(?:al)?though|as of|due to|thanks to) $/i;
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
    const reworded =
      hit && (leans(claim, hit.previous) || saysMore(claim, hit.previous)) && restated(statement, claim, hit);
    if (!reworded) return edited(statement, claim, cuts);
    return claim === kept[0] ? reworded : reworded.replace(/^(?:The|An?|Our|We)\b/, (word) => word.toLowerCase());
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

/**
 * What an older text still says once these claims of it have ended. Empty where that is nothing. `all` are the hits of
 * the statement on every fact: a move is worded after the first, and the others take its new value here.
 */
export function remainder(olderText: string, claims: Claim[], hits: Hit[], statement: string, all: Hit[]): string {
  const movedAlong = (hit: Hit) =>
    all.find(({ next }) => next === hit.next) !== hit && hit.next.denied.length > 0 && topicOf(hit.next).length === 0;
  const shortened = new Map(
    hits.map((hit) => [
      hit.previous,
      withoutItem(hit) || (movedAlong(hit) && restated(statement, hit.next, hit)) || '',
    ]),
  );
  const dead = new Set(hits.flatMap(deadWords).map(({ term }) => term));
  const informs = (claim: Claim) => standsAlone(claim) && ![...claim.terms].some((term) => dead.has(term));
  // "..., and Ines writes it" is given what "it" stood for.
  const [first] = claims;
  const topic = first?.subject.length ? olderText.slice(first.start, spanOf(first.subject).end) : 'it';
  const worded = (claim: Claim) =>
    edited(olderText, claim, []).replace(/(?<= )(?:it|them)$/, (it) =>
      claim.value.length === 0 && claim === claims[1]
        ? topic.replace(/^(?:The|Our)\b/, (word) => word.toLowerCase())
        : it,
    );
  const reason = (claim: Claim) => /\b(?:because|since|so)\W+$/i.test(olderText.slice(0, claim.start));
  // The question that a correction answered was never told as true.
  const told = claims.filter(({ start }) => start > olderText.search(/[?.] → /));
  const adrift = (claim: Claim) =>
    hits.some(({ previous }) => previous === claims[claims.indexOf(claim) - 1] && describesValue(claim, previous));
  const introduces = ({ value }: Claim) => hits.some(({ previous }) => previous.subject === value);
  const kept = told.filter(
    (claim) =>
      shortened.get(claim) ??
      (informs(claim) &&
        !adrift(claim) &&
        !introduces(claim) &&
        !reason(claim) &&
        claim.relation !== 'change' &&
        !hits.some(({ previous }) => previous.cue === 'strong')),
  );
  return keeping(olderText, claims, kept, (claim) => shortened.get(claim) ?? worded(claim));
}

const opener = ({ words }: Claim) => words.find(({ text }) => text !== 'and')?.text ?? '';

/** Whether it speaks of the value that has ended: "..., which is slow", "the printer is Inkwell, and they need notice". */
function describesValue(claim: Claim, previous: Claim): boolean {
  if (claim.subject !== previous.subject) return hangsOn(claim, previous);
  const plural = /[^s]s$/.test(previous.subject.at(-1)?.text ?? '');
  const named = previous.link === 'by' || previous.value.some(({ capital }) => capital);
  return /^(?:they|s?he)$/.test(opener(claim)) && !plural && named;
}

function standsAlone(claim: Claim): boolean {
  const { subject, value, words, negative, denied, verb, start } = claim;
  const ours = speakers.has(opener(claim)) && verb !== undefined;
  if (negative) return denied.length > 0 && (ours || subject.length > 0);
  if (value.length > 0) return ours || subject.length > 0 || value.some(({ sort }) => sort);
  return verb !== undefined && (subject[0]?.start ?? -1) >= start && /^(?:it|them)$/.test(words.at(-1)?.text ?? '');
}

/** In "3 classes a week, and guests only one", the amount after "and" is no part of the change unless its words are used. */
function mainExchange(claim: Claim, previous: Claim): ReturnType<typeof exchange> {
  const whole = exchange(claim, previous);
  const joint = previous.words.findIndex(
    ({ text }, index) => text === 'and' && previous.words[index - 1]?.text === ',',
  );
  const tail = joint < 0 ? [] : previous.words.slice(joint);
  const lost = whole.lost.filter((word) => !tail.includes(word));
  const apart = whole.typed && whole.gained.length === 1 && !tail.some(({ term }) => claim.terms.has(term));
  return apart && lost.length > 0 ? { ...whole, lost } : whole;
}

/** Whether the older clause has a detail beside its changed value that the new one lacks: "on Tuesdays at 7pm". */
function saysMore(claim: Claim, previous: Claim): boolean {
  const { lost, gained, typed } = mainExchange(claim, previous);
  const [value] = lost;
  if (!typed || !value || lost.length + gained.length > 2) return false;
  if (claim.value.some((word) => word.sort && word !== gained[0] && !previous.terms.has(word.term))) return false;
  const later = previous.words.slice(previous.words.indexOf(value) + 1);
  const joint = later.findIndex(({ text }) => text === ',' || text === 'and');
  // "10 MB, or about 40 photos" gives the old value again.
  if (/^(?:or|about|roughly|around|up|down|that|i\.e|which)$/.test(later[joint + 1]?.text ?? '')) return false;
  const timed = (word: Word) => [word, value].every(({ sort }) => /^(?:weekday|clock)$/.test(sort ?? ''));
  const details = [
    ...(joint < 0 ? [] : later.slice(joint)),
    ...previous.value.filter((word) => word !== value && timed(word)),
  ];
  return (
    details.filter(({ term }) => term && !claim.terms.has(term)).length > (details.some(({ sort }) => sort) ? 0 : 1)
  );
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
  const { lost, gained, typed } = mainExchange(claim, previous);
  if (
    lost.length === 0 ||
    gained.length === 0 ||
    previous.negative ||
    (previous.link === 'a' && claim.subject.length > 0 && !saysMore(claim, previous))
  )
    return undefined;
  const whole = !typed || (claim.value.length >= previous.value.length && !saysMore(claim, previous));
  const [from, to] = [spanOf(whole ? claim.value : gained), spanOf(whole ? withoutCustom(previous) : lost)];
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
  const clause = edited(olderText, previous, [{ ...to, text: statement.slice(from.start, from.end) + unit }, ...cuts]);
  const subject = spanOf(previous.subject);
  return subject.start < previous.start && !speakers.has(opener(previous))
    ? withSubject(olderText.slice(subject.start, subject.end), clause)
    : clause;
}

/** The value in "with DHL, usually the same day". */
function withoutCustom({ value, words }: Claim): Word[] {
  const custom = words.find(
    ({ text, start }) => /^(?:usually|always|every|mostly|normally)$/.test(text) && start > (value[0]?.start ?? 0),
  );
  return value.filter(({ start }) => !custom || start < custom.start);
}

/** "Chrome, Firefox and Safari" without Safari. */
function withoutItem({ next, previous, olderText }: Hit): string {
  if (previous.value.length < 2 || next.denied.length === 0) return '';
  const list = spanOf(previous.value);
  const items = olderText.slice(list.start, list.end).split(/,? and |, /);
  // A comma alone makes no list: "DHL, usually the same day".
  const listed = / and /.test(olderText.slice(list.start, list.end)) || previous.value.every(({ sort }) => sort);
  if (!listed || items.some((item) => !wordsOf(item).every(({ term, text }) => term || determiners.has(text))))
    return '';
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
      !speakers.has(opener(claim)) &&
      before &&
      !kept.includes(before) &&
      text.startsWith(worded, claim.start);
    const clause = orphaned ? withSubject(text.slice(subject.start, subject.end), worded) : worded;
    if (index > 0 && before) return text.slice(before.end, claim.start) + clause;
    // "Since the wall opened" keeps its conjunction for as long as it keeps what depends on it.
    const preamble = text.slice(claim.start, claim.words[0]?.start);
    const leadsOn = preamble
      ? clause.startsWith(preamble)
      : kept.length > 1 && clause.startsWith(text.slice(claim.start, claim.end));
    return ((leadsOn && conjunction.exec(text.slice(0, claim.start))?.[0]) || '') + clause.replace(/^and /i, '');
  });
  return kept.length === 0 ? '' : (parts.join('') + (/[.。]$/.exec(text)?.[0] ?? '')).trim();
}

const withSubject = (subject: string, clause: string) =>
  `${subject} ${clause.replace(/^(?:and )?(?:(?:it|they|s?he|which)\b ?)?/i, '').replace(/^'s/, 'is')}`;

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
