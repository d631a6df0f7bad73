// The engine that runs a model on this machine, in a process that it starts on demand or shares with other hosts.
import { randomUUID } from 'node:crypto';
import { describeError } from '../errors.ts';
import type {
  ChatMessage,
  Engine,
  ExtractionRequest,
  Generation,
  GenerationObserver,
  GenerationRequest,
} from './engine.ts';
import type { HiddenSpace } from './hidden/hidden-space.ts';
import { type KeeperOptions, ModelKeeper } from './model-keeper.ts';
import type { ModelLink } from './model-link.ts';
import type { Sharing } from './sharing/address.ts';
import { SharedLink } from './sharing/shared-link.ts';
import { removeState } from './state-files.ts';
import type { Caller, Progress } from './worker-messages.ts';

const savePatienceMs = 10_000;

export interface LocalEngineOptions extends KeeperOptions {
  /** Evaluated tokens wait for their next turn in files whose names begin so. They may be deleted at any time. */
  stateFile?: string;
  /** The saved states in all subfolders of this one count against one disk budget. */
  storesFolder?: string;
  /** Without it, the model's process serves this engine alone. */
  sharing?: Sharing;
}

/** Starts nothing until the first call. */
export function createLocalEngine({ stateFile, storesFolder, sharing, ...options }: LocalEngineOptions): Engine {
  const link = sharing ? new SharedLink(sharing, options) : new ModelKeeper(options);
  return new LocalEngine(link, { client: randomUUID(), stateFile, storesFolder }, options.log);
}

class LocalEngine implements Engine {
  readonly #closing = new AbortController();
  #preparing = new AbortController();
  #disposal?: Promise<void>;

  readonly hidden: HiddenSpace = {
    step: (request, signal) =>
      this.link.call('step', { ...request, caller: this.caller }, { signal: this.#beginWork(signal) }),
    alignment: (request) =>
      this.link.call('alignment', { ...request, caller: this.caller }, { signal: this.#closing.signal }),
    likelihoods: (request) =>
      this.link.call('likelihoods', { ...request, caller: this.caller }, { signal: this.#beginWork() }),
  };

  constructor(
    private readonly link: ModelLink,
    private readonly caller: Caller,
    private readonly log?: (line: string) => void,
  ) {}

  info() {
    return this.link.call('info', { caller: this.caller }, { signal: this.#closing.signal });
  }

  async countTokens(texts: readonly string[]) {
    if (texts.length === 0) return [];
    return this.link.call('countTokens', { caller: this.caller, texts }, { signal: this.#closing.signal });
  }

  render(messages: readonly ChatMessage[]) {
    return this.link.call('render', { caller: this.caller, messages }, { signal: this.#closing.signal });
  }

  async prepare(messages: readonly ChatMessage[], given?: AbortSignal): Promise<void> {
    const signal = AbortSignal.any([this.#beginWork(given), this.#preparing.signal]);
    await this.link.call('prepare', { caller: this.caller, messages }, { signal }).catch((error) => {
      if (!signal.aborted) this.log?.(`The prompt was not read ahead: ${describeError(error)}`);
    });
  }

  async generate(request: GenerationRequest, observer?: GenerationObserver, given?: AbortSignal): Promise<Generation> {
    const signal = this.#beginWork(given);
    const started = performance.now();
    const seen = { firstTokenMs: 0, promptTokens: 0, reusedTokens: 0, outputTokens: 0 };
    let text = '';
    const onProgress = (progress: Progress) => {
      try {
        if (progress.type === 'reading') observer?.onReading?.(progress.done, progress.total);
        if (progress.type !== 'text') return;
        seen.firstTokenMs ||= performance.now() - started;
        seen.outputTokens++;
        text += progress.piece;
        observer?.onText?.(progress.piece);
      } catch (error) {
        this.log?.(`An observer of the answer failed: ${describeError(error)}`);
      }
    };
    try {
      const ending = await this.link.call('generate', { ...request, caller: this.caller }, { onProgress, signal });
      return { ...ending, text };
    } catch (error) {
      const timing = { ...seen, totalMs: performance.now() - started };
      if (signal.aborted) return { outcome: 'stopped', text, timing };
      return { outcome: 'failed', error: describeError(error), text, timing };
    }
  }

  async extract(request: ExtractionRequest, given?: AbortSignal): Promise<unknown> {
    const signal = this.#beginWork(given);
    try {
      return (await this.link.call('extract', { ...request, caller: this.caller }, { signal })).value;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  async clearState(): Promise<void> {
    this.#preparing.abort();
    // This fails only when the process has ended, which drops the tokens too.
    await this.link.call('clearState', { caller: this.caller }).catch(() => {});
    if (this.caller.stateFile) await removeState(this.caller.stateFile);
  }

  dispose(): Promise<void> {
    this.#closing.abort();
    this.#disposal ??= this.link
      .call('saveState', { caller: this.caller }, { signal: AbortSignal.timeout(savePatienceMs) })
      .catch((error) => this.log?.(`The model's state was not saved: ${describeError(error)}`))
      .then(() => this.link.close());
    return this.#disposal;
  }

  /** Ends any reading ahead, and gives the signal that stops the new work. */
  #beginWork(signal?: AbortSignal): AbortSignal {
    this.#preparing.abort();
    this.#preparing = new AbortController();
    return signal ? AbortSignal.any([this.#closing.signal, signal]) : this.#closing.signal;
  }
}
