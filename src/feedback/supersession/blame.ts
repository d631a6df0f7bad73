// Finds the fact behind a wrong answer, where a correction's own words do not name it.
import { termsOf } from '../../memory/terms.ts';
import { type Claim, claimsOf } from './claims.ts';
import { repeats } from './confirmation.ts';
import { happenedOnce, isUsual } from './occasions.ts';
import { isQuantity, type Word, wordsOf } from './words.ts';

/**
 * Of the facts that the answer used, the one that bears most on the question and the correction, and says something
 * that the answer repeated and the correction does not.
 */
export function blamed<Fact extends { text: string }>(
  correction: string,
  exchange: { question: string; answer: string },
  used: readonly Fact[],
): Fact | undefined {
  const claims = claimsOf(correction);
  if (claims.some(({ adds }) => adds)) return undefined;
  const spelled = (text: string, words: { start: number; end: number }[]) =>
    words.flatMap(({ start, end }) => termsOf(text.slice(start, end)));
  const denied = spelled(
    correction,
    claims.flatMap((claim) => claim.denied.flatMap(({ words }) => words)),
  );
  const topic = new Set([
    ...termsOf(exchange.question),
    ...termsOf(correction).filter((term) => !denied.includes(term)),
  ]);
  const answered = new Set(termsOf(exchange.answer));
  const named = spelled(correction, claims[0]?.subject ?? []);
  const suspects = used.flatMap((fact) => {
    if (leavesStanding(correction, claims, fact.text) || isWorkedOut(correction, exchange.question, fact.text))
      return [];
    const terms = new Set(termsOf(fact.text));
    const subject = spelled(
      fact.text,
      claimsOf(fact.text).flatMap((claim) => claim.subject),
    );
    const onTopic = [...terms].filter((term) => topic.has(term)).length;
    const repeated = [...terms].some((term) => !topic.has(term) && answered.has(term));
    const sameSubject =
      named.every((term) => terms.has(term) || termsOf(exchange.question).includes(term)) &&
      (subject.length === 0 || subject.some((term) => topic.has(term)));
    return onTopic > 0 && repeated && sameSubject ? [{ fact, onTopic }] : [];
  });
  return suspects.sort((a, b) => b.onTopic - a.onTopic)[0]?.fact;
}

/** The correction tells of one occasion, or agrees with a part of the fact and names no other part. */
function leavesStanding(correction: string, claims: Claim[], fact: string): boolean {
  const held = claimsOf(fact);
  if (claims.some((claim) => happenedOnce(claim, correction)) && held.some(isUsual)) return true;
  const open = held.filter((each) => !claims.some((claim) => repeats(claim, each)));
  const others = claims.filter((claim) => !held.some((each) => repeats(claim, each)));
  const named = ({ subject }: Claim) => subject.some(({ term }) => others.some(({ terms }) => terms.has(term)));
  return open.length < held.length && !open.some(named);
}

/** The question gave a figure, and the correction gives a multiple of the fact's by it, or an amount of another sort. */
function isWorkedOut(...texts: [correction: string, question: string, fact: string]): boolean {
  const [results = [], given = [], held = []] = texts.map((text) => wordsOf(text).filter(isQuantity));
  const size = ({ term }: Word) => Number.parseFloat(term.replace(/^[$€£]|,/g, ''));
  const fresh = results.filter(({ term }) => !given.some((word) => word.term === term));
  const follows = (result: Word) =>
    held.every(({ sort }) => sort !== result.sort && sort !== 'number' && result.sort !== 'number') ||
    held.some((rate) =>
      given.some((count) => size(count) > 1 && Math.abs(size(rate) * size(count) - size(result)) < 0.005),
    );
  return given.length > 0 && held.length > 0 && fresh.length > 0 && fresh.every(follows);
}
