// Chooses what a question is asked with: the memories worth sending, and the history that may be repeated.
import { posix } from 'node:path';
import { specifiesCode } from '../feedback/code-request.ts';
import { confirmedAnswer, repeatsLesson } from '../feedback/episodes.ts';
import { keptFromPrompts } from '../feedback/transcript/imported-turns.ts';
import { anchorsIn } from '../memory/anchors.ts';
import { codeNamesIn, partsOf } from '../memory/cues.ts';
import type { Recalled } from '../memory/recall.ts';
import type { Memory } from '../memory/records.ts';
import { places } from '../memory/selection.ts';
import type { Store } from '../memory/store.ts';
import { termsOf } from '../memory/terms.ts';
import type { TurnRecord } from '../memory/turns.ts';
import { isOutdated, saidInPassing } from '../reflection/consolidation/pending.ts';
import type { Skill } from '../reflection/skills/skills.ts';
import { skillFor } from '../reflection/skills/using.ts';
import { furtherNotes } from './further-notes.ts';
import type { PastTurn } from './layout.ts';
import { withoutLookAlikes } from './look-alikes.ts';
import type { Attachment } from './prompt.ts';
import { asksAboutWishes, surelyOfProject } from './provenance/inquiry.ts';

const memoryCount = 8;
const memoriesForPart = 4;
/** Weaker matches than this share of the best one's relevance mislead a small model more than they help it. */
const shareOfBest = 0.55;
/** A small model copies an earlier answer that it is shown, so that must be this relevant, or have most of the words asked. */
const leastForExample = 0.6;
/** Symbols are taken from this much of an attachment. */
const scannedCharacters = 20_000;
const followUpTerms = 4;
const quotedAnswerCharacters = 400;
const looksBack =
  /\b(?:earlier|before|yesterday|ago|last (?:time|week|month|[a-z]{3,6}day)|previous(?:ly)?|did (?:i|we)|i (?:asked|said|told))\b/i;
const leansOnHistory = /^(?:and|what about|how about|why)\b|\b(?:it|its|that|those|they|them)\b/i;

export type History = (TurnRecord & PastTurn)[];

/** Starts where the last prompt's history started, so that each prompt extends the one before. */
export function gatherHistory(
  store: Store,
  turn: Pick<TurnRecord, 'conversationId' | 'plain'>,
  replacing?: string,
): History {
  const turns = store.turns
    .history(turn.conversationId)
    .filter(({ id, plain }) => id !== replacing && (plain || !turn.plain));
  const from = turns.at(-1)?.historyFrom ?? 0;
  return turns
    .filter(({ sequence }) => sequence >= from)
    .flatMap((past) => {
      const sent = store.turns.uses(past.id).flatMap((use) => (use.sent ? [use.memory] : []));
      // What was said in passing is no fact yet, so nothing retires the turns that were told it.
      return sent.some((memory) => isOutdated(store, memory)) ? [] : { ...past, memories: sent.map(({ id }) => id) };
    });
}

/** Any skill, then the best for each part of the question, worded for the prompt. `stated` are those that the question holds. */
export async function gatherMemories(
  store: Store,
  { question, attachments }: { question: string; attachments: readonly Attachment[] },
  history: History,
  stated: readonly string[],
): Promise<{ id: string; text: string }[]> {
  const previous = history.at(-1)?.question;
  const followsUp =
    previous !== undefined && leansOnHistory.test(question) && termsOf(question).length <= followUpTerms;
  const inHistory = new Set(history.map(({ episodeId }) => episodeId));
  const skill = await skillFor(store, question);
  const ofWishes = asksAboutWishes(question);
  const ofThePast = looksBack.test(question);
  const telling = (episode: Memory) =>
    !inHistory.has(episode.id) &&
    !skill?.evidence.includes(episode.id) &&
    !repeatsLesson(episode) &&
    !keptFromPrompts(episode) &&
    (episode.origin !== 'observed' ||
      (!ofWishes && (ofThePast || confirmedAnswer(store, episode) !== undefined)) ||
      saidInPassing(store, episode).length > 0);
  const paths = attachments.map(({ path }) => path.replaceAll('\\', '/'));
  const overtaken = (fact: Memory) => fact.stale && anchorsIn(fact).some(({ file }) => paths.includes(file));
  const recalled = await store.recall({
    text: question,
    after: followsUp ? previous.slice(0, 300) : undefined,
    activeNames: [
      ...paths.flatMap((path) => [path, posix.basename(path)]),
      ...attachments.flatMap(({ text }) => codeNamesIn(text.slice(0, scannedCharacters))),
    ],
    types: ['semantic', 'episodic'],
    rivalsAdd: true,
    count: Math.max(memoryCount, memoriesForPart * partsOf(question).length),
    keep: (memory) => !stated.includes(memory.id) && (memory.type !== 'episodic' || telling(memory)),
  });
  const asked = new Set(termsOf(question));
  const hasItsWords = ({ text }: Recalled) =>
    termsOf(text).filter((term) => asked.has(term)).length > asked.size / 2 &&
    specifiesCode(text) === specifiesCode(question);
  const isLooseExample = (memory: Recalled) =>
    memory.origin === 'observed' &&
    memory.relevance < leastForExample &&
    !hasItsWords(memory) &&
    (!ofThePast || surelyOfProject(question)) &&
    saidInPassing(store, memory).length === 0;
  const best = Math.max(...recalled.map(({ relevance }) => relevance));
  const rivals = store.conflicts.involving(recalled.map(({ id }) => id)).map(({ newerId }) => newerId);
  const apt = withoutLookAlikes(recalled, question, rivals)
    .filter((memory) => !overtaken(memory) && !isLooseExample(memory))
    .filter(({ relevance, place }) => place < places.runnerUp || relevance >= best * shareOfBest)
    .sort((a, b) => a.place - b.place);
  const further = (await furtherNotes(store, question, apt)).filter(({ id }) => !stated.includes(id));
  const chosen = new Map([...apt, ...further].map((memory) => [memory.id, memory]));
  const memories = [...chosen.values()].map((memory) => ({ id: memory.id, text: worded(store, memory) }));
  return skill ? [{ id: skill.id, text: wordedSkill(skill) }, ...memories] : memories;
}

/** The facts that reached the model only through the history, and that its answer draws on all the same. */
export function echoedMemories(store: Store, history: History, answer: string): string[] {
  const answered = new Set(termsOf(answer));
  const seen = history.flatMap((turn) => [
    ...store.memories.getMany(turn.memories),
    ...store.lessons.ofTurn(turn.id).flatMap(({ created }) => store.memories.getMany(created.map(({ id }) => id))),
  ]);
  return seen
    .filter(({ type, text }) => type === 'semantic' && termsOf(text).some((term) => answered.has(term)))
    .map(({ id }) => id);
}

function worded(store: Store, memory: Memory): string {
  if (memory.type === 'episodic') return retell(store, memory);
  const text =
    memory.origin === 'agent'
      ? `An agent, not the user, noted (unconfirmed): ${JSON.stringify(memory.text)}`
      : dated(store, memory);
  return memory.stale ? `${text} (possibly outdated: the code has changed since)` : text;
}

const wordedSkill = ({ situation, steps }: Skill) =>
  `Steps that worked for an earlier question (${JSON.stringify(situation)}):\n${steps}`;

/** Of two facts that may conflict, each says when it was told. */
function dated(store: Store, { id, text, createdAt }: Memory): string {
  const conflicts = store.conflicts.involving([id]);
  if (conflicts.length === 0) return text;
  const order = conflicts.some(({ olderId }) => olderId === id) ? 'earlier' : 'latest';
  return `${text} (${order}, told on ${new Date(createdAt).toISOString().slice(0, 10)})`;
}

function retell(store: Store, episode: Memory): string {
  const answer = confirmedAnswer(store, episode);
  const date = new Date(episode.createdAt).toISOString().slice(0, 10);
  const asides = saidInPassing(store, episode);
  if (asides.length > 0) return asides.join(' ');
  if (answer === undefined) return `On ${date} the user said: ${episode.text}`;
  // A note that opens with a request like the new one reads as a pattern, and a small model copies its frame.
  const quoted = answer.slice(0, quotedAnswerCharacters);
  return `A good answer to an earlier question (${date}, ${JSON.stringify(episode.text)}):\n${quoted}`;
}
