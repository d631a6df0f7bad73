// For a pair that the words leave unsure: the model says what each is about, and code decides whether to believe it.

import { z } from 'zod';
import { describeError } from '../../errors.ts';
import type { Store } from '../../memory/store.ts';
import type { ChatMessage, Engine } from '../../model/engine.ts';
import { primerOf } from '../../model/primer.ts';
import { claimsOf } from './claims.ts';
import { genericNouns, listingVerbs, qualifiers } from './vocabulary.ts';
import { type Word, wordsOf } from './words.ts';

const slotsSchema = z.object({ subject: z.string().max(80), value: z.string().max(80) });
const grammar = { type: 'object', properties: { subject: { type: 'string' }, value: { type: 'string' } } };
const examples: [string, z.infer<typeof slotsSchema>][] = [
  ['these days Hugo renders the blog', { subject: 'the blog', value: 'Hugo' }],
  ['we settled on 4 replicas for the gateway', { subject: 'replicas for the gateway', value: '4' }],
  ['ask Noor about anything to do with invoices', { subject: 'invoices', value: 'Noor' }],
];
const maxCharacters = 300;

interface Slots {
  subject: Word[];
  value: Word[];
  /** The content words outside the value. */
  frame: Word[];
}

/**
 * Lets a lesson's new fact supersede the one fact that it is in conflict with, where the model's slots show the same
 * subject with another value. Nonsense or failure leaves the conflict to the user.
 */
export async function settleWithModel(
  store: Store,
  lessonId: string,
  engine: Pick<Engine, 'extract'> | undefined,
  log: (line: string) => void,
): Promise<void> {
  const created = store.lessons.get(lessonId)?.created.map(({ id }) => id) ?? [];
  const [conflict, another] = store.conflicts.involving(created);
  const [newer, older] = [conflict?.newerId, conflict?.olderId].map((id) => id && store.memories.get(id));
  if (!engine || another || !newer || !older || !worthExtracting(newer.text, older.text)) return;
  try {
    const next = await slotsOf(newer.text, engine);
    const previous = next && (await slotsOf(older.text, engine));
    if (!next || !previous || !replaces(next, previous)) return;
    store.transaction(() => {
      if (store.memories.getMany([newer.id, older.id]).length === 2)
        store.lessons.supersede(lessonId, [older], newer.id);
    });
  } catch (error) {
    log(`The model could not help to compare two facts: ${describeError(error)}`);
  }
}

/** The user's own words must announce a change, of a relation that has room for one value. */
function worthExtracting(newer: string, older: string): boolean {
  const [next, previous] = [claimsOf(newer), claimsOf(older)];
  const open = [...next, ...previous].some(
    ({ relation, adds, negative }) => adds || negative || listingVerbs.has(relation),
  );
  const short = Math.max(newer.length, older.length) <= maxCharacters;
  return short && !open && previous.length === 1 && next.some(({ cue }) => cue === 'strong');
}

/** Undefined unless both slots are the user's own words, and different ones. */
async function slotsOf(text: string, engine: Pick<Engine, 'extract'>): Promise<Slots | undefined> {
  const messages: ChatMessage[] = [
    ...primerOf(
      'Copy from the message the thing that it is about, and the value that it gives to that thing.',
      examples,
    ),
    { role: 'user', content: text },
  ];
  const slots = slotsSchema.safeParse(await engine.extract({ messages, schema: grammar, maxTokens: 48 })).data;
  const content = (words: string) => wordsOf(words).filter(({ term }) => term);
  const [own, subject, value] = [content(text), content(slots?.subject ?? ''), content(slots?.value ?? '')];
  const sound = subject.length > 0 && value.length > 0 && within([...subject, ...value], own) && apart(subject, value);
  return sound ? { subject, value, frame: own.filter((word) => apart([word], value)) } : undefined;
}

function replaces(next: Slots, previous: Slots): boolean {
  const telling = ({ subject }: Slots) => subject.filter(({ term }) => !genericNouns.has(term));
  const marks = ({ frame }: Slots) => frame.filter(({ term, sort }) => sort || qualifiers.has(term));
  const alike = (pick: (slots: Slots) => Word[]) =>
    within(pick(next), pick(previous)) && within(pick(previous), pick(next));
  const sorts = [next, previous].flatMap(({ value }) => value.find(({ sort }) => sort)?.sort ?? []);
  return (
    telling(next).length > 0 &&
    alike(telling) &&
    alike(marks) &&
    apart(next.value, previous.value) &&
    new Set(sorts).size <= 1
  );
}

const within = (words: Word[], others: Word[]) =>
  words.every(({ term }) => others.some((other) => other.term === term));
const apart = (words: Word[], others: Word[]) => words.every((word) => !within([word], others));
