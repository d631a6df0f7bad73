// How well a memory answers a question, from 0 to 1: by its own meaning and words, and by the turns around it.
import { cosineOf } from '../model/embedder.ts';
import type { Term } from './keywords.ts';
import type { Memory } from './records.ts';

/** `senses` are those of the glossary in which the question uses the term. */
export type AskedTerm = Term & { senses: string[] };

/** A question, or one part of it. */
export interface Probe {
  terms: AskedTerm[];
  /** Undefined where the embedder is not to be had; keywords alone then decide. */
  vector: Float32Array | undefined;
}

/** A memory with what is compared of it. A recall holds a thousand, so they are kept small. */
export interface Reading {
  memory: Memory;
  /** The terms of the question that it holds. */
  terms: readonly string[];
  /** How many different terms it has in all. */
  termCount: number;
  /** Of a fact: its senses in the glossary, and the terms for the roles of its tools. Of other memories, none. */
  senses: readonly string[];
  roles: readonly string[];
  /** One for each chunk. */
  vectors: Float32Array[];
}

/** Below this a memory is unrelated, however salient. */
export const relevanceFloor = 0.24;
/** The cosines that MiniLM gives unrelated sentences and paraphrases; meaning runs from 0 to 1 between them. */
const cosines = { unrelated: 0.1, paraphrase: 0.85 };
const meaningShare = 0.65;
/** A conversation stays on a subject for some turns, and names it in only one of them. */
export const reach = { subject: 2, words: 4 };
const turnShares = { own: 0.38, subject: 0.38, words: 0.24 };
/** How much of a question's match goes to the turn that replies to it. */
const replyShare = 0.35;
/** What a term counts for where a fact has it only in other words. */
const synonymShare = 0.7;
const listedMatch = 0.6;
const ownSubjectShare = 0.4;
/** Two matches that each miss the floor pass it with this sum. */
const jointFloor = 0.38;
/** A turn with fewer terms than this says less. */
const fullTurnTerms = 30;
const brevityExponent = 0.14;

/** Raises a relevance by a share of what it lacks. */
export const lift = (relevance: number, share: number) => relevance + share * (1 - relevance);

/** The least cosine that passes the floor with no word in common. */
export const relatedCosine =
  cosines.unrelated + (relevanceFloor / meaningShare) * (cosines.paraphrase - cosines.unrelated);

/** 1 where the memory has the term, less where it has it in other words, otherwise 0. */
function holding({ terms, senses, roles }: Reading, term: AskedTerm): number {
  if (terms.includes(term.text)) return 1;
  return roles.includes(term.text) || term.senses.some((sense) => senses.includes(sense)) ? synonymShare : 0;
}

/** How many different things among the terms a fact speaks of. The words of one phrase count once. */
export function thingsHeld(reading: Reading, terms: readonly AskedTerm[]): number {
  const held = terms.filter((term) => holding(reading, term) > 0);
  return new Set(held.map(({ text, senses }) => senses.find((sense) => reading.senses.includes(sense)) ?? text)).size;
}

/** What a memory has in common with the terms: words, and apart from them senses, since "log in" is not about logs. */
export function commonGround(reading: Reading, terms: readonly AskedTerm[]): string[] {
  const shared = new Set<string>();
  for (const { text, senses } of terms) {
    if (reading.terms.includes(text) || reading.roles.includes(text)) shared.add(text);
    for (const sense of senses) if (reading.senses.includes(sense)) shared.add(`sense of ${sense}`);
  }
  return [...shared];
}

export const isFact = ({ memory }: Reading) => memory.type === 'semantic';

export function match({ terms, vector }: Probe, reading: Reading): number {
  const words = coverage(terms, [reading]);
  if (!vector || reading.vectors.length === 0) return words;
  const cosine = Math.max(...reading.vectors.map((chunk) => cosineOf(chunk, vector)));
  return meaningShare * meaning(cosine) + (1 - meaningShare) * words;
}

/**
 * The relevance of each of some consecutive turns. One that has nothing of its own in common with the question gets 0,
 * unless it replies to a turn that has.
 */
export function matchTurns(probe: Probe, turns: readonly Reading[]): number[] {
  const own = turns.map((turn) => match(probe, turn));
  return turns.map((turn, index) => {
    const within = <Item>(items: readonly Item[], distance: number) =>
      items.slice(Math.max(0, index - distance), index + distance + 1);
    const [mine = 0, previous = 0] = [own[index], own[index - 1]];
    const asked = /[?？]/.test(turns[index - 1]?.memory.text ?? '') && turn.memory.origin === 'imported' ? previous : 0;
    if (mine < relevanceFloor / 4 && asked < relevanceFloor) return 0;
    const inContext =
      turnShares.own * mine +
      turnShares.subject * Math.max(...within(own, reach.subject)) +
      turnShares.words * coverage(probe.terms, within(turns, reach.words));
    return lift(Math.max(mine, inContext), replyShare * asked);
  });
}

/**
 * A memory must suit the whole question too, since a part such as "who owns it" has its subject there. A part of one
 * word, as in a list, says nothing more of the memories that hold the word. A fact that has two things of the part, such
 * as its subject and what is asked of it, depends less on the rest.
 */
export function matchPart(part: Probe, reading: Reading, whole: number): number {
  const listed = part.terms.length === 1 && coverage(part.terms, [reading]) === 1;
  const own = listed ? listedMatch : match(part, reading);
  const standsAlone = isFact(reading) && thingsHeld(reading, part.terms) > 1;
  const context = standsAlone ? lift(whole, ownSubjectShare * own) : whole;
  if (context < relevanceFloor / 3) return 0;
  if (Math.max(own, whole) < relevanceFloor && own + whole < jointFloor) return 0;
  return lift(Math.sqrt(own * context), relevanceFloor);
}

/** A factor up to 1 for how much an episode has to tell. */
export function substance({ termCount }: Reading): number {
  return Math.min(1, (termCount + 1) / fullTurnTerms) ** brevityExponent;
}

function meaning(cosine: number): number {
  return Math.min(1, Math.max(0, (cosine - cosines.unrelated) / (cosines.paraphrase - cosines.unrelated)));
}

/** The share of the terms' weight that the readings hold between them. */
function coverage(terms: readonly AskedTerm[], readings: readonly Reading[]): number {
  let [matched, total] = [0, 0];
  for (const term of terms) {
    total += term.weight;
    let most = 0;
    for (const reading of readings) most = Math.max(most, holding(reading, term));
    matched += term.weight * most;
  }
  return total === 0 ? 0 : matched / total;
}
