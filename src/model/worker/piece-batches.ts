// Passes an answer on a few tokens at a time. Each message wakes two processes, on cores that the model is using.

const intervalMs = 150;
/** The start of an answer goes token by token: the user is waiting for it, and the gate's fills are no longer. */
const singlePieces = 8;

export class PieceBatches {
  #held = '';
  #count = 0;
  #sentAt = 0;

  constructor(
    private readonly send: (text: string) => void,
    private readonly now: () => number = () => performance.now(),
  ) {}

  /** The end of a line goes at once, since the gate checks code by lines. */
  add(piece: string): void {
    this.#held += piece;
    if (++this.#count <= singlePieces || piece.includes('\n') || this.now() - this.#sentAt >= intervalMs) this.flush();
  }

  flush(): void {
    if (this.#held === '') return;
    this.send(this.#held);
    [this.#held, this.#sentAt] = ['', this.now()];
  }
}
