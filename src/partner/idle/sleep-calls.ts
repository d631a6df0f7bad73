// The partner's calls that pin memories, reflect and sleep, and the same work in the background.
import pLimit from 'p-limit';
import { describeError } from '../../errors.ts';
import type { CodeFacts } from '../../feedback/code-facts.ts';
import type { Clock } from '../../memory/records.ts';
import type { Store } from '../../memory/store.ts';
import type { Engine } from '../../model/engine.ts';
import { hasNewEvidence, nothingReflected, reflect } from '../../reflection/reflect.ts';
import { nothingSlept, type SleepContext, type Slept, sleep } from '../../reflection/sleep.ts';
import { badInput } from '../inputs.ts';
import type { ChatModel } from '../models/chat-model.ts';
import type { Models } from '../models/models.ts';
import type { Partner, Settings, SleepControl } from '../partner.ts';
import { memoryView } from '../present.ts';
import type { ReflectionReport, SleepReport } from '../views.ts';
import { Background, type Job, type Surroundings } from './background.ts';
import type { Foreground } from './foreground.ts';
import { Metabolism } from './metabolism-calls.ts';
import { summariseSleep } from './sleep-summary.ts';
import { skillView } from './sleep-views.ts';

export interface SleepParts {
  store: Store;
  codeFacts: CodeFacts;
  model: ChatModel;
  models: Models;
  foreground: Foreground;
  settings: () => Settings;
  /** Absent where there is to be no background work. */
  surroundings: Surroundings | undefined;
  now: Clock;
  log: (line: string) => void;
}

const idleBeforeReflectionMs = 30_000;
const idleBeforeSleepMs = 10 * 60_000;

export class SleepCalls implements Pick<Partner, 'pin' | 'sleep' | 'reflect'> {
  readonly metabolism: Metabolism;
  private readonly queue = pLimit(1);
  private readonly closing = new AbortController();
  private readonly background: Background | undefined;

  constructor(private readonly parts: SleepParts) {
    const { surroundings, settings, models } = parts;
    this.metabolism = new Metabolism(parts);
    this.background =
      surroundings &&
      new Background({
        ...parts,
        surroundings,
        jobs: this.jobs(),
        wanted: () => settings().background && this.queue.activeCount + this.queue.pendingCount === 0,
        // The embedder would download itself when first used.
        equipped: async () => !(await models.list()).some(({ id, path }) => id === models.embedder.id && path === null),
      });
  }

  async pin(ids: string[], pinned: boolean): Promise<void> {
    const { store } = this.parts;
    const live = new Set(store.memories.getMany(ids).map(({ id }) => id));
    const unknown = ids.find((id) => !live.has(id));
    if (unknown !== undefined) {
      throw badInput(`No memory has the id "${unknown}". Look it up with recall or in the Memory tab.`);
    }
    store.fading.pin(ids, pinned);
  }

  async sleep(control: SleepControl = {}): Promise<SleepReport> {
    const { store, codeFacts } = this.parts;
    const engine = this.lazyEngine();
    const onProgress: SleepControl['onProgress'] = (progress) => {
      store.lease.seize();
      control.onProgress?.(progress);
    };
    let slept = nothingSlept();
    const stopped = await this.betweenQuestions(control, async (signal) => {
      slept = await sleep({ store, codeFacts, engine, onProgress, signal, digest: this.digest() }, slept);
    });
    return reportOf(slept, stopped);
  }

  async reflect(control: Pick<SleepControl, 'signal'> = {}): Promise<ReflectionReport> {
    const { store } = this.parts;
    const engine = this.lazyEngine(async () => store.lease.seize());
    let reflected = nothingReflected();
    const stopped = await this.betweenQuestions(control, async (signal) => {
      await store.embedSoon();
      reflected = await reflect({ store, engine, signal }, reflected);
    });
    return { ...reflected, stopped };
  }

  /** Stops a running sleep or reflection, and waits for its last write. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.background?.close(), this.queue(() => {})]);
  }

  /**
   * Runs work that the user asked for, one at a time and under the lease. A question aborts its signal, and it is called
   * again after the answer. Resolves with whether it was stopped before its end.
   */
  private betweenQuestions(control: SleepControl, work: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
    const { store, foreground } = this.parts;
    const stop = AbortSignal.any(control.signal ? [control.signal, this.closing.signal] : [this.closing.signal]);
    return this.queue(async () => {
      await this.background?.interrupt();
      try {
        for (;;) {
          store.lease.seize();
          const signal = AbortSignal.any([stop, foreground.interrupted]);
          await work(signal);
          if (stop.aborted || !signal.aborted) return stop.aborted;
          control.onProgress?.({ step: 'yielding', done: 0, total: 0 });
          await foreground.free(stop);
        }
      } finally {
        store.lease.release();
      }
    });
  }

  private jobs(): Job[] {
    const { store, codeFacts, log } = this.parts;
    return [
      {
        name: 'Sleep',
        idleMs: idleBeforeSleepMs,
        isDue: () => store.replay.sleepIsDue(),
        run: async (signal, calm) => {
          const engine = this.lazyEngine(calm);
          const slept = await sleep({ store, codeFacts, engine, signal, unattended: true, digest: this.digest() });
          log(`Slept while idle. ${summariseSleep(reportOf(slept, signal.aborted))}`);
        },
      },
      {
        name: 'Reflection',
        idleMs: idleBeforeReflectionMs,
        isDue: () => hasNewEvidence(store),
        run: (signal, calm) => reflect({ store, engine: this.lazyEngine(calm), signal }),
      },
      this.metabolism.job((calm) => this.lazyEngine(calm)),
    ];
  }

  private digest(): SleepContext['digest'] {
    return this.metabolism.on ? this.metabolism.digest : undefined;
  }

  /** Loads the model when first asked, if it is on disk. Each call waits for `first`. */
  private lazyEngine(first?: () => Promise<void>): () => Promise<Engine | undefined> {
    const { model, settings, log } = this.parts;
    let failed = false;
    return async () => {
      await first?.();
      if (failed || this.closing.signal.aborted) return undefined;
      // Asked each time, since a question in between may have replaced the engine.
      const engine =
        model.engineIfRunning(settings()) ??
        (await model.engineIfPresent(settings()).catch((error) => {
          log(`Going on without the model: ${describeError(error)}`);
          return undefined;
        }));
      failed = engine === undefined;
      return engine;
    };
  }
}

function reportOf({ rechecked, facts, skills, ...rest }: Slept, stopped: boolean): SleepReport {
  return {
    ...rest,
    stale: rechecked.filter(({ stale }) => stale).map(memoryView),
    fresh: rechecked.filter(({ stale }) => !stale).map(memoryView),
    facts: facts.map(({ fact, sources }) => ({ ...memoryView(fact), sources: sources.map(({ id }) => id) })),
    skills: skills.map(skillView),
    stopped,
  };
}
