// Asks the scars' classifiers about a tool call. A doubt is put to the user; it never blocks.
import { activeDirectives } from '../../feedback/directives.ts';
import { ScarRisks } from '../../feedback/risk/scar-risks.ts';
import type { Suspicion } from '../../gate/actions.ts';
import { thresholds } from '../../gate/classifier.ts';
import type { Store } from '../../memory/store.ts';

/** A scar whose mistake the call resembles. */
export interface Doubt {
  directive: string;
  directiveText: string;
}

export async function doubtsAbout(store: Store, suspicion: Suspicion): Promise<Doubt[]> {
  const scars = activeDirectives(store).filter(
    ({ id, strength }) => strength === 'scar' && suspicion.scars.includes(id),
  );
  const risks = await ScarRisks.of(store).ofAction(suspicion.text, scars);
  return scars
    .filter(({ id }) => (risks.get(id) ?? 0) >= thresholds.action)
    .map(({ id, text }) => ({ directive: id, directiveText: text }));
}
