// Stores what the user says is true, in place of what it replaces.
import type { Memory } from '../memory/records.ts';
import type { Store } from '../memory/store.ts';
import { termsOf } from '../memory/terms.ts';
import type { TurnRecord } from '../memory/turns.ts';
import { blamed } from './supersession/blame.ts';
import { confirms } from './supersession/confirmation.ts';
import { withoutLeadIn } from './supersession/lead-ins.ts';
import { retractionIn } from './supersession/retraction.ts';
import { type Revision, revise, rivalsIn } from './supersession/revision.ts';
import { type Teaching, weightOf } from './teaching.ts';
import { core } from './utterance.ts';

const candidateCount = 40;
const maxSearchTerms = 48;
const quotedQuestionCharacters = 200;
/** For so long after a statement, "it" and "that" can point to it. */
const attentionMs = 60 * 60 * 1000;

/**
 * Returns the facts now in force on the subject: a new memory, or the one that already says the same. A retraction
 * leaves none, unless it brings an earlier one back.
 */
export function learnFact(store: Store, words: string, teaching: Teaching): Memory[] {
  const { text, besides, same, retired, unsure, undoes } = weigh(store, words, teaching);
  const add = (wording: string) =>
    store.memories.add({ type: 'semantic', text: wording, derivedFrom: teaching.derivedFrom, ...weightOf(teaching) });
  const vouchedFor = same?.origin === 'reflected' && teaching.origin !== 'reflected';
  const known =
    same && !vouchedFor && (teaching.origin !== 'corrected' || same.origin === 'corrected') ? same : undefined;
  // These come first, so that the statement itself is the last thing told.
  const survivors = retired.map(({ fact, remainder }) =>
    (undoes ? predecessors(store, fact) : remainder ? [remainder] : []).map(add),
  );
  const others = besides
    .filter((wording) => !factsNear(store, wording, 'user').some((held) => sameWords(held.text, wording)))
    .map(add);
  const fact = known ?? (text ? add(text) : undefined);
  if (fact && same && !known) {
    store.lessons.supersede(teaching.lessonId, [same], fact.id);
    if (same.pinned) store.fading.pin([fact.id], true);
  }
  retired.forEach((older, index) => {
    const outdated = [
      older.fact,
      ...store.replay.repeating(older.fact).filter(({ id }) => !teaching.derivedFrom?.includes(id)),
    ];
    store.lessons.supersede(teaching.lessonId, outdated, (fact ?? survivors[index]?.[0])?.id ?? null);
  });
  if (fact && !known) for (const older of unsure) store.conflicts.add({ newerId: fact.id, olderId: older.id });
  if (teaching.origin !== 'reflected') overruleNotes(store, words, fact, teaching);
  return [...(fact ? [fact] : []), ...survivors.flat(), ...others];
}

/** The user's facts, or agents' notes, that share a statement's words or name a rival of its tools. Newest first. */
export function factsNear(store: Store, statement: string, side: 'user' | 'agents'): Memory[] {
  const holding = (text: string) =>
    store.memories.matching([...new Set(termsOf(text))].slice(0, maxSearchTerms), ['semantic'], candidateCount, side);
  return newestFirst([...holding(statement), ...holding(rivalsIn(statement).join(' '))]);
}

export const sameWords = (one: string, other: string): boolean => normalised(one) === normalised(other);

/** Agents' notes are weighed apart, so that they cannot change what the words do to the user's own facts. */
function overruleNotes(store: Store, words: string, fact: Memory | undefined, teaching: Teaching): void {
  const said = statementIn(words);
  const notes = factsNear(store, said, 'agents');
  if (notes.length === 0) return;
  const { retired, unsure } = revise(words, said, { facts: notes, correcting: teaching.origin === 'corrected' });
  const outdated = notes.filter(
    (note) => retired.some((each) => each.fact === note) || sameWords(note.text, fact?.text ?? ''),
  );
  store.lessons.supersede(teaching.lessonId, outdated, fact?.id ?? null);
  if (fact?.lessonId !== teaching.lessonId) return;
  for (const note of unsure) if (!outdated.includes(note)) store.conflicts.add({ newerId: fact.id, olderId: note.id });
}

/** Whether the words, taken as a fact, would take another's place. */
export function contradictsFact(store: Store, words: string, teaching: Teaching): boolean {
  const { same, retired } = weigh(store, words, teaching);
  return same !== undefined || retired.length > 0;
}

function weigh(store: Store, words: string, teaching: Teaching): Revision<Memory> & { same?: Memory } {
  const { corrected, origin } = teaching;
  const said = statementIn(words);
  const last = lastTold(store, teaching);
  const chat = teaching.overheard && teaching.source ? store.turns.get(teaching.source) : undefined;
  const facts = newestFirst([...factsNear(store, said, 'user'), ...(last ? [last] : [])]);
  const revision = revise(words, said, {
    facts,
    latest: facts.find(({ id }) => id === last?.id),
    inReach: ({ createdAt }) => !chat || chat.createdAt - createdAt < attentionMs || /\bi (?:said|told)\b/i.test(said),
    correcting: origin === 'corrected',
  });
  // A correction that only repeats part of a fact confirms it. Stored beside it, one of the two would outlive a change.
  const repeated =
    corrected && revision.retired.length === 0 && facts.find(({ text }) => confirms(revision.text, text));
  if (repeated) return { ...revision, text: repeated.text, same: repeated, unsure: [] };
  // A bare "scratch that", given as the correction of an answer, means the fact behind the answer.
  const pointsAtAnswer = revision.text !== '' || !(teaching.overheard || retractionIn(said)?.about);
  if (corrected && revision.retired.length === 0 && pointsAtAnswer) {
    const fact = behind(store, revision.text, corrected);
    if (fact) revision.retired.push({ fact, remainder: '' });
    const stated = fact ? revision.text.replace(/,\s*not\s+[^,;]{1,40}?(?=\.?$)/i, '') : revision.text;
    revision.text = stated && standingAlone(stated, corrected.question);
  }
  const same = facts.find((fact) => sameWords(fact.text, revision.text));
  const retired = revision.retired.filter(({ fact }) => fact.id !== same?.id);
  return {
    ...revision,
    same,
    retired,
    unsure: revision.unsure.filter((fact) => !retired.some((each) => each.fact.id === fact.id)),
  };
}

function statementIn(words: string): string {
  const rest = core(withoutLeadIn(words.trim()));
  return rest && rest !== words ? statementIn(rest) : words;
}

function newestFirst(facts: readonly Memory[]): Memory[] {
  return [...new Map(facts.map((fact) => [fact.id, fact])).values()].sort((a, b) => b.sequence - a.sequence);
}

/** In a conversation, "it" reaches back one turn and no further. */
function lastTold(store: Store, { lessonId, corrected, overheard, follows }: Teaching): Memory | undefined {
  const last = store.lessons.lastTaught(lessonId, attentionMs);
  const inReach =
    last?.lessonId === lessonId || !(corrected || overheard) || last?.source === (corrected?.id ?? follows);
  return last?.type === 'semantic' && inReach ? store.memories.get(last.id) : undefined;
}

function predecessors(store: Store, fact: Memory): string[] {
  const lesson = fact.lessonId === null ? undefined : store.lessons.get(fact.lessonId);
  const replaced = lesson?.created.filter(({ type }) => type === 'semantic').length === 1 ? lesson.superseded : [];
  return replaced
    .filter(({ type, origin, text }) => type === 'semantic' && origin !== 'agent' && !sameWords(text, fact.text))
    .map(({ text }) => text);
}

function behind(store: Store, correction: string, turn: TurnRecord): Memory | undefined {
  const used = store.memories.getMany(store.turns.uses(turn.id).map(({ memory }) => memory.id));
  return blamed(
    correction,
    turn,
    used.filter(({ type }) => type === 'semantic'),
  );
}

/** "It's 8443" means nothing a week later, so it keeps the question that it answers. */
function standingAlone(correction: string, question: string): string {
  const asked = new Set(termsOf(question));
  const terms = termsOf(correction.replace(/,\s*not\s.*$/i, ''));
  const leansOnQuestion =
    /^(?:it|its|they|that|thats)\b/i.test(correction) ||
    (terms.length <= 2 && !/\b(?:is|are)\b/.test(correction) && !terms.some((term) => asked.has(term)));
  if (!leansOnQuestion) return correction;
  return `${question.replace(/\s+/g, ' ').trim().slice(-quotedQuestionCharacters)} → ${correction}`;
}

function normalised(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[.!。\s]+$/, '');
}
