// What metabolism may ask of a model whose weights are at hand. Vectors lie in the space of its final hidden state.
import type { ChatMessage } from '../engine.ts';

export interface StepRequest {
  /** Ending with the question. */
  messages: readonly ChatMessage[];
  /** What the model answered. Empty where the correction was of no answer. */
  answer: string;
  /** The whole correction in pieces, each to become likelier (1), less likely (-1) or neither (0). */
  pieces: readonly { text: string; weight: number }[];
}

export interface LikelihoodRequest {
  messages: readonly ChatMessage[];
  answerStart: string;
  drift?: readonly number[];
  /** With any space before them. */
  words: readonly string[];
}

/**
 * Each call loads the model, gives way to answers, and leaves the conversation's tokens alone. It rejects when aborted,
 * and with `bad-model` where the output matrix cannot be read.
 */
export interface HiddenSpace {
  /** The direction that best serves a correction while it moves the model's other predictions least. Unit, or zero. */
  step(request: StepRequest, signal?: AbortSignal): Promise<number[]>;
  /** The logits by which `direction`, as a drift, would favour each token of the text over an average token. */
  alignment(request: { text: string; direction: readonly number[] }): Promise<number[]>;
  /** The natural logarithm of the probability that each word's first token comes next. */
  likelihoods(request: LikelihoodRequest): Promise<number[]>;
}
