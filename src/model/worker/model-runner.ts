// A loaded model with its two contexts. The host sends it one call at a time that evaluates tokens.
import { stat } from 'node:fs/promises';
import type { LlamaContext, Token } from 'node-llama-cpp';
import type { ChatMessage, RenderedPrompt } from '../engine.ts';
import type { LocalModel } from '../hardware.ts';
import { extractionTokens, flashAttentionOn } from '../placement.ts';
import { StateFiles } from '../state-files.ts';
import type { Caller, Input, Output, Progress } from '../worker-messages.ts';
import { encodeWithin, isOversize, type Writing, writeAnswer } from './answer-writer.ts';
import { Conversations } from './conversations.ts';
import { Decoder } from './decoder.ts';
import { fillSchema } from './extraction.ts';
import { HiddenState } from './hidden-state.ts';
import type { LoadedModel } from './load-model.ts';
import { createPromptEncoder, type PromptEncoder } from './prompt-encoder.ts';
import { ReadingPace } from './reading-pace.ts';
import { Tenancy } from './tenancy.ts';
import { Vocabulary } from './vocabulary.ts';

/** Cautious guesses at the bytes of weights that reading passes through in a second, until it is measured. */
const guessedThroughput = { eachThread: 12e9, wholeGpu: 500e9 };
/** The extraction context's memory is given back after this long without use. */
const extractionKeptMs = 30_000;

export class ModelRunner {
  readonly hidden: HiddenState;
  readonly #vocabulary: Vocabulary;
  readonly #encoder: PromptEncoder;
  readonly #writing: Writing;
  readonly #conversations: Conversations;
  #extraction?: { writing: Writing; tenancy: Tenancy; usedAt: number };

  private constructor(
    private readonly loaded: LoadedModel,
    private readonly source: LocalModel,
    private readonly pace: ReadingPace,
    private readonly owner: string,
  ) {
    this.#vocabulary = new Vocabulary(loaded.model);
    this.hidden = new HiddenState(loaded.model, source.path, this.#vocabulary);
    this.#encoder = createPromptEncoder(loaded.model, this.#vocabulary);
    this.#writing = this.#writingIn(loaded.context);
    this.#conversations = new Conversations(
      this.#writing.decoder,
      pace,
      this.#filesOf,
      source.shape.cacheBytesPerToken,
    );
  }

  static async create(loaded: LoadedModel, model: LocalModel): Promise<ModelRunner> {
    const { size, mtimeMs } = await stat(model.path);
    const { backend, gpuLayers } = loaded.placement;
    const { release } = loaded.model.llama.llamaCppRelease;
    const owner = JSON.stringify([model.path, size, mtimeMs, backend, release, flashAttentionOn(backend)]);
    const throughput =
      gpuLayers > model.shape.layers
        ? guessedThroughput.wholeGpu
        : guessedThroughput.eachThread * loaded.adjustThreads();
    return new ModelRunner(loaded, model, new ReadingPace(throughput / size), owner);
  }

  async info(caller: Caller): Promise<Output<'info'>> {
    const { model, placement, context } = this.loaded;
    if (!this.pace.measured) this.pace.guess = (await this.#filesOf(caller)?.loadSpeed()) ?? this.pace.guess;
    return {
      model: this.source.id,
      backend: placement.backend,
      backendNote: placement.note,
      gpuLayers: model.gpuLayers,
      threads: this.loaded.adjustThreads(),
      contextTokens: context.contextSize,
      promptTokensPerSecond: this.pace.tokensPerSecond,
    };
  }

  countTokens(texts: readonly string[]): number[] {
    return texts.map((text) => this.#vocabulary.text(text).length);
  }

  async render({ caller, messages }: Input<'render'>): Promise<RenderedPrompt> {
    const { tokens, reused } = await this.#conversations.preview(caller, this.#encoder.encode(messages).tokens);
    return { text: this.#vocabulary.decode(tokens), tokens: tokens.length, cachedTokens: reused };
  }

  async prepare({ caller, messages }: Input<'prepare'>, signal: AbortSignal): Promise<void> {
    const { decoder } = this.#writing;
    if (isOversize(messages, decoder.sequence.contextSize)) return;
    const prompt = this.#openPrompt(messages);
    if (prompt.length >= decoder.sequence.contextSize) return;
    await this.#conversations.enter(caller, prompt);
    await decoder.read(decoder.plan(prompt), signal);
    // A finished sentence is likely to be sent as it is, and then only the prompt's last token is left to read.
    if (signal.aborted || !/[?.!]$/.test(messages.at(-1)?.content ?? '')) return;
    const closed = this.#encoder.encode(messages).tokens;
    if (closed.length < decoder.sequence.contextSize) await decoder.read(decoder.plan(closed.slice(0, -1)), signal);
  }

  async generate(
    request: Input<'generate'>,
    report: (progress: Progress) => void,
    signal: AbortSignal,
  ): Promise<Output<'generate'>> {
    const started = performance.now();
    const prompt = encodeWithin(this.#writing, request);
    await this.#conversations.enter(request.caller, prompt.tokens);
    const driftBias = await this.hidden.biasFor(request);
    return writeAnswer(this.#writing, { ...request, prompt, started, driftBias }, report, signal);
  }

  extract(request: Input<'extract'>, signal: AbortSignal): Promise<unknown> {
    return this.aside(request.caller, (writing) => fillSchema(writing, request, signal));
  }

  /** Runs work in the small context, which leaves the conversation's tokens alone. */
  async aside<Result>(caller: Caller, work: (writing: Writing) => Promise<Result>): Promise<Result> {
    const tenancy = await Tenancy.begin(caller, this.#filesOf(caller));
    if (await this.#extraction?.tenancy.forgotten()) await this.#freeExtraction();
    const writing = this.#extraction?.writing ?? this.#writingIn(await this.loaded.createContext(extractionTokens));
    const extraction = { writing, tenancy, usedAt: 0 };
    this.#extraction = extraction;
    try {
      return await work(writing);
    } finally {
      extraction.usedAt = performance.now();
    }
  }

  /** The tokens are never used or saved again. They leave the contexts with the next work, or the next rest. */
  clearState(caller: Caller): void {
    this.#conversations.forget(caller);
    this.#extraction?.tenancy.forget(caller);
  }

  saveState(signal: AbortSignal): Promise<void> {
    return this.#conversations.save(signal);
  }

  async rest(signal: AbortSignal): Promise<void> {
    const unused = performance.now() - (this.#extraction?.usedAt ?? 0) > extractionKeptMs;
    if (unused || (await this.#extraction?.tenancy.forgotten())) await this.#freeExtraction();
    await this.#conversations.dropIfForgotten();
    await this.#conversations.saveIfWorthwhile(signal);
  }

  /** In any chat format, the tokens that do not depend on how the last message goes on. */
  #openPrompt(messages: readonly ChatMessage[]): Token[] {
    const longer = messages.map((message, index) =>
      index === messages.length - 1 ? { ...message, content: `${message.content}\u0001` } : message,
    );
    const [closed, other] = [this.#encoder.encode(messages).tokens, this.#encoder.encode(longer).tokens];
    return closed.slice(
      0,
      Math.max(
        0,
        closed.findIndex((token, index) => token !== other[index]),
      ),
    );
  }

  async #freeExtraction(): Promise<void> {
    const context = this.#extraction?.writing.decoder.sequence.context;
    this.#extraction = undefined;
    await context?.dispose();
  }

  readonly #filesOf = ({ stateFile, storesFolder }: Caller) =>
    stateFile === undefined ? undefined : new StateFiles(stateFile, this.owner, storesFolder);

  #writingIn(context: LlamaContext): Writing {
    const { adjustThreads, context: main } = this.loaded;
    const decoder = new Decoder(context.getSequence(), this.#vocabulary, this.pace, adjustThreads, context !== main);
    return { decoder, encoder: this.#encoder, vocabulary: this.#vocabulary };
  }
}
