// Takes questions one at a time, and sees each through to a stored turn.
import pLimit from 'p-limit';
import type { Asking } from '../answer/compose.ts';
import { answerTurn, type TurnEvent, unlessAborted } from '../answer/turn.ts';
import type { CodeFacts } from '../feedback/code-facts.ts';
import type { Checker } from '../gate/checker/checker.ts';
import { redactReferred } from '../memory/secrets/redact.ts';
import type { Store } from '../memory/store.ts';
import type { TurnRecord } from '../memory/turns.ts';
import { refuseUnknownCall } from '../reflection/skills/using.ts';
import { type DraftRequest, Drafts } from './drafts.ts';
import { Foreground } from './idle/foreground.ts';
import { activeDirective, badInput, checkedRequest, lastWords } from './inputs.ts';
import type { ChatModel } from './models/chat-model.ts';
import type { AskControl, AskRequest, Settings } from './partner.ts';
import { lessonView, turnView } from './present.ts';
import type { Attachment, Turn } from './views.ts';

const regeneratingTemperature = 0.6;

export class Questions {
  readonly foreground = new Foreground();
  readonly drafts: Drafts;
  private readonly queue = pLimit(1);
  private readonly closing = new AbortController();

  constructor(
    private readonly store: Store,
    private readonly model: ChatModel,
    private readonly settings: () => Settings,
    private readonly codeFacts: CodeFacts,
    private readonly checker: Checker,
    log: (line: string) => void,
  ) {
    const { signal } = this.closing;
    this.drafts = new Drafts({
      ...{ store, log },
      foreground: this.foreground,
      askingOf: (request) => this.askingOf(request),
      engine: () => unlessAborted(signal, model.engineForDrafts(settings(), signal)),
    });
  }

  async ask(request: AskRequest, control: AskControl): Promise<Turn> {
    const checked = checkedRequest(request);
    const question = redactReferred(checked.question, lastWords(this.store));
    if (checked.memory !== false) refuseUnknownCall(this.store, question);
    return this.inTurn(() => this.answer({ ...checked, question }, control));
  }

  /** The old answer stays unless a new one is written to its end. */
  regenerate(turnId: string, control: AskControl, override?: string[]): Promise<Turn> {
    return this.inTurn(async () => {
      const old = this.find(turnId);
      if (this.store.turns.of(old.conversationId).at(-1)?.id !== turnId) {
        throw badInput('Only the last answer of a conversation can be regenerated. Ask the question again instead.');
      }
      const request = {
        question: old.question,
        attachments: old.attachments as Attachment[],
        conversation: old.conversationId,
        memory: !old.plain,
        override,
        // Greedy decoding would write the same answer again.
        temperature: Math.max(this.settings().temperature, regeneratingTemperature),
      };
      const { id, outcome } = await this.answer(request, control, turnId);
      if (!old.answer || (outcome !== 'stopped' && outcome !== 'failed')) {
        this.store.lessons.moveToTurn(turnId, id);
        this.store.dropTurn(turnId);
      }
      return turnView(this.store, this.find(id));
    });
  }

  get busy(): boolean {
    return this.queue.activeCount > 0;
  }

  /** Gives other work the model in a question's place. The conversation is read ahead again afterwards. */
  async borrowModel<Result>(conversationId: string, work: (closing: AbortSignal) => Promise<Result>): Promise<Result> {
    return (await this.inTurn(async () => ({ conversationId, result: await work(this.closing.signal) }))).result;
  }

  find(turnId: string): TurnRecord {
    const turn = this.store.turns.get(turnId);
    if (!turn) throw badInput(`No answer has the id "${turnId}". Use the id that was given with the answer.`);
    return turn;
  }

  /** Stops the running answer and waits until it is stored. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.queue(() => {}), this.drafts.close()]);
  }

  private async answer(request: AskRequest, { onEvent, signal }: AskControl, replacing?: string): Promise<Turn> {
    const { store } = this;
    const settings = this.settings();
    const { question, attachments = [], seed } = request;
    const override = (request.override ?? []).map((id) => activeDirective(store, id).id);
    const conversationId = this.conversationOf(request.conversation ?? 'latest');
    const turn = this.find(
      store.turns.begin({ conversationId, question, attachments, plain: request.memory === false }),
    );
    const started = turnView(store, turn);
    onEvent?.({ type: 'started', turn: started });

    const stop = AbortSignal.any(signal ? [signal, this.closing.signal] : [this.closing.signal]);
    const emit = (event: TurnEvent) =>
      onEvent?.(event.type === 'learned' ? { type: 'learned', lesson: lessonView(store, event) } : event);
    await answerTurn(
      {
        ...{ turn, attachments, replacing, seed, override },
        notes: request.notes ?? [],
        gate: request.gate ?? true,
        readAhead: this.drafts.readAhead,
        metabolism: settings.metabolism,
        maxTokens: request.maxTokens ?? settings.maxTokens,
        temperature: request.temperature ?? settings.temperature,
        readingSeconds: settings.readingSeconds,
      },
      {
        store,
        codeFacts: this.codeFacts,
        tooSlow: (rules, text) => this.checker.tooSlow(rules, text),
        emit,
        signal: stop,
        engine: () => this.model.engine(settings, stop),
      },
    );
    // Its conversation may have been deleted while it ran.
    const ended = store.turns.get(turn.id);
    return ended ? turnView(store, ended) : started;
  }

  /** A draft is checked and redacted as its question will be. */
  private askingOf({ draft, ...request }: DraftRequest): Asking {
    const { store } = this;
    const { maxTokens, readingSeconds } = this.settings();
    const empty = draft.trim() === '';
    const { question, attachments = [] } = checkedRequest({ ...request, question: empty ? '?' : draft });
    return {
      ...{ attachments, readingSeconds },
      question: empty ? '' : redactReferred(question, lastWords(store)),
      conversationId: this.conversationOf(request.conversation ?? 'latest') ?? '',
      plain: request.memory === false,
      maxTokens: request.maxTokens ?? maxTokens,
      gate: request.gate ?? true,
      override: [],
    };
  }

  private conversationOf(choice: string): string | null {
    if (choice === 'new') return null;
    if (choice === 'latest') return this.store.turns.latest()?.conversationId ?? null;
    if (this.store.turns.of(choice).length > 0) return choice;
    throw badInput(`No conversation has the id "${choice}". Start a new one.`);
  }

  private inTurn<Result extends { conversationId: string }>(work: () => Promise<Result>): Promise<Result> {
    return this.foreground.during(() => this.drafts.around(() => this.queue(work)));
  }
}
