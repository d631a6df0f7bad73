// The conversation that the panel has open, and the answer being written in it. It outlives the panel's page.
import { CultivarError } from '../errors.ts';
import { mentionsIn, withoutMentions } from '../partner/context/mention-syntax.ts';
import type { AskControl, Partner } from '../partner/partner.ts';
import type { AskEvent, Attachment, Turn } from '../partner/views.ts';
import { failureOf } from './failure.ts';
import { ChatComparison } from './panel/chat-comparison.ts';
import type { HostMessage, OpenConversation, Running } from './panel-messages.ts';

/** Values that survive a window reload. */
export interface SavedState {
  get(key: string): unknown;
  update(key: string, value: unknown): PromiseLike<void>;
}

interface Run {
  stop: AbortController;
  replaces: string | null;
  /** Null until the partner has taken the question. */
  shown: Running | null;
}

export class Conversation {
  readonly comparison: ChatComparison;
  #id: string | null;
  #run: Run | null = null;
  /** Settles when the last answer has ended, even one that is no longer shown. */
  #idle: Promise<unknown> = Promise.resolve();
  /** The finished turns as the panel has them, to tell a change from outside from the echo of its own. */
  #shown: Turn[] = [];
  /** Counts drafts and questions, so that a draft whose attachments come late is dropped. */
  #drafts = 0;

  constructor(
    private readonly partner: () => Promise<Partner>,
    private readonly saved: SavedState,
    private readonly post: (message: HostMessage) => void,
  ) {
    const id = saved.get('conversation');
    this.#id = typeof id === 'string' ? id : null;
    this.comparison = new ChatComparison(partner, post);
  }

  async view(): Promise<OpenConversation> {
    const stored = await this.#storedTurns();
    if (this.comparison.shown) await this.comparison.closeIfOutlived(stored);
    const running = this.#run?.shown ?? null;
    const hidden = running ? [running.turn.id, this.#run?.replaces] : [];
    this.#shown = stored.filter(({ id }) => !hidden.includes(id));
    const conversationId = running || stored.length > 0 ? this.#id : null;
    return { conversationId, turns: this.#shown, running, comparison: this.comparison.shown };
  }

  /** Null begins a new conversation. An answer in the one that is left is stopped, and its text so far is kept. */
  async open(id: string | null): Promise<void> {
    if (id === null || id !== this.#id) {
      this.stop();
      this.#run = null;
      this.#setId(id);
    }
    this.post({ type: 'conversation', conversation: await this.view() });
  }

  async delete(id: string): Promise<void> {
    if (id === this.#id) {
      // A stopped answer is stored, and would bring the conversation back.
      this.stop();
      await this.#idle;
    }
    await (await this.partner()).deleteConversation(id);
    if (id === this.#id) await this.open(null);
  }

  /** Sends the conversation again if the store no longer agrees with the panel. */
  async refresh(): Promise<void> {
    const before = JSON.stringify(this.#shown);
    const conversation = await this.view();
    if (JSON.stringify(conversation.turns) !== before) this.post({ type: 'conversation', conversation });
  }

  /** Has the model read a draft ahead. One that would be refused, as with a half-typed mention, is passed over. */
  async prepare(draft: string, given: Promise<Attachment[]>): Promise<void> {
    const count = ++this.#drafts;
    try {
      const [partner, own] = await Promise.all([this.partner(), given]);
      const attachments = await withMentioned(partner, draft, own);
      const conversation = (this.#run?.shown?.turn ?? this.#shown[0])?.conversationId ?? 'new';
      if (count === this.#drafts) await partner.prepare({ draft, attachments, conversation });
    } catch (error) {
      if (!isBadInput(error)) throw error;
    }
  }

  /** Resolves once the answer has started. */
  ask(question: string, attachments: Attachment[]): Promise<void> {
    this.#drafts += 1;
    return this.#answer(null, async (partner, control) => {
      const conversation = (await this.#storedTurns())[0]?.conversationId ?? 'new';
      return partner.ask({ question, attachments, conversation }, control);
    });
  }

  regenerate(turnId: string, override?: string[]): Promise<void> {
    return this.#answer(turnId, (partner, control) => partner.regenerate(turnId, control, override));
  }

  stop(): void {
    this.#run?.stop.abort();
    this.comparison.stop();
  }

  async rate(turnId: string, rating: number): Promise<void> {
    this.#update(await (await this.partner()).rate(turnId, rating));
  }

  async confirmFailure(turnId: string, command: string, caused: boolean): Promise<void> {
    this.#update(await (await this.partner()).confirmFailure(turnId, command, caused));
  }

  async correct(turnId: string, text: string, selection?: string): Promise<void> {
    await (await this.partner()).correct(text, turnId, selection);
    const turn = (await this.#storedTurns()).find(({ id }) => id === turnId);
    if (turn) this.#update(turn);
  }

  #update(turn: Turn): void {
    this.#shown = this.#shown.map((shown) => (shown.id === turn.id ? turn : shown));
    this.post({ type: 'turn', turn });
  }

  #answer(replaces: string | null, begin: (partner: Partner, control: AskControl) => Promise<Turn>): Promise<void> {
    if (this.#run) {
      return Promise.reject(new CultivarError('bad-input', 'An answer is being written. Wait for it, or stop it.'));
    }
    // A question does not wait for the plain model.
    this.comparison.stop();
    const run: Run = { stop: new AbortController(), replaces, shown: null };
    this.#run = run;
    return new Promise((started, refused) => {
      const onEvent = (event: AskEvent) => {
        if (this.#run === run) this.#follow(run, event);
        if (event.type === 'started') started();
      };
      this.#idle = this.#idle
        .then(async () => begin(await this.partner(), { onEvent, signal: run.stop.signal }))
        .then(
          (turn) => {
            this.#finish(run, turn);
            started();
          },
          (error) => {
            // Once it has started, only the turn itself can still carry the failure to the panel.
            this.#finish(run, run.shown && { ...run.shown.turn, outcome: 'failed', error: failureOf(error) });
            refused(error);
          },
        );
    });
  }

  #follow(run: Run, event: AskEvent): void {
    if (event.type === 'started') {
      run.shown = { turn: event.turn, progress: null, gated: null, rewinds: 0 };
      this.#setId(event.turn.conversationId);
      this.#shown = this.#shown.filter(({ id }) => id !== run.replaces);
      this.post({ type: 'started', turn: event.turn, replaces: run.replaces });
      return;
    }
    if (!run.shown) return;
    const [shown, message] = advance(run.shown, event);
    run.shown = shown;
    this.post(message);
  }

  #finish(run: Run, turn: Turn | null): void {
    if (this.#run !== run) return;
    this.#run = null;
    if (!turn) return;
    this.#shown = [...this.#shown, turn];
    this.post({ type: 'finished', turn });
    // A regeneration that wrote nothing leaves the old answer in place. A failing store is reported elsewhere.
    if (run.replaces) this.refresh().catch(() => {});
  }

  #setId(id: string | null): void {
    this.#id = id;
    void this.saved.update('conversation', id);
  }

  /** Empty for a conversation that is new, deleted, or whose first answer is not stored yet. */
  async #storedTurns(): Promise<Turn[]> {
    const partner = await this.partner();
    const id = this.#id;
    if (id === null) return [];
    const turns = await partner.turns(id).catch((error) => {
      if (isBadInput(error)) return [];
      throw error;
    });
    return id === this.#id ? turns : this.#storedTurns();
  }
}

const isBadInput = (error: unknown) => error instanceof CultivarError && error.code === 'bad-input';

/** Leaves out `@workspace`: what it finds changes with each word, and comes after the other attachments anyway. */
async function withMentioned(partner: Partner, draft: string, given: Attachment[]): Promise<Attachment[]> {
  const mentions = mentionsIn(draft);
  const searches = mentions.filter(({ kind }) => kind === 'workspace');
  if (searches.length === mentions.length) return given;
  return (await partner.resolveMentions(withoutMentions(draft, searches), given)).attachments;
}

/** The running answer after an event, and the message that takes the panel there. */
function advance(running: Running, event: Exclude<AskEvent, { type: 'started' }>): [Running, HostMessage] {
  const { turn, rewinds } = running;
  const turnId = turn.id;
  switch (event.type) {
    case 'learned':
      return [
        { ...running, turn: { ...turn, lessons: [...turn.lessons, event.lesson] } },
        { ...event, turnId },
      ];
    case 'loading':
    case 'reading':
      return [
        { ...running, progress: event },
        { type: 'progress', turnId, progress: event },
      ];
    case 'gated':
      return [
        { ...running, gated: { heldBack: event.heldBack } },
        { ...event, turnId },
      ];
    case 'text':
      return [
        { ...running, turn: { ...turn, text: turn.text + event.piece }, progress: null },
        { ...event, turnId, rewinds, offset: turn.text.length },
      ];
    case 'rewind':
      return [
        { ...running, turn: { ...turn, text: turn.text.slice(0, event.keep) }, rewinds: rewinds + 1 },
        { ...event, turnId, rewinds: rewinds + 1 },
      ];
  }
}
