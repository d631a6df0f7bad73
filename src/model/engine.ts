// What the rest of Cultivar may ask of a chat model.
import type { HiddenSpace } from './hidden/hidden-space.ts';

/** `content` is always plain text: nothing in it can become a control token. */
export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export type Backend = 'cuda' | 'metal' | 'vulkan' | 'cpu';

export interface EngineInfo {
  model: string;
  backend: Backend | 'endpoint';
  /** Why a GPU that is present goes unused, or is only partly used. Of an endpoint, where prompts go. */
  backendNote?: string;
  gpuLayers: number;
  threads: number;
  contextTokens: number;
  /** Measured on this machine; a cautious guess until a prompt has been read. */
  promptTokensPerSecond: number;
}

/** A prompt exactly as the model would receive it, with its control tokens spelled out. */
export interface RenderedPrompt {
  text: string;
  tokens: number;
  /** How many of `tokens` the model has already evaluated. */
  cachedTokens: number;
}

export interface GenerationRequest {
  /** At most one system message, first; then user and assistant by turns, ending with the user. */
  messages: readonly ChatMessage[];
  maxTokens: number;
  temperature: number;
  seed?: number;
  /**
   * Text that the answer already begins with. It is neither emitted nor part of the result. Rewinding to a prefix of
   * the last answer costs only the tokens that differ.
   */
  answerStart?: string;
  /**
   * Text for the answer to begin with, as if the model had written it. It gives way to `answerStart` and `avoid`, and an
   * engine may ignore it.
   */
  opening?: string;
  /**
   * Texts that must not come directly after `answerStart`, leading whitespace aside. No token that could begin one is
   * chosen at that place, which also rules out other texts with the same beginning. Later tokens are free.
   */
  avoid?: string[];
  /** Added to the final hidden state at every token; its length is in logits. Only for an engine that has `hidden`. */
  drift?: readonly number[];
}

export interface ExtractionRequest {
  messages: readonly ChatMessage[];
  /** A JSON schema. Every property of an object is written, in order; `oneOf` with `null` makes one optional. */
  schema: Record<string, unknown>;
  maxTokens: number;
}

export interface GenerationObserver {
  /** Called after each slice of the prompt's new tokens. */
  onReading?(done: number, total: number): void;
  onText?(piece: string): void;
}

export interface Timing {
  firstTokenMs: number;
  totalMs: number;
  promptTokens: number;
  /** The part of `promptTokens` that was not evaluated again. */
  reusedTokens: number;
  outputTokens: number;
}

/** How a generation ended. Whatever the outcome, `text` is all that was written. */
export type Generation = { text: string; timing: Timing } & (
  | { outcome: 'done' | 'stopped' | 'limit' }
  | { outcome: 'failed'; error: string }
);

/**
 * The first call loads the model, and so does the first after a crash or an idle time. Answers are written one at a
 * time, ahead of extractions; `info`, `countTokens` and `render` wait for neither.
 */
export interface Engine {
  /** Set where the engine cannot continue an answer or avoid tokens, and so refuses `answerStart` and `avoid`. */
  readonly wholeAnswersOnly?: boolean;
  /** Set where the model's weights are at hand. */
  readonly hidden?: HiddenSpace;
  /** Rejects with a CultivarError when the model cannot be loaded. */
  info(): Promise<EngineInfo>;
  countTokens(texts: readonly string[]): Promise<number[]>;
  render(messages: readonly ChatMessage[]): Promise<RenderedPrompt>;
  /**
   * Evaluates a prompt that is still being written, up to the end of the last message's text, which stays open.
   * A later `prepare`, `generate` or `extract` ends it within a slice, and what it has read is kept. Never rejects.
   */
  prepare(messages: readonly ChatMessage[], signal?: AbortSignal): Promise<void>;
  /** Never rejects. Aborting ends the computation within a second, while the prompt is being read too. */
  generate(request: GenerationRequest, observer?: GenerationObserver, signal?: AbortSignal): Promise<Generation>;
  /**
   * Fills a schema by greedy decoding, in a small context of its own that leaves the conversation's tokens alone.
   * Resolves undefined when aborted, cut off, too long for that context or not valid. Rejects like `info`.
   */
  extract(request: ExtractionRequest, signal?: AbortSignal): Promise<unknown>;
  /** Drops this store's evaluated tokens, on disk and in every process. Starts no model. */
  clearState(): Promise<void>;
  /** Stops running work, saves the evaluated tokens where a state file is set, and lets go of the model. */
  dispose(): Promise<void>;
}
