// What a question took for granted is of use at once, though sleep makes a fact of it only on a later day.
import { importedDetail } from '../../feedback/transcript/imported-turns.ts';
import type { Memory } from '../../memory/records.ts';
import type { Store } from '../../memory/store.ts';
import { isOvertaken } from './admission.ts';
import { claimsOf } from './claims.ts';

/** Spares most episodes a closer reading. */
const mayPresuppose = /\b(?:we|ours?|since|because|given that|now that)\b/i;

/** The facts that sleep would take from a chat message without a model, less those that are known or disputed. */
export function saidInPassing(store: Store, episode: Memory): string[] {
  if (!mayPresuppose.test(episode.text) || importedDetail(episode)) return [];
  return claimsOf(episode).flatMap(({ text, needsRepeating }) =>
    needsRepeating || isOvertaken(store, text) ? [] : text,
  );
}
