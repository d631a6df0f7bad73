// What a stored turn says of itself, beside its text.
import { z } from 'zod';
import { actionSchema } from '../gate/decoding/action.ts';
import type { TurnRecord } from '../memory/turns.ts';
import { claimSchema } from './claims.ts';

const count = z.number().default(0);
const schema = z.object({
  error: z.object({ code: z.string(), message: z.string() }).nullable().default(null),
  notes: z.array(z.string()).default([]),
  timing: z
    .object({ firstTokenMs: count, totalMs: count, promptTokens: count, reusedTokens: count, outputTokens: count })
    .prefault({}),
  caution: z.enum(['none', 'careful', 'verify', 'replan']).default('none'),
  actions: z.array(actionSchema).default([]),
  claims: z.array(claimSchema).default([]),
  /** The indexes of the claims that are the model's own prose: no source holds them, and they are no code or step. */
  unsourced: z.array(z.number()).default([]),
  /** Who wrote the answer: the model, or code that admitted ignorance, computed the result or quoted a memory. */
  reply: z.enum(['model', 'unknown', 'computed', 'quoted']).default('model'),
  /** The user asked for something made up. */
  invented: z.boolean().default(false),
  /** The ids of directives that were set aside, and of those that the user says were wrong to act. */
  waived: z.array(z.string()).default([]),
  falseAlarms: z.array(z.string()).default([]),
  /** The answer was erased along with a memory that it used. */
  forgotten: z.boolean().default(false),
});

export type TurnReport = z.infer<typeof schema>;

export function reportOf(turn: Pick<TurnRecord, 'report'>): TurnReport {
  return schema.parse(turn.report);
}

type Answered = Pick<TurnRecord, 'answer' | 'report'>;

function without(turn: Answered, alsoCut: readonly number[]): string {
  const spans = reportOf(turn).claims.filter(({ flag }, index) => flag !== null || alsoCut.includes(index));
  if (spans.length === 0) return turn.answer;
  const cut = spans.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), turn.answer);
  // What is left of an emptied list is no answer.
  return /\p{L}/u.test(cut) ? cut.trim() : '';
}

/** An answer that was quoted from the record loses its lead and its bullets, which a small model would imitate. */
export const withoutFlagged = (turn: Answered) =>
  reportOf(turn).reply === 'quoted' ? turn.answer.replace(/^.*\n/, '').replace(/^- /gm, '') : without(turn, []);

/** An answer without what is known to be unfounded. */
export function trustedAnswer(turn: Answered): string {
  const { reply, invented } = reportOf(turn);
  return reply === 'unknown' || invented ? '' : withoutFlagged(turn);
}

/** As much of an answer as may ever be taken for knowledge, however it was rated: code, steps and what a source holds. */
export function knowledgeIn(turn: Answered): string {
  const { reply, unsourced } = reportOf(turn);
  return reply === 'quoted' ? '' : trustedAnswer(turn) && without(turn, unsourced);
}
