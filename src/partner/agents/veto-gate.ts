// The part of the gate that a veto needs. It is a bundle of its own, loaded only where there are rules.
import './without-jit.ts';
import { asDirective, isSkill, rulesOf } from '../../feedback/directives.ts';
import { type Action, type ActionBreach, breachesOf, type Suspicion, suspicionOf } from '../../gate/actions.ts';
import { languageOfPath } from '../../gate/document/language.ts';
import { loadOnly } from '../../gate/document/syntax-tree.ts';
import type { StoredDirective } from '../../memory/read-only.ts';
import type { Memory } from '../../memory/records.ts';

export interface Judgement {
  breaches: ActionBreach[];
  /** Only where there are none. */
  suspicion?: Suspicion;
}

export function judge(stored: readonly StoredDirective[], action: Action): Judgement {
  loadOnly([action.kind === 'command' ? 'shell' : (action.language ?? languageOfPath(action.path))]);
  const rules = rulesOf(stored.filter((row) => !isSkill(row)).map((row) => asDirective(row as Memory)));
  const breaches = breachesOf(rules, action);
  return { breaches, suspicion: breaches.length === 0 ? suspicionOf(rules, action) : undefined };
}
