// Keeps one model's process: starts it on demand, orders its work, lets it tidy up when quiet, and ends it when idle.
import { describeError } from '../errors.ts';
import type { Backend } from './engine.ts';
import { withFallback } from './fallback.ts';
import type { LocalModel } from './hardware.ts';
import { type CallOptions, type ModelLink, stopped, unlessStopped } from './model-link.ts';
import { ModelQueue, type Urgency } from './model-queue.ts';
import type { ClientMethod, Input, Output } from './worker-messages.ts';
import { WorkerProcess } from './worker-process.ts';

const savePatienceMs = 10_000;
const restAfterMs = 3000;
/** The other calls leave the contexts alone, and wait for nothing but the model. */
const urgencies: Partial<Record<ClientMethod, Urgency>> = {
  generate: 'answer',
  saveState: 'answer',
  extract: 'extraction',
  step: 'extraction',
  likelihoods: 'extraction',
  prepare: 'preparation',
};

/** All that decides what is loaded. */
export interface ModelSetup {
  model: LocalModel;
  /** The built `worker.mjs`. */
  workerPath: string;
  backend: 'auto' | Backend;
  /** 0 follows the free cores. */
  threads: number;
}

export interface KeeperOptions extends ModelSetup {
  /** The model is unloaded after this long without a call. By default it stays. */
  idleMs?: number;
  onUnload?(): void;
  log?(line: string): void;
}

export class ModelKeeper implements ModelLink {
  idleMs: number;
  readonly #queue = new ModelQueue();
  #starting?: Promise<WorkerProcess>;
  #loading?: WorkerProcess;
  #loaded?: WorkerProcess;
  /** The client whose conversation the context holds. */
  #holder?: string;
  #calls = 0;
  #lastUse = 0;
  #rest?: NodeJS.Timeout;
  #closed = false;

  constructor(private readonly options: KeeperOptions) {
    this.idleMs = options.idleMs ?? Number.POSITIVE_INFINITY;
  }

  async call<M extends ClientMethod>(method: M, input: Input<M>, options: CallOptions = {}): Promise<Output<M>> {
    const { client } = input.caller;
    // Another client's turn has saved this one's tokens already, and neither call is worth loading a model for.
    const needless = this.#loaded?.alive ? method === 'saveState' && client !== this.#holder : isAboutState(method);
    if (needless) return {} as Output<M>;
    const run = async (signal?: AbortSignal) => {
      if (signal?.aborted) throw stopped();
      const worker = await unlessStopped(this.#ready(), signal);
      if (signal?.aborted) throw stopped();
      if (method === 'generate' || method === 'prepare') this.#holder = client;
      return worker.call(method, input, { ...options, signal: urgency && signal });
    };
    const urgency = urgencies[method];
    this.#calls++;
    try {
      return await (urgency ? this.#queue.add(urgency, run, options.signal) : run(options.signal));
    } finally {
      this.#calls--;
      this.#lastUse = performance.now();
      this.#restLater();
    }
  }

  /** The caller stops its calls first. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#rest);
    await this.#loading?.end();
    await this.#queue.add('answer', () => this.#unload(() => true));
  }

  #restLater(): void {
    clearTimeout(this.#rest);
    if (this.#closed || !(this.#starting || this.#loaded?.alive)) return;
    const rest = async (signal: AbortSignal) => {
      const unused = () => this.#calls === 0 && performance.now() - this.#lastUse >= this.idleMs;
      if (unused()) await this.#unload(unused);
      else if (this.#loaded?.alive) await this.#loaded.call('rest', {}, { signal }).catch(this.#notSaved);
      this.#restLater();
    };
    const begin = () => (this.#queue.idle ? void this.#queue.add('housekeeping', rest) : this.#restLater());
    this.#rest = setTimeout(begin, Math.min(restAfterMs, this.idleMs)).unref();
  }

  /** `stillWanted` is asked after the save, during which a call may have come. */
  async #unload(stillWanted: () => boolean): Promise<void> {
    const worker = this.#loaded;
    if (!worker) return;
    const [caller, signal] = [{ client: this.#holder ?? '' }, AbortSignal.timeout(savePatienceMs)];
    if (worker.alive) await worker.call('saveState', { caller }, { signal }).catch(this.#notSaved);
    if (!stillWanted()) return;
    this.#loaded = undefined;
    await worker.end();
    if (!this.#closed && !this.#starting) this.options.onUnload?.();
  }

  readonly #notSaved = (error: unknown) =>
    this.options.log?.(`The model's state was not saved: ${describeError(error)}`);

  async #ready(): Promise<WorkerProcess> {
    if (this.#loaded?.alive) return this.#loaded;
    this.#starting ??= this.#start().finally(() => {
      this.#starting = undefined;
      this.#loading = undefined;
    });
    return this.#starting;
  }

  async #start(): Promise<WorkerProcess> {
    const { model, workerPath, backend, threads, log } = this.options;
    const spawn = () => {
      if (this.#closed) throw stopped();
      this.#loading = new WorkerProcess(workerPath, log);
      return this.#loading;
    };
    const { worker } = await withFallback(backend, spawn, (starting, attempt, options) =>
      starting.call('load', { model, attempt, threads }, options),
    );
    this.#loaded = worker;
    return worker;
  }
}

export const isAboutState = (method: ClientMethod) => method === 'saveState' || method === 'clearState';
