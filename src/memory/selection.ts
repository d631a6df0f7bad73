// Chooses the memories for a question that asks several things, so that none goes without.
import { type AskedTerm, commonGround, isFact, type Reading, thingsHeld } from './relevance.ts';
import { termsOf } from './terms.ts';

export interface Rated {
  reading: Reading;
  relevance: number;
  score: number;
}

/** The memories for a question or a part of it, best first. */
export interface Ranking {
  terms: readonly AskedTerm[];
  rated: readonly Rated[];
}

/**
 * The order of claims to room in a prompt: the best for the question or for a part of it, a fact that alone joins some
 * of its words, a newer fact that may contradict one of these, and from there on the runners-up.
 */
export const places = { best: 0, joining: 1, rival: 2, runnerUp: 3 };

export type Placed = Rated & { place: number };

const runnersUpForPart = 3;
/** A runner-up needs this share of the relevance of its part's best. */
const closeRunnerUp = 0.75;
/** Two facts with this share of terms in common say the same kind of thing. */
const alike = 1 / 3;

/** The rankings take turns, each giving its best that is not yet chosen. The whole question's fills what is left. */
export function select(whole: Ranking, parts: readonly Ranking[], count: number): Placed[] {
  const chosen = new Map<Reading, Placed>();
  const choose = (rated: Rated | undefined, place: number) => {
    if (rated && !chosen.has(rated.reading) && chosen.size < count) chosen.set(rated.reading, { ...rated, place });
  };
  const joinsAnew = (reading: Reading, terms: readonly AskedTerm[]) => {
    if (!isFact(reading) || thingsHeld(reading, terms) < 2) return false;
    const ground = commonGround(reading, terms);
    const grounds = [...chosen.keys()].map((other) => commonGround(other, terms));
    return !grounds.some((other) => ground.every((each) => other.includes(each)));
  };
  const chooseJoining = ({ terms, rated }: Ranking) => {
    for (const each of rated) if (chosen.size < count && joinsAnew(each.reading, terms)) choose(each, places.joining);
  };
  if (parts.length === 0) {
    choose(whole.rated[0], places.best);
    chooseJoining(whole);
    for (const rated of whole.rated) choose(rated, places.runnerUp);
    return [...chosen.values()];
  }

  const rankings = [whole, ...parts];
  const terms = [...new Map(rankings.flatMap(({ terms }) => terms).map((term) => [term.text, term])).values()];
  const onSubject = subjectTest(
    [...new Set(rankings.flatMap(({ rated }) => rated.map(({ reading }) => reading)))],
    terms,
  );
  const kept = ({ rated }: Ranking) => rated.filter(({ reading }, rank) => rank === 0 || onSubject(reading));
  const [overall, byPart] = [kept(whole), parts.map(kept)];
  for (const ranking of [overall, ...byPart]) choose(ranking[0], places.best);
  // What a part asks of its own subject comes before what joins the words of different parts.
  for (const part of parts)
    choose(
      part.rated.find(({ reading }) => onSubject(reading) && joinsAnew(reading, part.terms)),
      places.joining,
    );
  const all = [overall, ...byPart].flat();
  chooseJoining({
    terms,
    rated: all.filter(({ reading }) => onSubject(reading)).sort((a, b) => b.relevance - a.relevance),
  });
  for (const { text } of terms) {
    const holds = ({ terms }: Reading) => terms.includes(text);
    if (![...chosen.keys()].some(holds))
      choose(
        all.find(({ reading }) => isFact(reading) && holds(reading)),
        places.runnerUp,
      );
  }
  for (let round = 0; round < runnersUpForPart; round++) {
    for (const ranking of [...byPart, overall]) {
      const next = ranking.find(({ reading }) => !chosen.has(reading));
      const close = next && next.relevance >= (ranking[0]?.relevance ?? 0) * closeRunnerUp;
      if (close && (ranking === overall || isFact(next.reading))) choose(next, places.runnerUp + round);
    }
  }
  for (const rated of overall) choose(rated, places.runnerUp + runnersUpForPart);
  return [...chosen.values()];
}

/**
 * A fact is off the subject where another says the same kind of thing and holds more of the question: asked about
 * staging, the port of staging puts aside the port of production.
 */
function subjectTest(readings: readonly Reading[], terms: readonly AskedTerm[]): (reading: Reading) => boolean {
  const facts = readings
    .filter(isFact)
    .map((reading) => ({ reading, asked: commonGround(reading, terms), own: new Set(termsOf(reading.memory.text)) }));
  const outdone = facts.filter(({ own, asked }) =>
    facts.some(
      (other) =>
        other.asked.length > asked.length &&
        asked.every((term) => other.asked.includes(term)) &&
        overlap(own, other.own) >= alike,
    ),
  );
  const aside = new Set(outdone.map(({ reading }) => reading));
  return (reading) => !aside.has(reading);
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared / Math.max(a.size, b.size);
}
