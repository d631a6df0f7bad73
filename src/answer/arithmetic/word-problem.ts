// Works out a quantity that a question asks for in words. The model sets the sum up, and code does it.

import { z } from 'zod';
import { oddsIn } from '../../feedback/intent/intent.ts';
import { termsOf } from '../../memory/terms.ts';
import type { ChatMessage, Engine } from '../../model/engine.ts';
import { primerOf } from '../../model/primer.ts';
import { numeral } from './calculations.ts';
import { evaluate, spelled } from './evaluate.ts';
import { askedArithmetic } from './question.ts';

const maxQuestionCharacters = 300;
const maxFacts = 3;
const leastOddsOfSum = 0.5;
const wantsTotal = /\b(?:total|altogether|together|combined|both|come to|adds? up)\b/i;
const wantsQuantity =
  /\b(?:how (?:many|much|long)|what(?:'s| is) (?:the total|that in)|what percent(?:age)?|in total)\b/i;
const numbers = new RegExp(`(?<![\\w.:#/-])${numeral}(?![.:-]\\d)`, 'g');
const conversions: [units: RegExp, factors: number[]][] = [
  [/%|\bper ?cent/i, [100]],
  [/\b(?:m(?:illi)?s(?:ec(?:ond)?s?)?|sec(?:ond)?s?|min(?:ute)?s?|hours?)\b/i, [60, 1000, 3600, 60_000, 86_400]],
  [/\b(?:days?|daily)\b/i, [7, 24, 30, 365, 1440]],
  [/\b(?:weeks?|months?|years?)\b/i, [12, 52]],
  [/\b(?:[kmgt]i?b|\w*bytes?|bits?|k[gm]|\w*grams?|\w*met(?:er|re)s?|cents?)\b/i, [8, 100, 1000, 1024]],
];

const primer = primerOf('Write the sum that answers the question. Do not work it out.', [
  ['A box has 8 pens. How many pens are in 15 boxes?', { sum: '8 * 15' }],
  ['A bus has 45 seats. 18 people are on it. How many seats are free?', { sum: '45 - 18' }],
  ['Of 640 requests, 15% failed. How many failed?', { sum: '640 * 15 / 100' }],
  ['A disk holds 50 files. How many disks do we need for 400 files?', { sum: '400 / 50' }],
  ['How many minutes are 2 days and 6 hours?', { sum: '2 * 24 * 60 + 6 * 60' }],
]);
const schema = { type: 'object', properties: { sum: { type: 'string' } }, required: ['sum'] };
const proposalSchema = z.object({ sum: z.string() });

const numbersIn = (text: string) => (text.match(numbers) ?? []).map((digits) => Number(digits.replaceAll(',', '')));

/** The sum with its result, as "37 * 45 = 1665". It is shown, so that a wrong sum can be seen for what it is. */
export async function workedOut(
  question: string,
  facts: readonly string[],
  engine: Pick<Engine, 'extract'>,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const problem = problemIn(question, facts);
  if (!problem) return undefined;
  const messages: ChatMessage[] = [...primer, { role: 'user', content: problem }];
  // The question can be answered without a sum, as where there is no memory for a second context.
  const extracted = await engine
    .extract({ messages, schema, maxTokens: 40 }, signal)
    .catch(() => signal?.throwIfAborted());
  const proposal = proposalSchema.safeParse(extracted);
  const sum = proposal.data?.sum.replace(/=.*|,/g, '').trim() ?? '';
  const value = evaluate(sum);
  if (!value || !restsOn(sum, problem, question)) return undefined;
  const { digits, exact } = spelled(value);
  return `${sum.replace(/ ?([*/+]) ?/g, ' $1 ')} ${exact ? '=' : '≈'} ${digits}`;
}

/** The question after the facts that it needs, where they have something to calculate. */
function problemIn(question: string, facts: readonly string[]): string | undefined {
  if (question.length > maxQuestionCharacters || /[`\n]/.test(question)) return undefined;
  const isSum = oddsIn(question)('sum') >= leastOddsOfSum;
  if (!wantsQuantity.test(question) && !isSum) return undefined;
  if (askedArithmetic(question).calculations.length > 0) return undefined;
  const given = numbersIn(question).length;
  const figures = facts.filter((fact) => numbersIn(fact).length > 0).slice(0, maxFacts);
  if (given >= 2) return question;
  const related = closestClauses(figures, question);
  const combines = isSum && wantsTotal.test(question) && numbersIn(related.join(' ')).length >= 2;
  const needed = given === 1 || combines ? related : chained(figures, question);
  const converts =
    given === 1 && new Set(conversions.flatMap(([units]) => question.match(new RegExp(units, 'gi')) ?? [])).size > 1;
  return needed.length > 0 || converts
    ? [...needed.map((fact) => fact.replace(/\.?$/, '.')), question].join(' ')
    : undefined;
}

/** The model works every figure that it is shown into its sum, so it is shown only those most like the question. */
function closestClauses(facts: readonly string[], question: string): string[] {
  const clauses = facts.flatMap((fact) => fact.split(/, and |; /)).filter((each) => numbersIn(each).length > 0);
  const likeness = (clause: string) => new Set(sharedTerms(clause, question)).size;
  const most = Math.max(1, ...clauses.map(likeness));
  return clauses.filter((clause) => likeness(clause) === most);
}

/** Two facts that each have a word of the question to themselves, and count in a unit that the question lacks. */
function chained(facts: readonly string[], question: string): string[] {
  const ownWord = (one: string, other: string) =>
    sharedTerms(one, question).some((term) => !termsOf(other).includes(term));
  const counted = (fact: string) => termsOf(/\d (\p{L}+)/u.exec(fact)?.[1] ?? '');
  const leadsTo = (one: string, other: string) =>
    counted(one).some(
      (unit) => termsOf(other).includes(unit) && ![...counted(other), ...termsOf(question)].includes(unit),
    );
  const pairs = facts.flatMap((one) => facts.map((other): [string, string] => [one, other]));
  return pairs.find(([one, other]) => leadsTo(one, other) && ownWord(one, other) && ownWord(other, one)) ?? [];
}

function sharedTerms(text: string, other: string): string[] {
  const terms = termsOf(other);
  return termsOf(text).filter((term) => terms.includes(term));
}

/** It calculates, with all the question's numbers, and with none but the problem's and the factors of its units. */
function restsOn(sum: string, problem: string, question: string): boolean {
  const used = (sum.match(/[\d.]+/g) ?? []).map(Number);
  const factors = conversions.flatMap(([units, each]) => (units.test(problem) ? each : []));
  const isUsed = (number: number) => used.includes(number) || used.includes(number / 100);
  const allowed = [...numbersIn(problem).flatMap((number) => [number, number / 100]), ...factors, 1];
  return used.length >= 2 && numbersIn(question).every(isUsed) && used.every((number) => allowed.includes(number));
}
