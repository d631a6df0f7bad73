// An episode together with its turn, and what sleep has already made of it.
import { z } from 'zod';
import { outcomesOf, valenceOf } from '../../feedback/episodes.ts';
import type { CodeOutcome } from '../../feedback/outcomes/outcome.ts';
import { reportOf, type TurnReport } from '../../feedback/turn-report.ts';
import { mapPaced, pace } from '../../memory/pacing.ts';
import type { Memory } from '../../memory/records.ts';
import type { Store } from '../../memory/store.ts';
import type { TurnRecord } from '../../memory/turns.ts';

const marksSchema = z.looseObject({
  /** How many sleeps have replayed it. */
  replays: z.number().catch(0),
  /** The kinds of lesson that were drawn from it. None is drawn twice, so what the user forgets does not come back. */
  drawn: z.array(z.string()).catch([]),
});

type Marks = z.infer<typeof marksSchema>;

export interface Experience extends Pick<Marks, 'replays' | 'drawn'> {
  episode: Memory;
  turn: TurnRecord;
  report: TurnReport;
  outcomes: CodeOutcome[];
}

/** Sleep looks this many turns back. */
const horizon = 500;
const [poorRating, goodRating] = [2, 4];

/** Oldest first. */
export async function recentExperience(store: Store): Promise<Experience[]> {
  await pace();
  return (await mapPaced(store.replay.latest(horizon), (episode) => experienceOf(store, episode) ?? [])).flat();
}

export function experienceOf(store: Store, episode: Memory): Experience | undefined {
  const turn = episode.source === null ? undefined : store.turns.get(episode.source);
  if (!turn) return undefined;
  const { replays, drawn } = marksSchema.parse(episode.detail);
  return { episode, turn, report: reportOf(turn), outcomes: outcomesOf(episode), replays, drawn };
}

/** The user rated the answer well, or kept its code or saw it pass, and nothing speaks against it. */
export function succeeded({ episode, turn, report, outcomes }: Experience): boolean {
  const spoiled =
    turn.outcome !== 'done' ||
    valenceOf(episode) < 0 ||
    (turn.rating !== null && turn.rating <= poorRating) ||
    report.actions.some(({ action }) => action === 'marked') ||
    report.claims.some(({ flag }) => flag === 'action' || flag === 'memory') ||
    outcomes.some(({ kind }) => kind !== 'kept' && kind !== 'passed');
  return !spoiled && ((turn.rating ?? 0) >= goodRating || outcomes.length > 0);
}

export function markReplayed(store: Store, experiences: readonly Experience[]): void {
  mark(store, experiences, ({ replays }) => ({ replays: replays + 1 }));
}

/** Marks the given objects as well as the record. */
export function markDrawn(store: Store, experiences: readonly Experience[], kind: string): void {
  for (const experience of experiences) experience.drawn = [...experience.drawn, kind];
  mark(store, experiences, ({ drawn }) => ({ drawn: [...new Set([...drawn, kind])] }));
}

function mark(store: Store, experiences: readonly Experience[], change: (marks: Marks) => Partial<Marks>): void {
  if (experiences.length === 0) return;
  store.transaction(() => {
    for (const { id, detail } of store.memories.getMany(experiences.map(({ episode }) => episode.id))) {
      const marks = marksSchema.parse(detail);
      store.memories.setDetail(id, { ...marks, ...change(marks) });
    }
  });
}
