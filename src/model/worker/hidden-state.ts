// The worker's side of metabolism: reads corrections, and takes vectors through the output matrix.
import type { ControlledEvaluateInputItem, LlamaModel, SequenceEvaluateOptions, Token } from 'node-llama-cpp';
import { CultivarError } from '../../errors.ts';
import type { GenerationRequest } from '../engine.ts';
import type { LikelihoodRequest, StepRequest } from '../hidden/hidden-space.ts';
import { naturalGradient, type Prediction } from '../hidden/natural-gradient.ts';
import { OutputMatrix } from '../hidden/output-matrix.ts';
import { Pull } from '../hidden/pull.ts';
import type { Writing } from './answer-writer.ts';
import { DriftBias } from './drift-bias.ts';
import type { Vocabulary } from './vocabulary.ts';

/** How much of each text is read, in tokens. */
const most = { answer: 48, correction: 128, aligned: 256 };
const expectedTokens = 40;
/** Native evaluation cannot be interrupted, so a stop is noticed between slices. */
const sliceTokens = 12;
const untruncated = { temperature: 1, topP: 1, minP: 0 };

export class HiddenState {
  #opened?: OutputMatrix;
  /** The gate writes one answer in several calls, all with one drift. */
  #last?: { key: string; pull: Pull };

  constructor(
    private readonly model: LlamaModel,
    private readonly path: string,
    private readonly vocabulary: Vocabulary,
  ) {}

  /** Undefined without a drift. */
  async biasFor({
    drift,
    answerStart,
  }: Pick<GenerationRequest, 'drift' | 'answerStart'>): Promise<DriftBias | undefined> {
    if (!drift) return undefined;
    const key = drift.join();
    if (this.#last?.key !== key) this.#last = { key, pull: new Pull(await this.#matrix().logits(drift)) };
    return new DriftBias(this.model, this.#last.pull, answerStart ? this.vocabulary.text(answerStart) : []);
  }

  /** The answer and the correction are each read as the model's reply to the question. */
  async step(writing: Writing, { messages, answer, pieces }: StepRequest, signal: AbortSignal): Promise<number[]> {
    const matrix = this.#matrix();
    const prompt = writing.encoder.encode(messages).tokens;
    const weighed = ({ text, weight }: StepRequest['pieces'][number]) =>
      this.vocabulary.text(text).map((token) => ({ token, weight }));
    const predictions: Prediction[] = [];
    for (const reply of [
      weighed({ text: answer, weight: 0 }).slice(0, most.answer),
      pieces.flatMap(weighed).slice(0, most.correction),
    ]) {
      const tokens = reply.map(({ token }) => token);
      const expected = await predict(writing, prompt, tokens, { topK: expectedTokens }, signal);
      predictions.push(...reply.map((each, index) => ({ ...each, expected: expected[index] ?? new Map() })));
    }
    return [...(await naturalGradient(matrix, predictions))];
  }

  async alignment(text: string, direction: readonly number[]): Promise<number[]> {
    return [...(await this.#matrix().logits(direction, this.vocabulary.text(text).slice(0, most.aligned)))];
  }

  /** Through the same bias and the same sampler as an answer. */
  async likelihoods(writing: Writing, request: LikelihoodRequest, signal: AbortSignal): Promise<number[]> {
    const prompt = writing.encoder.encode(request.messages, request.answerStart).tokens;
    const firsts = request.words.flatMap((word) => this.vocabulary.text(word).slice(0, 1));
    const topK = this.model.fileInfo.metadata.tokenizer.ggml.tokens.length;
    const sampling = { topK, tokenBias: await this.biasFor(request) };
    const [expected] = await predict(writing, prompt, firsts.slice(0, 1), sampling, signal);
    return firsts.map((token) => Math.log(expected?.get(token) || Number.MIN_VALUE));
  }

  #matrix(): OutputMatrix {
    this.#opened ??= new OutputMatrix(this.path, this.model.fileInfo.fullTensorInfo ?? []);
    return this.#opened;
  }
}

/** What the model expects in the place of each token of `reply`. */
async function predict(
  { decoder }: Writing,
  prompt: readonly Token[],
  reply: readonly Token[],
  sampling: Pick<SequenceEvaluateOptions, 'topK' | 'tokenBias'>,
  signal: AbortSignal,
): Promise<Map<Token, number>[]> {
  if (reply.length === 0) return [];
  const plan = decoder.plan(prompt);
  if (plan.room <= reply.length) throw new CultivarError('bad-input', 'The text is too long to weigh. Shorten it.');
  await decoder.read(plan, signal);
  signal.throwIfAborted();
  await decoder.keep(plan.tokens.length - 1);
  const generateNext = { probabilities: true, options: { ...untruncated, ...sampling } };
  const inputs = [...plan.tokens.slice(-1), ...reply.slice(0, -1)].map(
    (token): ControlledEvaluateInputItem => [token, { generateNext }],
  );
  const expected: Map<Token, number>[] = [];
  for (let done = 0; done < inputs.length; done += sliceTokens) {
    signal.throwIfAborted();
    const outputs = await decoder.sequence.controlledEvaluate(inputs.slice(done, done + sliceTokens));
    expected.push(...outputs.map((output) => output?.next.probabilities ?? new Map()));
  }
  return expected;
}
