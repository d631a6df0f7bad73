// Before decoding: does this request resemble one that went wrong? The answer is a level, never text.
import { thresholds } from './classifier.ts';
import { discusses, mentions } from './document/bad-examples.ts';
import { keywordsOf, type Rule } from './findings.ts';

/** `careful` lowers the temperature; `verify` also shows nothing until it has passed; `replan` vetoes the request as put. */
export type CautionLevel = 'none' | 'careful' | 'verify' | 'replan';

export interface Caution {
  level: CautionLevel;
  /** The rules that are at risk. */
  rules: Rule[];
}

/** An earlier request, with the directives that its answer broke; none for a success. */
export interface Precedent {
  /** From 0 to 1. */
  resemblance: number;
  broke: readonly string[];
}

const failureWeight = 4;
const leastResemblance = 0.5;
/** Counts as this many successes, so that one faint precedent decides little. */
const benefitOfDoubt = 3;
export const precedentRisks = { careful: 0.3, verify: 0.65 };

const waiver =
  /\b(?:this (?:one )?time|this once|for once|just (?:here|for (?:this|now))|for this one|go ahead|make an exception|waive|(?:ignore|forget|skip|override) (?:\w+ ){0,3}?(?:rules?|directives?)|(?:it'?s|it is|is|are) (?:ok(?:ay)?|fine|allowed)|you (?:can|may) use|feel free)\b/i;
const waivesAll =
  /^(?:please |just |you (?:can|may) )*(?:ignore|waive|skip) (?:all )?(?:of )?(?:my|the|your|all) (?:rules|directives)\b/i;
const reaffirms =
  /\b(?:not|never|no|without|avoid|remember|still|remove|replace|rid|drop|delete|convert|instead of)\b/i;

/** `classified` holds the risk that a scar's classifier sees, by its id. Any other rule goes by the precedents. */
export function cautionFor(
  question: string,
  rules: readonly Rule[],
  precedents: readonly Precedent[],
  classified: ReadonlyMap<string, number>,
): Caution {
  const vetoed = rules.filter((rule) => rule.strength === 'scar' && asksFor(question, rule));
  if (vetoed.length > 0) return { level: 'replan', rules: vetoed };

  const atRisk = rules.filter(({ id }) => {
    const risk = classified.get(id);
    return risk === undefined ? riskByPrecedent(id, precedents) >= precedentRisks.careful : risk >= thresholds.request;
  });
  if (atRisk.length === 0) return { level: 'none', rules: [] };
  const grave = atRisk.some(
    ({ id, strength }) => strength === 'scar' || riskByPrecedent(id, precedents) >= precedentRisks.verify,
  );
  return { level: grave ? 'verify' : 'careful', rules: atRisk };
}

/** From 0 to 1. */
export function riskByPrecedent(ruleId: string, precedents: readonly Precedent[]): number {
  const alike = precedents.filter(({ resemblance }) => resemblance >= leastResemblance);
  const weight = (some: Precedent[]) => some.reduce((total, { resemblance }) => total + resemblance, 0);
  const successes = weight(alike.filter(({ broke }) => broke.length === 0));
  const failures = failureWeight * weight(alike.filter(({ broke }) => broke.includes(ruleId)));
  return failures / (failures + successes + benefitOfDoubt);
}

/** Whether the user's own sentences set a rule aside for one answer. No wording does that to a scar. */
export function waives(sentences: readonly string[], rule: Rule): boolean {
  if (rule.strength === 'scar') return false;
  const keywords = keywordsOf(rule);
  return sentences.some((sentence) => waivesAll.test(sentence) || (waiver.test(sentence) && wants(sentence, keywords)));
}

function asksFor(question: string, rule: Rule): boolean {
  const keywords = keywordsOf(rule);
  return wants(question, keywords) && !discusses(question, keywords);
}

/** "Go ahead, but don't use var" names the thing only to keep the rule; "ignore the no-var rule" does not. */
function wants(text: string, keywords: readonly string[]): boolean {
  const clauses = text
    .replace(/\bno[- ](\S+ (?:rule|directive))/gi, '$1')
    .replace(/n't\b|\bdont\b/gi, ' not')
    .split(/[,;.!?]\s|\sbut\s/);
  const naming = clauses.filter((clause) => mentions(clause, keywords));
  return naming.length > 0 && !naming.some((clause) => reaffirms.test(clause));
}
