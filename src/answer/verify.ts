// What code settles about an answer without the model: before it is written, and after.
import type { Claim } from '../feedback/claims.ts';
import type { TurnReport } from '../feedback/turn-report.ts';
import type { WorkspaceCode } from '../feedback/workspace-code.ts';
import { redact } from '../memory/secrets/redact.ts';
import { checkArithmetic } from './arithmetic/answer.ts';
import type { Calculation } from './arithmetic/calculations.ts';
import { askedArithmetic, equationOf } from './arithmetic/question.ts';
import type { Evidence } from './provenance/evidence.ts';
import { drawsOnNothing, inDoubt, neverTold } from './provenance/ignorance.ts';
import { inquiryOf, listsWishes } from './provenance/inquiry.ts';
import { type FromRecord, recordInPlaceOf, wishesOnRecord, wordingOfRecord } from './provenance/on-record.ts';
import { traceClaims } from './provenance/trace.ts';

export interface Verified {
  answer: string;
  /** The ids of the memories and directives that the answer quotes. It must not outlast them. */
  quotes?: string[];
  report: Pick<TurnReport, 'claims' | 'notes' | 'reply'> & Partial<Pick<TurnReport, 'invented' | 'unsourced'>>;
}

function unknown(evidence: Evidence): Verified | undefined {
  const answer = evidence.admission();
  return answer ? { answer, report: { claims: [], notes: [], reply: 'unknown' } } : undefined;
}

function quoting(record: FromRecord | undefined, evidence: Evidence): Verified | undefined {
  if (!record) return undefined;
  const [first] = record.quoted;
  // A directive is quoted as it was given, though it may name what it forbids. A rule on the form of answers still holds.
  const ofWishes =
    record.quoted.every(({ source }) => source.kind === 'directive') &&
    evidence.worded(wordingOfRecord({ ...record, quoted: [] })) !== undefined;
  const wording = wordingOfRecord(record);
  const worded = first && evidence.worded(wording);
  const whole = record.quoted.every(
    ({ source }) => source.shares(worded ?? '').length === source.shares(wording).length,
  );
  const answer = ofWishes && !whole ? wording : worded;
  if (!first || !answer) return record.known ? undefined : unknown(evidence);
  const { kind: source, reference } = first.source;
  const claims = [{ start: 0, end: answer.length, source, reference, flag: null }];
  const quotes = record.quoted.flatMap((note) => note.source.reference ?? []);
  return { answer, quotes, report: { claims, notes: [], reply: record.known ? 'quoted' : 'unknown' } };
}

/** Whether `ownReply` may have something to say, so that the model is not started before it has been asked. */
export const mayNeedNoModel = (question: string) =>
  inquiryOf(question) === 'fact' || askedArithmetic(question).alone || listsWishes(question);

/** Results for the model to copy. */
export const computedFor = (question: string) => askedArithmetic(question).calculations.map(equationOf);

/** The whole answer, where the model has nothing to add. `recalled` counts the memories found for the question. */
export function ownReply(evidence: Evidence, recalled: number): Verified | undefined {
  const wishes = quoting(wishesOnRecord(evidence), evidence);
  if (wishes) return wishes;
  if (neverTold(evidence, recalled)) return unknown(evidence);
  const { calculations, alone } = askedArithmetic(evidence.question);
  // A directive or a file may bear on the answer, which is then the model's.
  if (!alone || evidence.sources.some(({ kind }) => kind === 'directive' || kind === 'file')) return undefined;
  return computed(calculations);
}

function computed(calculations: readonly Calculation[]): Verified {
  const answer = calculations.map(equationOf).join('\n\n');
  const claim: Claim = { start: 0, end: answer.length, source: 'computed', reference: null, flag: null };
  return { answer, report: { notes: [], reply: 'computed', claims: [claim] } };
}

/** Puts the arithmetic of a whole answer right and traces its claims. A guess gives way to what is on record. */
export async function verify(written: string, evidence: Evidence, code: WorkspaceCode | undefined): Promise<Verified> {
  const { question, sources, inquiry } = evidence;
  const shown = [question, ...sources.flatMap(({ kind, text }) => (kind === 'file' ? text : []))].join('\n');
  // A claim is a place in the text as it is stored.
  const { text, computed: results, notes } = checkArithmetic(redact(written), question, shown);
  const { calculations } = askedArithmetic(question);
  if (calculations.length > 0 && /^I (?:do not|don't) know\W*$/.test(text.trim())) return computed(calculations);
  const { claims, unsourced } = await traceClaims(text, evidence, results, code);
  const guessed = claims.some(({ flag }) => flag !== null) && inDoubt(evidence) && drawsOnNothing(text, evidence);
  const replacement =
    (guessed && unknown(evidence)) ||
    (results.length === 0 && quoting(recordInPlaceOf(text, claims, evidence), evidence));
  if (replacement) return replacement;
  return { answer: text, report: { claims, unsourced, notes, reply: 'model', invented: inquiry === 'invention' } };
}
