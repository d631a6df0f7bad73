// Spares a processor a long list of bans. Every token of a prompt slows every token of its answer, and the gate keeps them.
import { type Directive, rulesOf } from '../feedback/directives.ts';
import { mentions } from '../gate/document/bad-examples.ts';
import { keywordsOf, type Rule } from '../gate/findings.ts';
import type { Store } from '../memory/store.ts';
import type { Engine } from '../model/engine.ts';
import type { Advice } from './advice.ts';
import { listItem } from './wording.ts';

/** Up to this many stand in the system message. */
const fewBans = 8;
const maxRelevant = 3;
const scannedCharacters = 2000;
const forbids = /^(?:please )?(?:never|no|don'?t|do not|avoid|stop)\b/i;

/**
 * The rules among `spoken` that leave the system message. They are counted as they stood when the history began, so a
 * new one never costs a conversation its prefix. Scars always stay.
 */
export function crowdedBans(spoken: readonly Directive[], historyBegan = Number.POSITIVE_INFINITY): Rule[] {
  const standing = spoken.filter(({ text, createdAt }) => createdAt < historyBegan && forbids.test(text));
  const bans = rulesOf(standing).filter(({ strength }) => strength === 'rule');
  return bans.length > fewBans ? bans : [];
}

/** Those that go with one question: what it names, what went wrong on its like, and the nearest in meaning. */
export async function chooseBans(
  store: Store,
  bans: readonly Rule[],
  { question, atRisk }: { question: string; atRisk: readonly Rule[] },
  engine: Pick<Engine, 'countTokens'>,
): Promise<Advice> {
  if (bans.length === 0 || question === '') return { chosen: [], leftOut: [] };
  const keep = (memory: { id: string }) => bans.some(({ id }) => id === memory.id);
  const near = await store.recall({ text: question, types: ['procedural'], count: maxRelevant, keep });
  const opening = question.slice(0, scannedCharacters);
  const chosen = bans.filter(
    (ban) => [...atRisk, ...near].some(({ id }) => id === ban.id) || mentions(opening, keywordsOf(ban)),
  );
  const rest = bans.filter((ban) => !chosen.includes(ban));
  const [tokens = 0] = await engine.countTokens([rest.map(({ text }) => listItem(text)).join('\n')]);
  const label = `${rest.length} bans on other subjects, which the gate enforces`;
  return {
    chosen: chosen.map(({ id, text }) => ({ id, text })),
    leftOut: rest.length > 0 ? [{ kind: 'directive', label, tokens, reason: 'relevance' }] : [],
  };
}
