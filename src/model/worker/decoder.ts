// One context's evaluated tokens: reuses what it can of a prompt, reads the rest in slices, then writes.
import type { LlamaContextSequence, SequenceEvaluateOptions, Token } from 'node-llama-cpp';
import { reusePrefix } from './prefix-reuse.ts';
import { fillerFor, type ReadingPace } from './reading-pace.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface Plan {
  tokens: Token[];
  reused: number;
  /** How many tokens can be written after `tokens`. */
  room: number;
}

type OnReading = (done: number, total: number) => void;

interface Manner {
  onReading?: OnReading;
  /** Keeps to the smallest slices. */
  brief?: boolean;
}

/** Reading this little ahead follows the keys, and the next key or the question must not wait for a slice. */
const briefTokens = 128;
const lastSliceStretch = 1.5;

export class Decoder {
  constructor(
    readonly sequence: LlamaContextSequence,
    private readonly vocabulary: Vocabulary,
    private readonly pace: ReadingPace,
    private readonly adjustThreads: () => void,
    /** A question may be waiting for its work to stop. */
    private readonly inBackground: boolean,
  ) {}

  /** By default, against the tokens that the context holds. */
  plan(prompt: readonly Token[], saved?: readonly Token[]): Plan {
    const { sequence } = this;
    const { tokens, reused } = reusePrefix(saved ?? sequence.contextTokens, prompt, this.vocabulary.spell);
    // Recurrent and sliding-window models can rewind only to a checkpoint, and read again from there.
    const lost = saved ? 0 : Math.max(0, sequence.getRestoreToPrefixIndexEvaluationSize(reused));
    return { tokens, reused: reused - lost, room: sequence.contextSize - tokens.length };
  }

  /** Reads without writing. A context that already holds the prompt keeps what follows it too. */
  async read(plan: Plan, signal: AbortSignal): Promise<void> {
    if (plan.reused >= plan.tokens.length - 1) return;
    const brief = this.inBackground || plan.tokens.length - plan.reused <= briefTokens;
    const last = await this.#readToLastSlice(plan, signal, { brief });
    if (signal.aborted) return;
    await this.sequence.evaluateWithoutGeneratingNewTokens(last.tokens);
    last.end();
  }

  /** Yields tokens, the one that ends the answer included, until the caller stops or `signal` aborts. */
  async *write(
    plan: Plan,
    sampling: SequenceEvaluateOptions,
    signal: AbortSignal,
    onReading?: OnReading,
  ): AsyncGenerator<Token> {
    const last = await this.#readToLastSlice(plan, signal, { onReading, brief: this.inBackground });
    if (signal.aborted) return;
    let reading = true;
    for await (const token of this.sequence.evaluate(last.tokens, { ...sampling, yieldEogToken: true })) {
      if (reading) last.end();
      reading = false;
      if (signal.aborted) return;
      yield token;
      this.adjustThreads();
    }
  }

  /** The caller evaluates the last slice at once, and then calls its `end`. */
  async #readToLastSlice({ tokens, reused }: Plan, signal: AbortSignal, { onReading, brief }: Manner) {
    let done = this.#startOfReading(tokens.length, reused);
    await this.keep(done);
    let size = brief ? this.pace.briefSlice() : this.pace.firstSlice();
    for (;;) {
      this.adjustThreads();
      // Each slice passes over all the weights, so a short rest goes with the slice before it.
      if (!brief && tokens.length - done <= size * lastSliceStretch) size = tokens.length - done;
      const [slice, started] = [tokens.slice(done, done + size), performance.now()];
      const end = () => {
        size = this.pace.record(slice.length, (performance.now() - started) / 1000);
        if (brief) size = this.pace.briefSlice();
        done += slice.length;
        onReading?.(done - reused, tokens.length - reused);
      };
      // Native evaluation cannot be interrupted, so a stop is noticed between slices.
      if (done + size >= tokens.length || signal.aborted) return { tokens: slice, end };
      await this.sequence.evaluateWithoutGeneratingNewTokens(slice);
      end();
    }
  }

  /** Goes back a token or two where that fills the last group of a processor's kernel. */
  #startOfReading(length: number, reused: number): number {
    const start = reused - fillerFor(length - reused);
    return start >= 0 && this.sequence.getRestoreToPrefixIndexEvaluationSize(start) <= 0 ? start : reused;
  }

  /** Drops all but the first `count` evaluated tokens. */
  async keep(count: number): Promise<void> {
    const end = this.sequence.nextTokenIndex;
    if (count < end) await this.sequence.eraseContextTokenRanges([{ start: count, end }]);
  }
}
