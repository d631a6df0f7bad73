// Applies a drift while an answer is written, as a bias over the whole vocabulary.
import { type LlamaModel, type Token, TokenBias } from 'node-llama-cpp';
import type { Pull } from '../hidden/pull.ts';

/** One object serves a whole answer, since filling a bias with every token takes longer than writing one. */
export class DriftBias extends TokenBias {
  /** The library biases no token that ends an answer, so the others move by that token's logit the other way. */
  readonly #ending: number;
  readonly #adjusted = new Set<Token>();

  /** `begun` are the tokens that the answer already has. */
  constructor(
    private readonly model: LlamaModel,
    private readonly pull: Pull,
    private readonly begun: readonly Token[],
  ) {
    super(model.tokenizer);
    this.#ending = pull.logits[model.tokens.eot ?? model.tokens.eos ?? -1] ?? 0;
    for (const token of model.iterateAllTokens()) this.#put(token, 0);
  }

  /** The bias for the token after `written`, without what was `set` for the one before. */
  after(written: readonly Token[]): TokenBias {
    for (const token of this.#adjusted) this.#put(token, 0);
    this.#adjusted.clear();
    return this.pull.actsAfter([...this.begun, ...written]) ? this : TokenBias.for(this.model);
  }

  /** Adds to the drift, for the next token only. */
  override set(token: Token, bias: 'never' | { logit: number }): this {
    this.#adjusted.add(token);
    return this.#put(token, bias === 'never' ? Number.NEGATIVE_INFINITY : bias.logit);
  }

  #put(token: Token, more: number): this {
    return super.set(token, { logit: (this.pull.logits[token] ?? 0) - this.#ending + more });
  }
}
