// Sleep: the day's fading, a check of every fact about code, consolidation, replay, skills, reflection and metabolism.
import { once } from 'node:events';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { CodeFacts } from '../feedback/code-facts.ts';
import type { Faded } from '../memory/fading.ts';
import type { Memory } from '../memory/records.ts';
import type { Store } from '../memory/store.ts';
import type { DigestContext } from '../metabolism/digest.ts';
import type { Engine } from '../model/engine.ts';
import { type Consolidated, consolidate } from './consolidation/consolidate.ts';
import type { SleepProgress } from './progress.ts';
import { nothingReflected, type Reflected, reflect } from './reflect.ts';
import { type Replayed, replayFailures } from './replay/replay.ts';
import { learnSkills } from './skills/practice.ts';
import type { Skill } from './skills/skills.ts';

export interface SleepContext {
  store: Store;
  codeFacts: CodeFacts;
  /** Gives nothing where no model is present. */
  engine(): Promise<Engine | undefined>;
  onProgress?: (progress: SleepProgress) => void;
  signal?: AbortSignal;
  /** Nobody asked for it, so it does not make today a day of use. */
  unattended?: boolean;
  /** Set where metabolism is on. Gives corrections their steps, or says why it cannot. */
  digest?: (context: DigestContext) => Promise<string | undefined>;
}

export interface Slept extends Faded, Consolidated, Replayed {
  /** The facts whose mark `stale` was set or cleared. */
  rechecked: Memory[];
  /** The episodes that are too new to consolidate. */
  waiting: number;
  skills: Skill[];
  reflected: Reflected;
  /** Where metabolism is on: how many corrections went into cold state, and why the model can have none. */
  metabolised?: { corrections: number; note: string | null };
}

/** Bounds how long other work and other processes wait, and what a stop loses. */
const batchSize = 100;

export const nothingSlept = (): Slept => ({
  ...{ faded: 0, cooled: 0, rechecked: [], episodes: 0, facts: [], waiting: 0, replayed: 0, recurring: [], skills: [] },
  reflected: nothingReflected(),
});

/**
 * An abort ends it after the batch in hand, and it resolves with what was done. Another call goes on from there, and
 * adds to `earlier`.
 */
export async function sleep(context: SleepContext, earlier = nothingSlept()): Promise<Slept> {
  const { store, engine, signal, onProgress } = context;
  const slept = structuredClone(earlier);
  const announce = (step: SleepProgress['step']) => onProgress?.({ step, done: 0, total: 0 });
  if (!context.unattended) {
    const { faded, cooled } = await store.beginDay();
    slept.faded += faded;
    slept.cooled += cooled;
  }
  const stamp = store.replay.stamp();
  const steps: (() => Promise<unknown>)[] = [
    async () => slept.rechecked.push(...(await checkCodeFacts(context))),
    () => embedBacklog(context),
    async () => {
      const { episodes, facts } = await consolidateAll(context);
      slept.episodes += episodes;
      slept.facts.push(...facts);
    },
    async () => {
      const { replayed, recurring } = await replayFailures(store, context);
      slept.replayed += replayed;
      slept.recurring.push(...recurring);
    },
    async () => {
      announce('practising');
      slept.skills.push(...(await learnSkills(store)));
    },
    // Last, so that it does not propose as a rule what replay would propose as a scar.
    async () => {
      announce('reflecting');
      slept.reflected = await reflect({ store, engine, signal }, slept.reflected);
    },
    async () => {
      if (!context.digest) return;
      const note = (await context.digest(context)) ?? null;
      slept.metabolised = { corrections: (slept.metabolised?.corrections ?? 0) + store.steps.consolidate(), note };
    },
    () => store.embedSoon(),
    async () => store.replay.markSlept(stamp),
  ];
  for (const step of steps) if (!signal?.aborted) await step();
  const facts = slept.facts.filter(({ fact }) => store.memories.get(fact.id));
  return { ...slept, facts, waiting: store.replay.backlog().waiting };
}

/** A stop leaves the rest to the background. */
async function embedBacklog({ store, signal }: SleepContext): Promise<void> {
  await Promise.race([store.embedPending(), ...(signal ? [once(signal, 'abort')] : [])]);
}

async function checkCodeFacts({ store, codeFacts, onProgress, signal }: SleepContext): Promise<Memory[]> {
  const facts = store.anchors.facts();
  const changed: Memory[] = [];
  for (let done = 0; done < facts.length && !signal?.aborted; done += batchSize) {
    onProgress?.({ step: 'checking', done, total: facts.length });
    const batch = facts.slice(done, done + batchSize);
    changed.push(...(await codeFacts.check(batch)).filter(({ stale }, index) => stale !== batch[index]?.stale));
  }
  return changed;
}

async function consolidateAll({ store, engine, onProgress, signal }: SleepContext): Promise<Consolidated> {
  const all: Consolidated = { episodes: 0, facts: [] };
  const { due } = store.replay.backlog();
  if (due === 0) return all;
  const report = (read: number) => onProgress?.({ step: 'consolidating', done: all.episodes + read, total: due });
  // The model is the only slow part of a batch.
  const reportingEngine = (read: number) => {
    if (read > 0) report(read);
    return engine();
  };
  for (let batch = store.replay.next(batchSize); batch.length > 0; batch = store.replay.next(batchSize)) {
    report(0);
    const { episodes, facts } = await consolidate(store, batch, reportingEngine, signal);
    all.episodes += episodes;
    all.facts.push(...facts);
    if (facts.length > 0) await store.embedSoon();
    await yieldToOthers();
    if (signal?.aborted) break;
  }
  return all;
}
