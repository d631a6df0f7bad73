// One workspace's memory: the record, its index, and news of changes to them.
import { join } from 'node:path';
import { describeError } from '../errors.ts';
import type { Embedder } from '../model/embedder.ts';
import { Anchors } from './anchors.ts';
import { Backlog } from './backlog.ts';
import { Backups } from './backups.ts';
import { Candidates } from './candidates.ts';
import { Chores } from './chores.ts';
import { Conflicts } from './conflicts.ts';
import type { Database } from './database.ts';
import { erasureIsOwed } from './erasure.ts';
import { Exchange } from './export/exchange.ts';
import { dayHasBegun, type Faded, Fading } from './fading.ts';
import { deletions, forgetTurns } from './forgetting.ts';
import { Lease } from './lease.ts';
import { Lessons } from './lessons.ts';
import { Memories } from './memories.ts';
import { openRecord } from './open-record.ts';
import { QueryVectors } from './query-vectors.ts';
import { type Recalled, type RecallQuery, recall } from './recall.ts';
import type { Clock, Memory } from './records.ts';
import { Reflections } from './reflections.ts';
import { Replay } from './replay.ts';
import { Review } from './review.ts';
import { withRivals } from './rivals.ts';
import { RuleDecisions } from './rule-decisions.ts';
import { Steps } from './steps.ts';
import { Turns } from './turns.ts';
import { fadingForDay, forgettingMemories, forgettingTurns, scrubbing } from './upkeep.ts';
import { Vectors } from './vectors.ts';

export interface StoreOptions {
  folder: string;
  /** The root of the workspace whose store it is. */
  workspace?: string | null;
  embedder: Embedder;
  /** The built `store-worker.mjs`. Without it, long work holds this thread. */
  workerPath?: string;
  /** Brings the marks `stale` up to date, on what a recall is about to return. */
  checkRecalled?: (recalled: Recalled[]) => Promise<Recalled[]>;
  /** The words for what the tools in a fact are for, by which recall finds it too. */
  rolesIn?: (text: string) => string[];
  now: Clock;
  log: (line: string) => void;
}

const pollMs = 1000;
const nearFactsPool = 200;

export class Store {
  readonly memories: Memories;
  readonly lessons: Lessons;
  readonly turns: Turns;
  readonly exchange: Exchange;
  readonly review: Review;
  readonly ruleDecisions: RuleDecisions;
  readonly conflicts: Conflicts;
  readonly fading: Fading;
  readonly anchors: Anchors;
  readonly replay: Replay;
  readonly lease: Lease;
  readonly reflections: Reflections;
  readonly steps: Steps;
  readonly chores: Chores;
  readonly embedder: Embedder;
  private readonly database: Database;
  private readonly backups: Backups;
  private readonly vectors: Vectors;
  private readonly queries: QueryVectors;
  private readonly backlog: Backlog;
  private readonly candidates: Candidates;
  private readonly listeners = new Set<() => void>();
  private readonly scrubs = new Set<Promise<unknown>>();
  private poll: NodeJS.Timeout | undefined;

  constructor(private readonly options: StoreOptions) {
    const { folder, embedder, now } = options;
    this.embedder = embedder;
    this.database = openRecord(options, () => {
      this.backups.schedule();
      this.announce();
    });
    this.chores = new Chores(this.database, options.workerPath);
    this.backups = new Backups(this.database, now, options.log, this.chores);
    this.memories = new Memories(this.database, now);
    this.lessons = new Lessons(this.database, now);
    this.conflicts = new Conflicts(this.database);
    this.review = new Review(this.database);
    this.ruleDecisions = new RuleDecisions(this.database);
    this.exchange = new Exchange(this.database);
    this.fading = new Fading(this.database, now);
    this.anchors = new Anchors(this.database);
    this.lease = new Lease(this.database, now);
    this.replay = new Replay(this.database, embedder);
    this.reflections = new Reflections(this.database, embedder);
    this.steps = new Steps(this.database, embedder);
    this.turns = new Turns(this.database, now);
    this.vectors = new Vectors(this.database, embedder, join(folder, 'index.bin'), options.log);
    this.queries = new QueryVectors(embedder);
    this.backlog = new Backlog(this.database, embedder, options.log, this.chores);
    this.candidates = new Candidates(this.database);
    // A process may have been killed as it forgot.
    void this.tolerate('Put off until the store is next opened', async () => {
      if (erasureIsOwed(this.database)) await this.chores.run(scrubbing, null);
    });
  }

  /** Counts today as a day of use, and fades what is due. */
  async beginDay(): Promise<Faded> {
    const now = this.options.now();
    return dayHasBegun(this.database, now) ? { faded: 0, cooled: 0 } : this.chores.run(fadingForDay, now);
  }

  /**
   * Undefined where a write can start now. Otherwise it would hold the thread, until a chore gives up the lock or, if it
   * counts as a day's use, to fade a large store.
   */
  delayOfWrite(countsAsUse: boolean): Promise<void> | undefined {
    const fades = countsAsUse && this.chores.inThreads() && !dayHasBegun(this.database, this.options.now());
    if (!fades && !this.chores.writing && this.scrubs.size === 0) return undefined;
    return (async () => {
      if (fades) await this.tolerate('Fading is put off', () => this.beginDay());
      while (this.chores.writing || this.scrubs.size > 0)
        await Promise.allSettled([this.chores.written(), ...this.scrubs]);
    })();
  }

  transaction<Result>(work: () => Result): Result {
    return this.database.transaction(work);
  }

  /** A transaction whose failure leaves an outer one intact. */
  attempt<Result>(work: () => Result): Result {
    return this.database.attempt(work);
  }

  /** Brings cold memories back, with the salience that they had when last used. */
  warm(ids: readonly string[]): void {
    this.fading.warm(ids);
  }

  /** Best first. It goes by keywords alone without a working embedder, and while many memories await their vectors. */
  async recall(query: RecallQuery): Promise<Recalled[]> {
    await this.tolerate('Fading is put off', () => this.beginDay());
    if (!this.candidates.exist(query.types)) return [];
    const { embedder, rolesIn, now } = this.options;
    const embed = (texts: string[]) =>
      this.tolerate('Recalling by keywords only', async () => {
        const { id } = embedder;
        if (!(await this.backlog.clearIfSmall())) return undefined;
        const vectors = await this.queries.of(texts);
        return embedder.id === id ? vectors : undefined;
      });
    const { candidates, vectors } = this;
    const recalled = await recall({ candidates, vectors, embed, rolesIn, now: now() }, query);
    const usable = (id: string) => this.memories.getMany([id]).find((memory) => query.keep?.(memory) ?? true);
    const ordered = withRivals(recalled, this.conflicts, usable).slice(0, query.rivalsAdd ? undefined : query.count);
    return this.options.checkRecalled?.(ordered) ?? ordered;
  }

  /** The live facts from a cosine up, nearest first, though recall may count them unrelated. None without an embedder. */
  async nearFacts(text: string, leastCosine: number, count: number): Promise<Memory[]> {
    if (!this.candidates.exist(['semantic'])) return [];
    const neighbours = await this.tolerate('Recalling by keywords only', async () => {
      const [vector] = await this.queries.of([text]);
      return vector && this.vectors.nearest({ vector, count: nearFactsPool, leastCosine });
    });
    const sequences = (neighbours ?? []).map(({ sequence }) => sequence);
    const near = await this.candidates.among(sequences, 'semantic', count, ({ cold, stale }) => !cold && !stale);
    const live = this.candidates.liveAmong(near.map(({ sequence }) => sequence));
    return near.filter(({ sequence }) => live.has(sequence)).slice(0, count);
  }

  /** Embeds every memory that has no vectors, however many, so that the next recall need not. */
  async embedPending(): Promise<void> {
    await this.tolerate('Embedding is put off', () => this.backlog.clear());
  }

  /** Like `embedPending`, but many are left to the background. */
  async embedSoon(): Promise<void> {
    await this.tolerate('Embedding is put off', () => this.backlog.clearIfSmall());
  }

  /** One transaction and one scrub, however many. Returns the ids of all that went. */
  forget(...memoryIds: string[]): Promise<string[]> {
    return this.scrubAfter(this.chores.run(forgettingMemories, memoryIds));
  }

  forgetTurns(turnIds: readonly string[]): Promise<string[]> {
    return this.scrubAfter(this.chores.run(forgettingTurns, turnIds));
  }

  /** Deletes a turn that another has replaced. Unlike forgetting, it leaves the backups alone. */
  dropTurn(turnId: string): void {
    this.database.transaction(() => forgetTurns(this.database, [turnId]));
  }

  /** Differs after any write, by any process. */
  revision(): string {
    return `${this.database.number('PRAGMA data_version')} ${this.database.number('SELECT total_changes()')}`;
  }

  /** Grows whenever any process forgets something. */
  deletions(): number {
    return deletions(this.database);
  }

  /** Fires after each commit, by this process or another. Returns the function that ends the subscription. */
  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    this.poll ??= this.watchOtherProcesses();
    return () => this.listeners.delete(listener);
  }

  async close(): Promise<void> {
    clearInterval(this.poll);
    this.listeners.clear();
    this.backlog.stop();
    await Promise.allSettled(this.scrubs);
    await this.chores.settled();
    await this.vectors.save();
    await this.backups.close();
    this.database.close();
  }

  private scrubAfter(deletion: Promise<string[]>): Promise<string[]> {
    const scrub = deletion.then(async (ids) => {
      this.queries.clear();
      await Promise.all([this.vectors.discard(), this.backups.settled()]);
      if (erasureIsOwed(this.database)) await this.chores.run(scrubbing, null);
      return ids;
    });
    this.scrubs.add(scrub);
    return scrub.finally(() => this.scrubs.delete(scrub));
  }

  private watchOtherProcesses(): NodeJS.Timeout {
    const version = () => this.database.number('PRAGMA data_version');
    let seen = version();
    const check = async () => {
      if (version() === seen) return;
      seen = version();
      this.announce();
    };
    return setInterval(() => this.tolerate('Cannot watch the store', check), pollMs).unref();
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }

  /** For work on the index, which the record can always make good later. */
  private async tolerate<Result>(consequence: string, work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      this.options.log(`${consequence}: ${describeError(error)}`);
      return undefined;
    }
  }
}
