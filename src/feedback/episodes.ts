// Episodes: what happened in each exchange. Their text is the user's; the model's words stay in the turn.
import { z } from 'zod';
import type { Memory } from '../memory/records.ts';
import type { Store } from '../memory/store.ts';
import type { TurnRecord } from '../memory/turns.ts';
import { type CodeOutcome, codeOutcomeSchema } from './outcomes/outcome.ts';
import { knowledgeIn } from './turn-report.ts';

export const episodeSchema = z.looseObject({
  /** From -1 to 1. */
  valence: z.number(),
  /** The question taught something, which has a memory of its own. */
  taught: z.boolean(),
  /** Those that count: one of high impact is here only once the user has confirmed it. */
  outcomes: z.array(codeOutcomeSchema).default([]),
  /** Those of high impact that wait for the user's word. */
  unconfirmed: z.array(codeOutcomeSchema).default([]),
});
type EpisodeDetail = z.infer<typeof episodeSchema>;

const observed = { origin: 'observed', salience: 0.3, confidence: 0.5 } as const;
const maxCharacters = 1000;
const confirmingRating = 4;

/** `restsOn` are the memories that the exchange stated or drew on; it is retired with any of them. */
export function writeEpisode(store: Store, turn: TurnRecord, restsOn: readonly string[], taught: boolean): Memory {
  return store.memories.add({
    type: 'episodic',
    text: turn.question.slice(0, maxCharacters),
    ...observed,
    source: turn.id,
    detail: { valence: 0, taught },
    derivedFrom: restsOn,
  });
}

/** The gate acted where it should not have. */
export function writeFalseAlarm(store: Store, directive: Memory, turnId: string): void {
  store.memories.add({
    type: 'episodic',
    text: `False alarm from the directive: ${directive.text}`,
    ...observed,
    source: turnId,
    detail: { valence: -0.5, taught: true },
    derivedFrom: [directive.id],
  });
}

/** Works on a superseded episode too, which an undo may bring back. */
export function updateEpisode(store: Store, episodeId: string, changes: Partial<EpisodeDetail>): void {
  const episode = store.lessons.historical(episodeId);
  if (episode) store.memories.setDetail(episodeId, { ...episodeSchema.parse(episode.detail), ...changes });
}

export function setValence(store: Store, episodeId: string, valence: number): void {
  updateEpisode(store, episodeId, { valence });
}

/** Live or superseded, so it is for bookkeeping and display and never for a prompt. */
export function episodeOf(store: Store, { episodeId }: TurnRecord): Memory | undefined {
  return episodeId === null ? undefined : store.lessons.historical(episodeId);
}

export const valenceOf = (episode: Memory): number => episodeSchema.parse(episode.detail).valence;
export const outcomesOf = (episode: Memory): CodeOutcome[] => episodeSchema.parse(episode.detail).outcomes;
export const unconfirmedOf = (episode: Memory): CodeOutcome[] => episodeSchema.parse(episode.detail).unconfirmed;

/** Whether a memory is an episode that only repeats what a fact or directive holds. */
export function repeatsLesson(memory: Memory): boolean {
  return memory.type === 'episodic' && (memory.detail as EpisodeDetail).taught;
}

/** The answer of an episode, if the user vouched for it with a good rating. That vouches for none of the model's own prose. */
export function confirmedAnswer(store: Store, episode: Memory): string | undefined {
  const { source } = episode;
  const turn = source !== null && store.turns.ratingOf(source) >= confirmingRating && store.turns.get(source);
  return (turn && knowledgeIn(turn)) || undefined;
}
