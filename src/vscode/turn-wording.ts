// Words what the gate did to an answer, which claims are flagged and which memories it used, for a thread or the chat.
import { flaggedName, flagLabels, gateLabels } from '../partner/remarks.ts';
import type { Turn } from '../partner/views.ts';

export interface Remark {
  label: string;
  /** The user's or the model's words, not yet escaped. */
  text: string;
}

/** One list for each kind, in the order in which they are shown. */
export function remarksOn({ text, gate, claims, memories }: Turn): Remark[][] {
  return [
    gate.map((note) => ({ label: gateLabels[note.action], text: note.text })),
    claims.flatMap((claim) =>
      claim.flag
        ? { label: flagLabels[claim.flag], text: flaggedName(claim) ?? text.slice(claim.start, claim.end) }
        : [],
    ),
    memories.map((memory) => ({ label: memory.byAgent ? "Agent's note used" : 'Memory used', text: memory.text })),
  ];
}
