// Collects what an answer could have known: the memories, directives, files and words of the user behind it.

import { activeDirectives, isSkill } from '../../feedback/directives.ts';
import { confirmedAnswer, outcomesOf } from '../../feedback/episodes.ts';
import { splitSentences } from '../../feedback/sentences.ts';
import type { Memory } from '../../memory/records.ts';
import type { Store } from '../../memory/store.ts';
import type { TurnRecord } from '../../memory/turns.ts';
import { saidInPassing } from '../../reflection/consolidation/pending.ts';
import type { Attachment } from '../prompt.ts';
import { attachmentLabel } from '../wording.ts';
import { admissionUnder, wordedUnder } from './admission.ts';
import { type Inquiry, inquiryOf, seeksFact } from './inquiry.ts';
import { contentOf, particularsOf, Source } from './sources.ts';

export interface Evidence {
  question: string;
  inquiry: Inquiry;
  sources: Source[];
  /** The commands that were seen to run after the previous answer. */
  runs: { episodeId: string; command: string; passed: boolean }[];
  history: readonly TurnRecord[];
  /** What the user has said on a subject, whether or not it was recalled for this question. */
  everSaid(text: string): Source[];
  /** The values that a fact has taken the place of. They are only compared with the answer, and never shown. */
  formerValues(id: string): string[];
  /** How to say that it does not know, where the user's directives allow code to say it. */
  admission(): string | undefined;
  /** Another text of code's own, as the directives allow it. */
  worded(text: string): string | undefined;
  /** The memories that came with the question, as the model was given them. */
  notes: Given['memories'];
}

export interface Given {
  turn: TurnRecord;
  attachments: readonly Attachment[];
  history: readonly TurnRecord[];
  memories: readonly { id: string; text: string }[];
}

const ratedCount = 20;
const scannedCharacters = 20_000;
const asks = /\?\s*$|^(?:what|which|who|where|when|why|how|did|do (?:we|i|you)|does|is|are|tell me|say|confirm)\b/i;

export async function evidenceFor(store: Store, given: Given): Promise<Evidence> {
  const { turn, attachments, history, memories } = given;
  const { question } = turn;
  const inquiry = inquiryOf(question);
  // A file bears on any question, so with one the ratings would decide nothing.
  const rated =
    (seeksFact(inquiry) || inquiry === 'value') && attachments.length === 0
      ? await store.recall({ text: question, types: ['semantic', 'episodic', 'procedural'], count: ratedCount })
      : [];
  const relevance = (id: string) => rated.find((memory) => memory.id === id)?.relevance;
  const sourceOf = (memory: Memory) => {
    if (memory.type !== 'episodic') {
      const kind = memory.type === 'procedural' && !isSkill(memory) ? 'directive' : 'memory';
      return new Source(kind, memory.id, memory.text, relevance(memory.id), memory.origin === 'agent');
    }
    const answer = confirmedAnswer(store, memory);
    const text = [statedIn(memory.text), ...saidInPassing(store, memory), answer ?? []].flat().join('\n');
    return new Source('episode', memory.id, text, relevance(memory.id));
  };
  const turns = [turn, ...history.toReversed()];
  const inPrompt = [...memories.map(({ id }) => id), ...turns.flatMap(({ id }) => heldBy(store, id))];
  const [previous] = store.memories.getMany([history.at(-1)?.episodeId ?? '']);
  const directives = activeDirectives(store);
  const recalled = store.memories
    .getMany(inPrompt.filter((id) => !directives.some((each) => each.id === id)))
    .map(sourceOf);
  return {
    ...{ question, inquiry, history },
    notes: memories,
    formerValues: (id) => formerValues(store, id),
    admission: () => admissionUnder(directives),
    worded: (text) => wordedUnder(directives, text),
    sources: [
      ...recalled,
      ...directives.map(({ id, text }) => new Source('directive', id, text, relevance(id))),
      ...[...attachments, ...history.flatMap((past) => past.attachments as Attachment[])].map(
        (file) => new Source('file', attachmentLabel(file), `${file.path}\n${file.text}`),
      ),
      // A message that changed a fact often names the old value too. The new one is among the memories.
      ...turns
        .filter(({ id }) => id === turn.id || !store.lessons.ofTurn(id).some(({ superseded }) => superseded.length > 0))
        .map((each) => new Source('episode', each.episodeId, statedIn(each.question))),
    ].filter(({ text }) => text.trim() !== ''),
    runs: previous ? runsOf(previous) : [],
    everSaid: (text) =>
      store.memories.matching(contentOf(text), ['semantic', 'episodic', 'procedural'], ratedCount).map(sourceOf),
  };
}

function formerValues(store: Store, id: string): string[] {
  const lessonId = store.memories.get(id)?.lessonId;
  const replaced = (lessonId && store.lessons.get(lessonId)?.superseded) || [];
  return replaced.flatMap(({ type, text }) => (type === 'semantic' ? particularsOf(text) : []));
}

/** The memories that a turn's message holds or states. */
function heldBy(store: Store, turnId: string): string[] {
  const stated = store.lessons.ofTurn(turnId).flatMap(({ created }) => created);
  return [...store.turns.uses(turnId).map(({ memory }) => memory), ...stated].map(({ id }) => id);
}

/** A question is no evidence of what it asks, nor a request to invent of what it supposes. */
function statedIn(message: string): string {
  if (inquiryOf(message) === 'invention') return '';
  const sentences = message.slice(0, scannedCharacters).split('\n').flatMap(splitSentences);
  const presupposed = (sentence: string) => /^(?:why|how|since|given)\b.*\b(?:our|my|we)\b/i.test(sentence);
  return sentences.filter((sentence) => !asks.test(sentence) || presupposed(sentence)).join('\n');
}

function runsOf(episode: Memory): Evidence['runs'] {
  return outcomesOf(episode).flatMap((outcome) =>
    'command' in outcome
      ? [{ episodeId: episode.id, command: outcome.command, passed: outcome.kind === 'passed' }]
      : [],
  );
}
