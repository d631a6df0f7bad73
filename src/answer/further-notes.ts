// Finds the memories that a question needs though recall does not count them like it.
import { specifiesCode } from '../feedback/code-request.ts';
import { isSkill } from '../feedback/directives.ts';
import { rolesAskedIn, rolesIn } from '../feedback/tool-roles.ts';
import { partsOf } from '../memory/cues.ts';
import type { Recalled } from '../memory/recall.ts';
import type { Memory } from '../memory/records.ts';
import type { Store } from '../memory/store.ts';
import { termsOf } from '../memory/terms.ts';
import { saidInPassing } from '../reflection/consolidation/pending.ts';
import { settle } from './look-alikes.ts';
import {
  asksAboutWishes,
  asksForOverview,
  inquiryOf,
  isQuestion,
  seeksFact,
  speaksOfWhole,
} from './provenance/inquiry.ts';
import { overlookedFact } from './provenance/overlooked.ts';
import { contentOf, particularsOf, Source } from './provenance/sources.ts';

/** Before it says that it does not know, a question about the project gets the facts that are faintly like it. */
const faint = { belowRelevance: 0.36, cosine: 0.22, count: 2 };
const leastCosineOfOurs = 0.25;
const overviewCount = 4;
const identityCount = 2;
const ofIdentity = /\b(?:name|called|describe|about|sum\w*|intro\w*|what(?:'s| is) (?:the|this|our|my) project)\b/i;
const wishCount = 3;
const searchedForRole = 8;
/** A name that more facts than this share is a subject, and no link between two of them. */
const mostLinked = 3;

/** `recalled` are those that the question has already, best first. The result may repeat some. */
export async function furtherNotes(store: Store, question: string, recalled: readonly Recalled[]): Promise<Memory[]> {
  if (asksForOverview(question)) return store.memories.earliestFacts(overviewCount);
  const inquiry = inquiryOf(question);
  const asksValue = seeksFact(inquiry) || inquiry === 'value';
  const ofWishes = asksAboutWishes(question);
  const wishes = ofWishes || (seeksFact(inquiry) && recalled.length === 0) ? await wishesLike(store, question) : [];
  if (specifiesCode(question)) return [...wishes, ...(await namedAsOurs(store, question))];
  if (settle(recalled, question)) return wishes;
  const first = speaksOfWhole(question) && ofIdentity.test(question) ? store.memories.earliestFacts(identityCount) : [];
  const tools = asksValue || isQuestion(question) ? byRole(store, question, recalled) : [];
  if (!asksValue) return [...wishes, ...first, ...tools];
  const weak = recalled.every(({ relevance }) => relevance < faint.belowRelevance);
  const near = weak && seeksFact(inquiry) ? await faintlyLike(store, question) : [];
  return [...wishes, ...first, ...tools, ...near, ...linkedTo(store, question, recalled[0] ?? near[0])];
}

const wishesLike = (store: Store, text: string) =>
  store.recall({ text, types: ['procedural'], count: wishCount, keep: (each) => !isSkill(each) });

/** In a request for code, the words for what it does drown out "our tag prefix". */
async function namedAsOurs(store: Store, request: string): Promise<Memory[]> {
  const [, thing] = /\bour ((?:[\w-]+ ?){1,3})/i.exec(request) ?? [];
  return thing ? store.nearFacts(thing, leastCosineOfOurs, 2) : [];
}

async function faintlyLike(store: Store, question: string): Promise<Memory[]> {
  const near = await store.nearFacts(partsOf(question).at(-1) ?? question, faint.cosine, faint.count);
  const overlooked = overlookedFact(store, question);
  return overlooked ? [...near, overlooked] : near;
}

/** From "which web framework" to a fact that says only Flask, unless one of those recalled names such a tool. */
function byRole(store: Store, question: string, recalled: readonly Memory[]): Memory[] {
  return rolesAskedIn(question).flatMap(({ name, tools }) => {
    const fills = ({ text }: Memory) => rolesIn(text).includes(name);
    if (recalled.some(fills)) return [];
    return store.memories
      .matching(termsOf(tools.join(' ')), ['semantic', 'episodic'], searchedForRole)
      .filter((each) => fills(each) && !each.cold && !each.stale)
      .filter((each) => each.type === 'semantic' || saidInPassing(store, each).length > 0)
      .slice(0, 1);
  });
}

/** From "Team Atlas owns billing" to the other facts about Atlas. */
function linkedTo(store: Store, question: string, fact: Memory | undefined): Memory[] {
  if (fact?.type !== 'semantic') return [];
  const asked = contentOf(question);
  const clause = fact.text.split(/[,;] | and /).find((part) => contentOf(part).some((term) => asked.includes(term)));
  const names = particularsOf(clause ?? '').filter((term) => !asked.includes(term) && !/\d/.test(term));
  return names.slice(0, 1).flatMap((name) => {
    const holders = store.memories
      .matching([name], ['semantic'], mostLinked + 1)
      .filter(({ text, cold, stale }) => !cold && !stale && new Source('memory', null, text).has(name));
    return holders.length <= mostLinked ? holders : [];
  });
}
