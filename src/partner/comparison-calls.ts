// Has the plain model answer a past question, to be shown beside Cultivar's answer. Nothing of it is stored.
import { packPlainly, type RuleCheck, ruleCheckFor } from '../answer/plain.ts';
import type { PromptReport } from '../answer/prompt.ts';
import { unlessAborted } from '../answer/turn.ts';
import { CultivarError } from '../errors.ts';
import { reportOf } from '../feedback/turn-report.ts';
import type { Checker } from '../gate/checker/checker.ts';
import { redact } from '../memory/secrets/redact.ts';
import type { Store } from '../memory/store.ts';
import type { TurnRecord } from '../memory/turns.ts';
import { badInput, checkSampling } from './inputs.ts';
import type { ChatModel } from './models/chat-model.ts';
import type { AskRequest, Settings } from './partner.ts';
import { turnView } from './present.ts';
import type { Questions } from './questions.ts';
import type { AskEvent, Turn } from './views.ts';

export type { RuleCheck };

export interface PlainAnswer {
  text: string;
  outcome: 'done' | 'limit' | 'stopped';
  /** What the user should know about it, such as a cut attachment. */
  notes: string[];
  /** How many earlier exchanges of the conversation it was given. */
  exchanges: number;
}

export interface Comparison {
  /** Cultivar's answer, with the memories that it used and what the gate did to it. */
  turn: Turn;
  /** The start of each directive that its prompt held. Null where that prompt is no longer kept. */
  directives: string[] | null;
  plain: PlainAnswer;
  /** Both answers are held to today's rules, so Cultivar's may break one that was taught after it. */
  rules: { turn: RuleCheck; plain: RuleCheck };
}

/** `started` comes first, with the turn that is compared. */
export type ComparisonEvent = Extract<AskEvent, { type: 'started' | 'loading' | 'reading' | 'text' }>;

export interface ComparisonOptions extends Pick<AskRequest, 'maxTokens' | 'temperature' | 'seed'> {
  onEvent?: (event: ComparisonEvent) => void;
  signal?: AbortSignal;
}

export interface ComparisonCalls {
  /**
   * Asks a turn's question again with no identity, memory, directive or gate. When stopped, it resolves with the text
   * so far. Rejects while an answer is being written, where the model fails, and once anything is forgotten.
   */
  compare(turnId: string, options?: ComparisonOptions): Promise<Comparison>;
  /** Grows whenever any process forgets something. Whoever keeps a comparison drops it then. */
  deletions(): Promise<number>;
}

interface Parts {
  store: Store;
  model: ChatModel;
  checker: Checker;
  questions: Questions;
  settings: () => Settings;
}

export function comparisonCalls(parts: Parts): ComparisonCalls {
  const { store, model, questions } = parts;
  return {
    async compare(turnId, options = {}) {
      checkSampling(options);
      if (questions.busy) throw badInput('The model is writing an answer. Wait for it, or stop it, and then compare.');
      const turn = comparable(questions.find(turnId));
      const deletions = store.deletions();
      const forgotten = () => store.deletions() !== deletions || !store.turns.get(turnId);
      return questions.borrowModel(turn.conversationId, async (closing) => {
        const forgetting = new AbortController();
        const leave = store.onChange(() => forgotten() && forgetting.abort());
        const signal = AbortSignal.any([closing, forgetting.signal, options.signal ?? closing]);
        const comparison = await compare(parts, turn, { ...options, signal }).finally(async () => {
          leave();
          // The model may have read on after the forgetting had cleared its tokens.
          if (forgotten()) await model.forgetState();
        });
        if (!forgotten()) return comparison;
        throw new CultivarError('cancelled', 'Something was forgotten meanwhile, so this is dropped. Compare again.');
      });
    },
    deletions: async () => store.deletions(),
  };
}

function comparable(turn: TurnRecord): TurnRecord {
  if (turn.plain) throw badInput("That answer is the plain model's own. Choose one that was asked with memory.");
  if (reportOf(turn).forgotten) {
    throw badInput('That answer was erased with a memory that it used. Ask the question again, and compare that.');
  }
  if (turn.answer === '') throw badInput('That question got no answer. Ask it again, and compare that.');
  return turn;
}

type Stoppable = ComparisonOptions & { signal: AbortSignal };

async function compare(parts: Parts, turn: TurnRecord, options: Stoppable): Promise<Comparison> {
  const { store, checker } = parts;
  const view = turnView(store, turn);
  options.onEvent?.({ type: 'started', turn: view });
  const plain = await answerPlainly(parts, turn, options).catch((error: unknown): PlainAnswer => {
    if (!options.signal.aborted) throw error;
    return { text: '', outcome: 'stopped', notes: [], exchanges: 0 };
  });
  const check = await ruleCheckFor(store, checker, turn);
  const prompt = store.turns.prompt(turn.id) as PromptReport | null;
  return {
    ...{ turn: view, plain },
    directives: prompt?.parts.flatMap(({ kind, label }) => (kind === 'directive' ? label : [])) ?? null,
    rules: {
      turn: await check(turn.answer, turn.outcome !== 'stopped' && turn.outcome !== 'failed'),
      plain: await check(plain.text, plain.outcome !== 'stopped'),
    },
  };
}

async function answerPlainly(parts: Parts, turn: TurnRecord, options: Stoppable): Promise<PlainAnswer> {
  const settings = parts.settings();
  const { maxTokens = settings.maxTokens, temperature = settings.temperature, seed, onEvent, signal } = options;
  onEvent?.({ type: 'loading' });
  const engine = await unlessAborted(signal, parts.model.engine(settings, signal));
  const { messages, answerTokens, notes, exchanges } = await packPlainly(parts.store, turn, maxTokens, engine);
  const { promptTokensPerSecond } = await engine.info();
  const generation = await engine.generate(
    { messages, maxTokens: answerTokens, temperature, seed },
    {
      onReading: (done, total) =>
        onEvent?.({ type: 'reading', done, total, secondsLeft: (total - done) / promptTokensPerSecond }),
      onText: (piece) => onEvent?.({ type: 'text', piece }),
    },
    signal,
  );
  if (generation.outcome === 'failed') throw new CultivarError('engine-failed', generation.error);
  return { text: redact(generation.text), outcome: generation.outcome, notes, exchanges };
}
