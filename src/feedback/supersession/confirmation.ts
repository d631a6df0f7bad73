// Finds the fact that a correction agrees with. Such a correction mends the answer's reasoning, and not the fact.
import { type Claim, claimsOf } from './claims.ts';

const concludes =
  /\b(?:so|therefore|hence|thus|which (?:makes|means|is|comes)|that(?: makes| means|'s)|making|meaning)\b/i;
const givesReason = /\b(?:because|since|as)\W+$/i;

/** Whether one claim of a fact has all that this claim says, verbs aside. */
export function repeats(claim: Claim, held: Claim): boolean {
  if (claim.negative || held.negative || claim.subject.length === 0 || claim.value.length === 0) return false;
  const plain = claim.denied.length === 0 && (claim.relation === 'have' || claim.relation === 'be');
  const said = [...claim.terms].filter((term) => term !== claim.verb?.term);
  return (plain || held.relation === claim.relation) && said.every((term) => held.terms.has(term));
}

/** Whether the words only repeat part of a fact, or work something out from that part. */
export function confirms(words: string, fact: string): boolean {
  const [claims, held] = [claimsOf(words), claimsOf(fact)];
  const known = (claim: Claim) => held.some((each) => repeats(claim, each));
  if (claims.some((claim) => known(claim) && givesReason.test(words.slice(0, claim.start)))) return true;
  const conclusion = concludes.exec(words)?.index ?? words.length;
  const premises = claims.filter(({ start }) => start < conclusion);
  return premises.length > 0 && premises.every(known);
}
