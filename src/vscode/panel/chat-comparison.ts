// The one comparison with the plain model that the panel has open. It lives in the host's memory alone.
import type { Partner } from '../../partner/partner.ts';
import type { ComparisonEvent, Turn } from '../../partner/views.ts';
import { failureOf } from '../failure.ts';
import type { ChatNews, OpenComparison } from './chat-messages.ts';

interface Held {
  shown: OpenComparison;
  stop: AbortController;
  /** The store's count of deletions when it began. */
  deletions: number | null;
}

export class ChatComparison {
  #held: Held | null = null;
  /** Settles when the last one has let go of the model. */
  #idle: Promise<void> = Promise.resolve();

  constructor(
    private readonly partner: () => Promise<Partner>,
    private readonly post: (news: ChatNews) => void,
  ) {}

  get shown(): OpenComparison | undefined {
    return this.#held?.shown;
  }

  /** Takes the place of any other. Resolves at its end; a failure is shown as part of it. */
  open(turnId: string): Promise<void> {
    this.stop();
    const shown = { turnId, text: '', progress: null, result: null, failure: null };
    const held: Held = { shown, stop: new AbortController(), deletions: null };
    this.#held = held;
    this.#show(held, {});
    this.#idle = this.#idle
      .then(() => this.#run(held))
      .catch((error: unknown) => this.#show(held, { text: '', progress: null, failure: failureOf(error) }));
    return this.#idle;
  }

  /** The text so far stays. */
  stop(): void {
    this.#held?.stop.abort();
  }

  close(): void {
    if (!this.#held) return;
    this.stop();
    this.#held = null;
    this.post({ type: 'comparison', comparison: null });
  }

  /** Closes it if its turn is not among these, or if anything has been forgotten since it began. */
  async closeIfOutlived(turns: readonly Turn[]): Promise<void> {
    const held = this.#held;
    if (!held) return;
    const forgotten = held.deletions !== null && held.deletions !== (await (await this.partner()).deletions());
    if (this.#held === held && (forgotten || !turns.some(({ id }) => id === held.shown.turnId))) this.close();
  }

  async #run(held: Held): Promise<void> {
    if (this.#held !== held) return;
    const partner = await this.partner();
    held.deletions = await partner.deletions();
    const onEvent = (event: ComparisonEvent) => this.#follow(held, event);
    const { turn: _, ...result } = await partner.compare(held.shown.turnId, { onEvent, signal: held.stop.signal });
    this.#show(held, { text: result.plain.text, progress: null, result });
  }

  #follow(held: Held, event: ComparisonEvent): void {
    if (event.type === 'loading' || event.type === 'reading') this.#show(held, { progress: event });
    if (event.type !== 'text' || this.#held !== held) return;
    const { turnId, text } = held.shown;
    held.shown = { ...held.shown, text: text + event.piece };
    this.post({ type: 'plainText', turnId, offset: text.length, piece: event.piece });
  }

  #show(held: Held, change: Partial<OpenComparison>): void {
    held.shown = { ...held.shown, ...change };
    if (this.#held === held) this.post({ type: 'comparison', comparison: held.shown });
  }
}
