// The words in which every adapter tells what the gate did, why a claim is flagged, and what the plain model was given.
import type { Claim, GateNote, RuleCheck } from './views.ts';

export const gateLabels: Record<GateNote['action'], string> = {
  withheld: 'Withheld',
  marked: 'Still broken',
  rewritten: 'Rewritten',
  repaired: 'Repaired',
  waived: 'Waived',
};

/** More repairs than this fold into one line. */
export const repairsListed = 2;

export const flagLabels: Record<NonNullable<Claim['flag']>, string> = {
  fact: 'Nothing supports this',
  path: 'No such file in the workspace',
  symbol: "Not in the workspace's code",
  action: 'Nothing shows that this was done',
  memory: 'No record that you said this',
};

/** The path or symbol that a claim's flag is about. It is the model's text, not yet escaped. */
export const flaggedName = ({ flag, reference }: Claim) => (flag === 'path' || flag === 'symbol' ? reference : null);

/** Null where there was no rule to check. */
export function ruleVerdict({ checked, broken }: RuleCheck): string | null {
  if (checked === 0) return null;
  if (checked === 1) return broken.length === 0 ? 'Keeps your rule.' : 'Breaks your rule.';
  return broken.length === 0 ? `Keeps your ${checked} rules.` : `Breaks ${broken.length} of your ${checked} rules.`;
}

export function plainGiven(exchanges: number, attachments: number): string {
  const some = (count: number, noun: string) => (count === 0 ? [] : `${count} ${noun}${count === 1 ? '' : 's'}`);
  const given = ['the question', some(attachments, 'attachment'), some(exchanges, 'earlier exchange')].flat();
  return `Given ${new Intl.ListFormat('en-GB').format(given)}. No memories, no directives and no gate.`;
}
