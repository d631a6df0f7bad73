// Measures how fast prompts are read, and sizes their slices so that a stop never waits long.

const largestSlice = 1024;
/** Processor kernels work on four tokens at once. */
const step = 4;
/** Leaves room for the machine to become twice as slow in the middle of a slice. Longer ones read no faster. */
const sliceSeconds = 0.5;
/** Of work that a question may interrupt. */
const briefSeconds = 0.1;
/** Each slice's weight in the average falls to about a third over this much reading. */
const memorySeconds = 10;
/** Shorter slices are mostly overhead, and would understate the speed of a long prompt. */
const leastMeasuredTokens = 16;

export class ReadingPace {
  #tokens = 0;
  #seconds = 0;

  constructor(public guess: number) {}

  get measured(): boolean {
    return this.#seconds > 0;
  }

  get tokensPerSecond(): number {
    return this.measured ? this.#tokens / this.#seconds : this.guess;
  }

  /** The machine may have become busy since the last prompt, so each starts at half the usual size. */
  firstSlice(): number {
    return fit((this.tokensPerSecond * sliceSeconds) / 2);
  }

  briefSlice(): number {
    return fit(this.tokensPerSecond * briefSeconds);
  }

  /** Records a slice, and returns the size of the next. */
  record(tokens: number, seconds: number): number {
    if (tokens >= leastMeasuredTokens || (tokens >= step && (!this.measured || seconds > briefSeconds))) {
      const kept = Math.exp(-seconds / memorySeconds);
      this.#tokens = this.#tokens * kept + tokens;
      this.#seconds = this.#seconds * kept + seconds;
    }
    return fit(Math.min(tokens * 4, (tokens / seconds) * sliceSeconds));
  }
}

/** A token outside a full group costs over twice as much as one inside, so reading a few more can be faster. */
export const fillerFor = (tokens: number) => (tokens > 2 && tokens % step >= 2 ? step - (tokens % step) : 0);

function fit(tokens: number): number {
  return Math.max(step, Math.min(largestSlice, Math.round(tokens / step) * step));
}
