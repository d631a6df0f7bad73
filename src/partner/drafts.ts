// Has the model read a question while it is being typed, so that little is left to read when it is sent.
import { setTimeout as delay } from 'node:timers/promises';
import { type Asking, compose, gather, type ReadAhead } from '../answer/compose.ts';
import { memoriesHeading } from '../answer/wording.ts';
import { describeError } from '../errors.ts';
import type { Store } from '../memory/store.ts';
import type { ChatMessage, Engine } from '../model/engine.ts';
import type { Foreground } from './idle/foreground.ts';
import type { AskRequest } from './partner.ts';
import { withWordFinished } from './word-guess.ts';

/** The fields of the request that will be sent. `draft` is its question so far, and may be empty. */
export type DraftRequest = { draft: string } & Pick<
  AskRequest,
  'attachments' | 'conversation' | 'maxTokens' | 'memory' | 'gate'
>;

export interface DraftCalls {
  /**
   * Call it whenever the draft, its attachments or its conversation change. It loads a model that is on disk, but never
   * downloads, stores, learns or rejects, and does nothing on an endpoint. Only the latest of quick calls is worked on.
   * Resolves when the model has read that one, or has been taken for something else.
   */
  prepare(request: DraftRequest): Promise<void>;
}

interface Parts {
  store: Store;
  foreground: Foreground;
  /** Throws where the request would be refused. */
  askingOf(request: DraftRequest): Asking;
  /** Undefined where nothing can be read ahead. */
  engine(): Promise<Engine | undefined>;
  log: (line: string) => void;
}

/** A recall takes the processor from the model, and half a word recalls nothing of use. So it waits for a pause. */
const midWordPauseMs = 250;

export class Drafts {
  #readAhead: ReadAhead | undefined;
  #latest: DraftRequest | undefined;
  /** The texts of the memories that were last found for this question's drafts. */
  #recalled: string[] = [];
  #waiting = false;
  #composing: Promise<void> | undefined;
  #reading: Promise<void> | undefined;
  #calls = 0;
  #asking = 0;
  #closed = false;

  constructor(private readonly parts: Parts) {}

  get readAhead(): ReadAhead | undefined {
    return this.#readAhead;
  }

  async prepare(request: DraftRequest): Promise<void> {
    const call = ++this.#calls;
    if (/[\p{L}\p{N}]$/u.test(request.draft.slice(-2))) {
      const guess = withWordFinished(request.draft, this.#recalled);
      if (guess && guess !== this.#latest?.draft) void this.#take({ ...request, draft: guess });
      await delay(midWordPauseMs);
      if (call !== this.#calls) return;
    }
    await this.#take(request);
  }

  async #take(request: DraftRequest): Promise<void> {
    [this.#latest, this.#waiting] = [request, true];
    this.#composing ??= this.#composeWhileWaiting().finally(() => {
      this.#composing = undefined;
    });
    await this.parts.foreground.during(async () => {
      await this.#composing;
      await this.#reading;
    });
  }

  /**
   * Drafts wait while a question is answered. Where the host sends drafts at all, the model then reads the answer as it
   * was finally stored, which the gate or verification may have changed.
   */
  async around<Answered extends { conversationId: string }>(answer: () => Promise<Answered>): Promise<Answered> {
    this.#calls += 1;
    this.#asking += 1;
    this.#waiting = false;
    let conversation: string | undefined;
    try {
      const answered = await answer();
      conversation = answered.conversationId;
      return answered;
    } finally {
      this.#asking -= 1;
      [this.#readAhead, this.#recalled] = [undefined, []];
      const next = this.#waiting ? this.#latest : { ...this.#latest, draft: '', attachments: [], conversation };
      if (this.#latest && next && (this.#waiting || conversation)) void this.prepare(next);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#composing;
  }

  get #free(): boolean {
    return this.#asking === 0 && !this.#closed;
  }

  async #composeWhileWaiting(): Promise<void> {
    while (this.#latest && this.#waiting && this.#free) {
      this.#waiting = false;
      await this.#read(this.#latest).catch((error) => {
        if (!this.#closed) this.parts.log(`The draft was not read ahead: ${describeError(error)}`);
      });
    }
  }

  /** Returns once the model has begun. It reads on while the next draft is composed. */
  async #read(request: DraftRequest): Promise<void> {
    const { store } = this.parts;
    const engine = await this.parts.engine();
    if (!engine || !this.#free) return;
    const deletions = store.deletions();
    const asking = { ...this.parts.askingOf(request), readAhead: this.#readAhead };
    const gathered = await gather(store, asking, []);
    if (!this.#free) return;
    const { prompt } = await compose(store, asking, gathered, engine);
    // What was forgotten meanwhile must not get back into the model's state.
    if (!this.#free || store.deletions() !== deletions) return;
    const found = gathered.memories.map(({ text }) => text);
    const lost = found.length === 0 && this.#recalled.length > 0 && /\p{L} $/u.test(request.draft.slice(-3));
    this.#recalled = found;
    // One word can lose the notes that the next brings back, so what has been read of them is kept for that long.
    if (lost) return;
    this.#readAhead = {
      memories: prompt.order,
      after: gathered.past.at(-1)?.id,
      historyFrom: gathered.history[prompt.historyFrom]?.sequence ?? 0,
    };
    this.#reading = engine.prepare(asking.question || asking.plain ? prompt.messages : withNotesBegun(prompt.messages));
  }
}

/** Before the first word, the likeliest way on is a note. If none comes, dropping its heading costs nothing. */
function withNotesBegun(messages: readonly ChatMessage[]): ChatMessage[] {
  return messages.map((message, index) =>
    index === messages.length - 1 ? { ...message, content: `${message.content}${memoriesHeading}\n-` } : message,
  );
}
