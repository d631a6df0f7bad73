// Asks the model where a presupposed fact ends, and keeps its wording only if it is the user's, word for word.

import { z } from 'zod';
import type { Memory } from '../../memory/records.ts';
import type { ChatMessage, Engine } from '../../model/engine.ts';
import { primerOf } from '../../model/primer.ts';
import { asSentence, type Claim, openClauses, standsAlone } from './claims.ts';

const proposalSchema = z.object({ fact: z.string() });
const schema = { type: 'object', properties: { fact: { type: 'string' } }, required: ['fact'] };
const primer = primerOf('Copy the fact in the clause after "that" or "which". Leave out whatever follows it.', [
  ['our script that resizes avatars use so much memory', { fact: 'Our script resizes avatars.' }],
  ['our queue which does not keep order', { fact: 'Our queue does not keep order.' }],
  ['our worker that sends receipts by email hang on startup', { fact: 'Our worker sends receipts by email.' }],
]);
/** To stop before one of these would change what was said. */
const qualifies = /\b(?:not|no|never|only|except|unless|but|or|without|rarely|sometimes)\b|n't\b/;
/** A fact cannot end on one of these. */
const dangles = /^(?:a|an|the|to|in|on|of|for|from|with|by|at|and|is|are|does|do|not|never)$/;

/** `engine` is called only for an episode that needs it, and gives nothing where no model is present. */
export async function proposedClaims(
  episode: Memory,
  engine: () => Promise<Engine | undefined>,
  signal?: AbortSignal,
): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const clause of openClauses(episode)) {
    const messages: ChatMessage[] = [...primer, { role: 'user', content: clause.text }];
    const proposal = await (await engine())?.extract({ messages, schema, maxTokens: 60 }, signal);
    const text = verified(proposalSchema.safeParse(proposal).data?.fact ?? '', clause);
    if (text) claims.push({ text, needsRepeating: false });
  }
  return claims;
}

/** The start of the clause that the proposal repeats, in the user's spelling. */
function verified(proposal: string, { text, runsOn }: { text: string; runsOn: boolean }): string | undefined {
  const subjectWords = text.split(/ (?:that|which) /i)[0]?.split(' ').length ?? 0;
  const said = text.replace(/ (?:that|which) /i, ' ').split(/\s+/);
  const proposed = proposal.trim().split(/\s+/).map(plain);
  const kept = said.slice(0, proposed.length).join(' ').replace(/,$/, '');
  const rest = said.slice(proposed.length).map(plain);
  const sound =
    proposed.every((word, index) => word === plain(said[index] ?? ' ')) &&
    proposed.length >= subjectWords + 2 &&
    !dangles.test(proposed.at(-1) ?? '') &&
    !qualifies.test(rest.join(' ')) &&
    (rest.length > 0 || !runsOn);
  return sound && standsAlone(kept) ? asSentence(kept) : undefined;
}

function plain(word: string): string {
  return word.toLowerCase().replace(/[.,]$/, '');
}
