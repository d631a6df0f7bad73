// Decides how hard a drift pulls on each token of an answer, and when it rests.

/** No token gains or loses more logits than this, so that the model still chooses among the favoured ones. */
const strongest = 7;
/** A token is favoured from this part of the strongest pull, and from this many logits. */
const favouredPart = 0.5;
const leastFavoured = 2;
const firstRestTokens = 12;

export class Pull {
  readonly logits: Float32Array;
  readonly #favoured: number;

  constructor(logits: Float32Array) {
    this.logits = logits.map((logit) => Math.max(-strongest, Math.min(strongest, logit)));
    this.#favoured = Math.max(leastFavoured, favouredPart * this.logits.reduce((a, b) => Math.max(a, b), 0));
  }

  /**
   * Whether it acts on the token after `written`. It rests after each favoured token that it brought about, twice as long
   * each time, since a constant pull makes the model list favoured words without end.
   */
  actsAfter(written: readonly number[]): boolean {
    let [wakes, rest] = [0, firstRestTokens];
    for (const [place, token] of written.entries()) {
      if (place < wakes || (this.logits[token] ?? 0) < this.#favoured) continue;
      wakes = place + 1 + rest;
      rest *= 2;
    }
    return written.length >= wakes;
  }
}
