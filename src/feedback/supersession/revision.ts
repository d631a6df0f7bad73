// Works out what one statement does to the facts that are known. It reads no store and calls no model.
import { announcesChange } from './announcements.ts';
import { asRenaming, type Claim, claimsOf } from './claims.ts';
import { agrees, setsNothing, strongest, topicOf, type Verdict } from './comparison.ts';
import { happenedOnce, isUsual } from './occasions.ts';
import { type Retraction, retractionIn } from './retraction.ts';
import { substitution } from './substitution.ts';
import { verdictOn } from './verdict.ts';
import { genericNouns, qualifiers, speakers } from './vocabulary.ts';
import { affirmedText, type Hit, leftOut, remainder, standingText } from './wording.ts';
import { says, wordsOf } from './words.ts';

export interface Known<Fact> {
  /** Newest first. */
  facts: readonly Fact[];
  /** The one of them that "it" and "that" can mean. */
  latest?: Fact;
  /** Whether "ignore the X thing" can reach a fact. Without it, all are in reach. */
  inReach?: (fact: Fact) => boolean;
  /** The statement was given as a correction, which is a cue of change. */
  correcting?: boolean;
}

export interface Revision<Fact> {
  /** What to store. Empty where the statement only takes something back. */
  text: string;
  /** What else the statement says, which `text` leaves out. Each is a fact of its own. */
  besides: string[];
  /** Each with what is still true of it, if anything. */
  retired: { fact: Fact; remainder: string }[];
  unsure: Fact[];
  /** It takes back the last statement and puts nothing in its place, so what that one replaced holds again. */
  undoes: boolean;
}

const maxUnsure = 3;
const objection =
  /\b(?:actually|now|no|nope|nah|wrong|incorrect|correct\w+|mistaken?|outdated|stale|not|sorry|afraid|turns out)\b/i;

/** `said` is the user's words without their opening, which may hold a cue all the same: "also, ...", "no, ...". */
export function revise<Fact extends { text: string }>(words: string, said: string, known: Known<Fact>): Revision<Fact> {
  const opening = words.slice(0, Math.max(0, words.indexOf(said)));
  const retraction = retractionIn(said);
  const statement = retraction?.rest ?? said;
  const cued = known.correcting || retraction !== undefined || objection.test(opening);
  const adds = /\balso\b/i.test(opening);
  const read = known.facts.map((fact) => ({ fact, claims: claimsOf(fact.text), hits: [] as Hit[] }));
  const held = read.flatMap((older) => older.claims);
  const claims = claimsOf(statement)
    .map((claim) => asRenaming(claim, held))
    .map(
      (claim): Claim => ({
        ...claim,
        cue: cued && claim.cue === 'none' ? 'mild' : claim.cue,
        adds: claim.adds || (adds && claim.cue === 'none' && claim.subject.length === 0),
      }),
    );
  const open = (next: Claim, previous: Claim) =>
    !claims.some((each) => agrees(each, previous)) && !(happenedOnce(next, statement) && isUsual(previous));
  const unsure = new Set<Fact>();
  // A clause that names its subject goes first, and tells which of several facts a bare denial is about.
  for (const next of claims.toSorted((a, b) => Number(a.negative) - Number(b.negative))) {
    if (setsNothing(next)) continue;
    const judged = read.flatMap((older) =>
      older.claims
        .filter((previous) => open(next, previous))
        .map((previous) => ({
          older,
          previous,
          verdict: verdictOn(next, previous, older.fact === known.latest),
        })),
    );
    const best = strongest(judged.map(({ verdict }) => verdict));
    const fitting = judged.filter(({ verdict }) => verdict === best);
    const pointedAt = fitting.filter(
      ({ older }) => older.hits.length > 0 || ((next.pointsBack || retraction) && older.fact === known.latest),
    );
    const left = judged.filter(({ verdict, previous }) => decisive(verdict, 1, next) && movesAwayFrom(next, previous));
    const chosen =
      left.length > 0 ? left : ([fitting, pointedAt].find(({ length }) => decisive(best, length, next)) ?? []);
    for (const { older, previous } of chosen) older.hits.push({ next, previous, olderText: older.fact.text });
    if (best !== 'coexist' && chosen.length === 0) for (const { older } of fitting) unsure.add(older.fact);
  }

  if (!retraction && !adds && read.every(({ hits }) => hits.length === 0)) {
    // Read afresh, since being given as a correction is too little of a cue for the last resort.
    const announced = claimsOf(statement).flatMap((own, index) =>
      read.flatMap((older) =>
        older.claims
          .filter((previous) => open(own, previous) && !setsNothing(own) && announcesChange(own, previous))
          .map((previous) => ({ older, previous, next: claims[index] ?? own })),
      ),
    );
    const [only, another] = announced;
    if (only && !another)
      only.older.hits.push({ next: only.next, previous: only.previous, olderText: only.older.fact.text });
  }

  const hits = read.flatMap((older) => older.hits);
  const standing = hits.length > 0 ? standingText(statement, claims, hits) : undefined;
  const reworded = retraction || adds ? undefined : substitution(statement, known.facts);
  if (reworded && (standing === undefined || isPoorer(standing, hits, reworded)))
    return {
      text: reworded.text,
      besides: leftOut(statement, claims, reworded.text, [reworded.fact.text]),
      retired: [{ fact: reworded.fact, remainder: '' }],
      unsure: [],
      undoes: false,
    };

  const retired = read
    .filter((older) => older.hits.length > 0)
    .map(({ fact, ...older }) => ({
      fact,
      remainder: remainder(fact.text, older.claims, older.hits, statement, hits),
    }));
  const meant =
    retraction && (hits.length === 0 || retraction.about) ? takenBack(retraction, claims, known) : undefined;
  const withdrawn = hits.length === 0 ? meant : undefined;
  if (meant && !retired.some(({ fact }) => fact === meant)) retired.push({ fact: meant, remainder: '' });
  const informs = claims.some(
    ({ negative, subject, value, relation }) =>
      !negative && value.length > 0 && (subject.length > 0 || relation === 'us'),
  );
  return {
    text:
      standing ??
      (withdrawn
        ? informs
          ? affirmedText(statement, claims)
          : ''
        : claims.length > 0 || !retraction
          ? statement
          : ''),
    besides: standing
      ? leftOut(
          statement,
          claims,
          standing,
          hits.map(({ olderText }) => olderText),
        )
      : [],
    retired,
    unsure: [...unsure].filter((fact) => !retired.some((each) => each.fact === fact)).slice(0, maxUnsure),
    undoes: withdrawn !== undefined && !informs,
  };
}

/** "The cutover to NATS went fine" replaces "the broker is NSQ", but has lost the topic. Others keep the old value. */
function isPoorer(text: string, hits: readonly Hit[], reworded: { fact: { text: string }; text: string }): boolean {
  const [terms, kept] = [termsIn(text), termsIn(reworded.text)];
  const holdsDeadValue = termsIn(reworded.fact.text).some((term) => !kept.includes(term) && terms.includes(term));
  return hits.every(
    ({ olderText, previous }) =>
      olderText === reworded.fact.text &&
      (holdsDeadValue || !topicOf(previous).some(({ term }) => terms.includes(term))),
  );
}

const termsIn = (text: string) => wordsOf(text).flatMap(({ term }) => term || []);

/** The terms under which the facts that a statement may bear on are filed, beyond its own: the rivals of its tools. */
export function rivalsIn(statement: string): string[] {
  return [...new Set(wordsOf(statement).flatMap(({ role }) => role?.tools ?? []))];
}

/** "We dropped Redis" ends every fact that rests on Redis; other loose fits need to be the only one. */
function decisive(verdict: Verdict, fitting: number, next: Claim): boolean {
  if (verdict === 'unsure' || verdict === 'coexist' || fitting === 0) return false;
  const gone =
    next.negative && topicOf(next).length === 0 && next.denied.some(({ words }) => words.some(({ role }) => role));
  return verdict === 'replace' || fitting === 1 || gone;
}

/** "We moved from SQLite to MariaDB" ends each fact whose value is SQLite, unless that is said of staging or the like. */
function movesAwayFrom(next: Claim, previous: Claim): boolean {
  // Another name may be a town, which others have not left.
  const ours = says(previous.words, speakers);
  const gone = next.denied.flatMap(({ words }) => words).filter(({ role, capital }) => role || (capital && ours));
  return (
    !next.negative &&
    topicOf(next).length === 0 &&
    gone.some(({ term }) => previous.value[0]?.term === term) &&
    !topicOf(previous).some(({ term }) => qualifiers.has(term))
  );
}

/** The fact that holds the most of the words named, or else the last one told. */
function takenBack<Fact extends { text: string }>(
  { about, weak }: Retraction,
  claims: Claim[],
  { latest, inReach, ...known }: Known<Fact>,
): Fact | undefined {
  const facts = inReach ? known.facts.filter(inReach) : known.facts;
  const held = (fact: Fact, terms: string[]) => termsIn(fact.text).filter((term) => terms.includes(term)).length;
  const named = termsIn(about);
  if (named.length > 0) {
    const telling = named.filter((term) => !genericNouns.has(term));
    const needed = Math.floor(telling.length / 2) + 1;
    const holding = (count: number) =>
      facts.filter((fact) => held(fact, telling.length > 0 ? telling : named) >= count);
    const halves = holding(Math.max(1, Math.ceil(telling.length / 2)));
    const holders = halves.length === 1 && halves[0] === latest ? halves : holding(needed);
    const hints = [...named, ...claims.flatMap(({ terms }) => [...terms])];
    return holders.toSorted((a, b) => held(b, hints) - held(a, hints))[0];
  }
  const others = claims.flatMap(({ terms }) => [...terms]).filter((term) => !genericNouns.has(term));
  const best = facts.toSorted((a, b) => held(b, others) - held(a, others))[0];
  const denies = claims.some(({ negative }) => negative);
  if (
    denies &&
    best &&
    facts.every((fact) => fact === best || held(fact, others) < held(best, others)) &&
    held(best, others) > (weak ? 1 : 0)
  )
    return best;
  // What follows is plainly about another fact, so the last one is not meant.
  if (best && latest && held(latest, others) === 0 && held(best, others) > 0) return undefined;
  return latest &&
    (!weak ||
      claims.length === 0 ||
      (denies && held(latest, others) > 0) ||
      claims.every(({ subject, pointsBack }) => subject.length === 0 || pointsBack))
    ? latest
    : undefined;
}
