// Stores a distilled fact, unless it repeats, revives or disputes something that carries more weight.
import { learnFact } from '../../feedback/facts.ts';
import { revise, rivalsIn } from '../../feedback/supersession/revision.ts';
import type { Memory } from '../../memory/records.ts';
import type { Store } from '../../memory/store.ts';
import { termsOf } from '../../memory/terms.ts';

export interface Distilled {
  text: string;
  /** The episodes that say it, oldest first. */
  sources: Memory[];
}

const negation = /\b(?:not|no|never|without)\b|n't\b/i;

/** Unwinds the writes of a fact that turned out to be unwelcome. */
class Refused extends Error {}

/** Equal for two wordings that differ only in inflection and small words. */
export function gistOf(text: string): string {
  return `${negation.test(text)} ${termsOf(text).join(' ')}`;
}

export const saidAt = ({ sources }: Distilled): number => sources.at(-1)?.createdAt ?? 0;

/** Whether something that is or was known leaves the words nothing to add, or goes against them. */
export const isOvertaken = (store: Store, text: string) =>
  knownNear(store, text).some((known) => preempts(known, text) || overrules(known, text));

/** Whether the user has gone against the words. */
export const isOverruled = (store: Store, text: string) =>
  knownNear(store, text).some((known) => overrules(known, text));

/** Whether a statement, coming second, would retire an earlier one or put it in doubt. */
export function disputes(statement: string, earlier: string): boolean {
  const { retired, unsure } = revise(statement, statement, { facts: [{ text: earlier }] });
  return retired.length + unsure.length > 0;
}

const knownNear = (store: Store, text: string) =>
  [text, rivalsIn(text).join(' ')]
    .flatMap((words) => store.replay.everKnown(words))
    .filter(({ origin }) => origin !== 'agent');

/** Returns the new facts. It may supersede or retract a consolidated fact that was said earlier, and no other. */
export function admit(store: Store, distilled: Distilled): Memory[] {
  const { text, sources } = distilled;
  if (isOvertaken(store, text)) return [];
  const outranks = (other: Memory) =>
    other.type !== 'episodic' &&
    (other.origin !== 'reflected' || other.pinned || store.replay.saidAt(other.id) > saidAt(distilled));
  try {
    return store.attempt(() => {
      const lessonId = store.lessons.begin('consolidation', 'Consolidated in sleep', null);
      learnFact(store, text, {
        ...{ lessonId, origin: 'reflected', overheard: true },
        source: sources.at(-1)?.source ?? null,
        derivedFrom: sources.map(({ id }) => id),
      });
      const { created = [], superseded = [] } = store.lessons.get(lessonId) ?? {};
      const conflicts = store.conflicts.involving(created.map(({ id }) => id));
      const disputed = [...superseded, ...store.memories.getMany(conflicts.map(({ olderId }) => olderId))];
      if (created.length + superseded.length === 0 || disputed.some(outranks)) throw new Refused();
      return created;
    });
  } catch (error) {
    if (error instanceof Refused) return [];
    throw error;
  }
}

/**
 * Where the user has spoken on a subject, even if that was later superseded or undone, sleep has nothing to add: it
 * would repeat them or differ. Another consolidated fact only rules out its own content.
 */
function preempts(known: Memory, text: string): boolean {
  const [theirs, ours] = [new Set(termsOf(known.text)), new Set(termsOf(text))];
  const shared = [...ours].filter((term) => theirs.has(term)).length;
  if (known.origin !== 'reflected') return shared > Math.min(theirs.size, ours.size) / 2;
  return shared === ours.size && negation.test(known.text) === negation.test(text);
}

const overrules = (known: Memory, text: string) => known.origin !== 'reflected' && disputes(known.text, text);
