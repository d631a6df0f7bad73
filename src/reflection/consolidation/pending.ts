// What a question took for granted is of use at once, though sleep makes a fact of it only on a later day.
import { importedDetail } from '../../feedback/transcript/imported-turns.ts';
import type { Memory } from '../../memory/records.ts';
import { isConsolidated } from '../../memory/replay.ts';
import type { Store } from '../../memory/store.ts';
import { termsOf } from '../../memory/terms.ts';
import { disputes, isOverruled, isOvertaken } from './admission.ts';
import { claimsOf } from './claims.ts';

/** Spares most episodes a closer reading. */
const mayPresuppose = /\b(?:we|ours?|since|because|given that|now that)\b/i;
const searchedForLater = 8;

/** The facts that sleep would take from a chat message without a model, less those that are known or disputed. */
export function saidInPassing(store: Store, episode: Memory): string[] {
  if (isConsolidated(episode)) return [];
  return asidesOf(episode).filter((text) => !isOvertaken(store, text) && !saidOtherwiseSince(store, episode, text));
}

/** Whether the user has since gone against something that an episode took for granted. */
export function isOutdated(store: Store, episode: Memory): boolean {
  return asidesOf(episode).some((text) => isOverruled(store, text) || saidOtherwiseSince(store, episode, text));
}

function asidesOf(episode: Memory): string[] {
  if (episode.type !== 'episodic' || !mayPresuppose.test(episode.text) || importedDetail(episode)) return [];
  return claimsOf(episode).flatMap(({ text, needsRepeating }) => (needsRepeating ? [] : text));
}

function saidOtherwiseSince(store: Store, { sequence }: Memory, text: string): boolean {
  return store.memories
    .matching(termsOf(text), ['episodic'], searchedForLater)
    .some((other) => other.sequence > sequence && asidesOf(other).some((later) => disputes(later, text)));
}
