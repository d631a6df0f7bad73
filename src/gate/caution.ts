// Before decoding: does this request resemble one that went wrong? The answer is a level, never text.

import { breachesOf, rulesForCommands } from './actions.ts';
import { thresholds } from './classifier.ts';
import { discusses, mentions } from './document/bad-examples.ts';
import { pattern } from './families/pattern/family.ts';
import { bind, keywordsOf, type Rule } from './findings.ts';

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

/** Captures what follows, to the end of its sentence, without consuming it. */
const byMeansOf =
  /\b(?:us(?:e|ing)|with|via|through|run|do|execute|call|import|require|pass|add|write|type)(?: (?:an?|the|some|just))* (?=(.+?)(?:[.!?]\s|[.!?]?$))/gi;
/** These bound the parsing that a long question can cause. */
const vetoedCharacters = 2000;
const mostMeans = 8;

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
  const checks = bind(rule.checks);
  const question = sentences.join(' ');
  if (checks.length > 0 && checks.every(({ kind, parameters }) => kind.givesWay?.(parameters, question))) return true;
  return sentences.some((sentence) => waivesAll.test(sentence) || (waiver.test(sentence) && wants(sentence, keywords)));
}

/** Naming the thing is not asking for it: "a list named requests" does not ask for the library. */
function asksFor(question: string, rule: Rule): boolean {
  const [opening, keywords] = [question.slice(0, vetoedCharacters), keywordsOf(rule)];
  if (!wants(opening, keywords) || discusses(question, keywords)) return false;
  const commandRules = rulesForCommands([rule]).filter(({ checks }) =>
    checks.every(({ kind }) => kind !== pattern.name),
  );
  const means = [...opening.replace(/"[^"]*"/g, '""').matchAll(byMeansOf)]
    .slice(0, mostMeans)
    .map(([, rest = '']) => rest.replaceAll('`', ''));
  if (commandRules.length > 0)
    return means.some((command) => breachesOf(commandRules, { kind: 'command', command }).length > 0);
  const banned = bind(rule.checks).flatMap(({ kind, parameters }) => {
    const { fire, quiet } = kind.examples(parameters, undefined);
    const isRequired = (word: string) => mentions(quiet[0] ?? '', [word]) && !mentions(fire[0] ?? '', [word]);
    return kind.keywords(parameters).filter((word) => !isRequired(word));
  });
  return means.some((rest) =>
    banned.some((word) => mentions(rest.split(' ', word.split(' ').length).join(' '), [word])),
  );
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
