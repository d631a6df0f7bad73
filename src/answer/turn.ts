// One turn: learn from the question, recall, pack the prompt, decode, verify, and write the episode.
import { CultivarError, describeError } from '../errors.ts';
import { isPretence } from '../feedback/claims.ts';
import type { CodeFacts } from '../feedback/code-facts.ts';
import { setValence, writeEpisode } from '../feedback/episodes.ts';
import { categoryNotes } from '../feedback/insights/rating-spread.ts';
import { overhear } from '../feedback/lessons.ts';
import { revalueCorrected } from '../feedback/outcomes/valence.ts';
import { recordFirings } from '../feedback/strength.ts';
import { reportOf, type TurnReport } from '../feedback/turn-report.ts';
import { Draft, type DraftObserver } from '../gate/decoding/draft.ts';
import { type Guard, generateGuarded } from '../gate/decoding/guard.ts';
import type { Outcome } from '../memory/kinds.ts';
import { redactData, redactDraft } from '../memory/secrets/redact.ts';
import type { Store } from '../memory/store.ts';
import type { TurnRecord } from '../memory/turns.ts';
import { leaningFor } from '../metabolism/leaning.ts';
import type { Engine } from '../model/engine.ts';
import { type Asking, compose, type Gathered, gather } from './compose.ts';
import { echoedMemories } from './gather.ts';
import { barredOpenings, openingFor } from './opening.ts';
import type { Attachment } from './prompt.ts';
import { learnBareReply } from './provenance/bare-reply.ts';
import { evidenceFor } from './provenance/evidence.ts';
import { inDoubt } from './provenance/ignorance.ts';
import { listsWishes } from './provenance/inquiry.ts';
import { mayNeedNoModel, ownReply, verify } from './verify.ts';

export interface TurnRequest extends Omit<Asking, keyof TurnRecord> {
  /** Stored already, so that the question is kept whatever happens next. */
  turn: TurnRecord;
  attachments: Attachment[];
  /** What the user should know about the attachments. */
  notes: string[];
  temperature: number;
  seed?: number;
  /** Whether the state that corrections have built up may lean the answer. */
  metabolism?: boolean;
}

export type TurnEvent =
  | { type: 'learned'; lessonId: string }
  | { type: 'loading' }
  | { type: 'reading'; done: number; total: number; secondsLeft: number }
  | { type: 'gated'; heldBack: boolean }
  | { type: 'text'; piece: string }
  | { type: 'rewind'; keep: number };

export interface TurnContext {
  store: Store;
  codeFacts: CodeFacts;
  tooSlow: Guard['tooSlow'];
  /** May download and load the model. */
  engine(): Promise<Engine>;
  emit(event: TurnEvent): void;
  signal: AbortSignal;
}

interface Ending {
  answer: string;
  outcome: Outcome;
  report: Partial<TurnReport>;
  /** The memories that the answer drew on. */
  restsOn: string[];
}

/** How often a growing answer is saved, in case the window closes. */
const saveEveryMs = 1000;
const worstValence = -1;

/** Always leaves the turn stored with an outcome. Rejects only where the store itself fails. */
export async function answerTurn(request: TurnRequest, context: TurnContext): Promise<void> {
  const { turn } = request;
  const { store } = context;
  const stated = turn.plain ? [] : learnFromQuestion(request, context);
  if (!request.replacing) await context.codeFacts.anchor(store.memories.getMany(stated));
  const ending = redactData(
    await respond(request, context, stated).catch((error: unknown) => unanswered(error, context.signal)),
  );
  store.transaction(() => {
    // Where the turn or a memory behind it was forgotten meanwhile, the answer must not bring the text back.
    const current = store.turns.get(turn.id);
    if (!current || reportOf(current).forgotten) return;
    const whole = ending.outcome !== 'stopped' && ending.outcome !== 'failed';
    const episode =
      whole && !turn.plain ? writeEpisode(store, turn, [...stated, ...ending.restsOn], stated.length > 0) : null;
    if (episode) store.fading.reinforce(ending.restsOn);
    if (episode && ending.report.claims?.some(isPretence)) setValence(store, episode.id, worstValence);
    recordFirings(store, ending.report.actions ?? []);
    store.turns.setAnswer(turn.id, { ...ending, episodeId: episode?.id ?? null });
  });
}

/** Returns the ids of the memories that the question states. */
function learnFromQuestion({ turn, replacing }: TurnRequest, { store, emit }: TurnContext): string[] {
  if (replacing) {
    const created = store.lessons
      .ofTurn(replacing)
      .flatMap((lesson) => (lesson.kind === 'statement' && !lesson.undone ? lesson.created : []));
    return created.map(({ id }) => id);
  }
  const previous = store.turns.history(turn.conversationId).at(-1);
  const learned = learnBareReply(store, turn, previous) ?? overhear(store, turn.question, turn.id, previous);
  if (learned) revalueCorrected(store, learned.lessonId);
  const lesson = learned && store.lessons.get(learned.lessonId);
  if (lesson && lesson.created.length + lesson.superseded.length > 0) emit({ type: 'learned', lessonId: lesson.id });
  return learned?.memories.map(({ id }) => id) ?? [];
}

/** Leaves the model out where code has the whole answer. */
async function respond(request: TurnRequest, context: TurnContext, stated: string[]): Promise<Ending> {
  const { turn } = request;
  const { store, signal } = context;
  if (turn.plain || !mayNeedNoModel(turn.question)) return decode(request, context, stated);
  const gathered = await unlessAborted(signal, gather(store, { ...turn, ...request }, stated));
  const { past, memories, settled } = gathered;
  if (settled && !listsWishes(turn.question)) return decode(request, context, stated, { gathered });
  const evidence = await evidenceFor(store, { ...request, history: past, memories });
  const reply = ownReply(evidence, memories.length);
  if (!reply) return decode(request, context, stated, { gathered, heldBack: inDoubt(evidence) });
  const historyFrom = past[0]?.sequence ?? turn.sequence;
  store.turns.setPrompt(turn.id, { message: turn.question, historyFrom, report: null, uses: [] });
  context.emit({ type: 'text', piece: reply.answer });
  return { answer: reply.answer, report: reply.report, outcome: 'done', restsOn: reply.quotes ?? [] };
}

/** With `heldBack`, no text is shown until it has been verified. */
async function decode(
  request: TurnRequest,
  context: TurnContext,
  stated: string[],
  { heldBack = false, ...given }: { gathered?: Gathered; heldBack?: boolean } = {},
): Promise<Ending> {
  const { turn } = request;
  const { store, emit, signal } = context;
  const began = performance.now();
  emit({ type: 'loading' });
  const asking = { ...turn, ...request };
  const [engine, early] = await unlessAborted(
    signal,
    Promise.all([context.engine(), given.gathered ?? gather(store, asking, stated)]),
  );
  // A model can take minutes to come, and what was gathered may have been retired meanwhile.
  const held = [...early.memories.map(({ id }) => id), ...early.past.flatMap(({ episodeId }) => episodeId ?? [])];
  const gathered = store.memories.getMany(held).length === held.length ? early : await gather(store, asking, stated);
  const { past, history } = gathered;
  const { prompt, guard, caution, waived } = await compose(store, asking, gathered, engine);
  store.turns.setPrompt(turn.id, { ...prompt, historyFrom: history[prompt.historyFrom]?.sequence ?? turn.sequence });

  const leaning = request.metabolism && !turn.plain ? await leaningFor(store.steps, engine, turn) : undefined;
  const opening = await openingFor(store, asking, gathered, engine, signal);
  const avoid = opening || engine.wholeAnswersOnly ? [] : barredOpenings(asking, gathered);
  const { promptTokensPerSecond } = await engine.info();
  const preparationMs = performance.now() - began;
  const temperature = caution.level === 'none' ? request.temperature : request.temperature / 4;
  if (guard.rules.length > 0) emit({ type: 'gated', heldBack: guard.verifyFirst });
  const draft = draftKeeper(context, turn.id);
  const generation = await generateGuarded(
    engine,
    {
      messages: prompt.messages,
      maxTokens: prompt.report.answerTokens,
      temperature,
      seed: request.seed,
      drift: leaning?.drift,
      opening,
      ...(avoid.length > 0 && { avoid }),
    },
    { ...guard, tooSlow: context.tooSlow },
    {
      ...(heldBack ? { onText() {}, onRewind() {} } : draft),
      onReading: (done, total) =>
        emit({ type: 'reading', done, total, secondsLeft: (total - done) / promptTokensPerSecond }),
    },
    signal,
  );

  const { text, timing, actions } = generation;
  const whole = generation.outcome === 'done' || generation.outcome === 'limit';
  const outcome = whole && actions.some(({ action }) => action === 'withheld') ? 'blocked' : generation.outcome;
  const waited = (ms: number) => Math.round(ms + preparationMs);
  const memories = gathered.memories.filter(({ id }) => prompt.uses.some((use) => use.id === id));
  const evidence = whole && !turn.plain && (await evidenceFor(store, { ...request, history: past, memories }));
  const verified = evidence ? await verify(text, evidence, context.codeFacts.code()) : undefined;
  const answer = verified?.answer ?? text;
  if (heldBack || answer !== redactData(text)) draft.replace(answer);
  return {
    answer,
    outcome,
    report: {
      ...verified?.report,
      notes: [
        ...request.notes,
        ...prompt.notes,
        ...(whole ? categoryNotes(store, turn) : []),
        ...(whole && leaning ? await leaning.review(answer) : []),
        ...generation.tooSlow.map(slowNote),
        ...(verified?.report.notes ?? []),
      ],
      ...{ caution: caution.level, actions, waived },
      timing: { ...timing, firstTokenMs: waited(timing.firstTokenMs), totalMs: waited(timing.totalMs) },
      error: generation.outcome === 'failed' ? { code: 'engine-failed', message: generation.error } : null,
    },
    restsOn: [
      ...new Set([...prompt.uses.map(({ id }) => id), ...(verified?.quotes ?? [])]),
      ...echoedMemories(store, history.slice(prompt.historyFrom), text),
    ],
  };
}

const slowNote = ({ text }: { text: string }) =>
  `The pattern of "${text}" took too long on this answer, and was left out. Simplify it.`;

function unanswered(error: unknown, signal: AbortSignal): Ending {
  if (signal.aborted) return { answer: '', outcome: 'stopped', report: {}, restsOn: [] };
  const code = error instanceof CultivarError ? error.code : 'engine-failed';
  return { answer: '', outcome: 'failed', report: { error: { code, message: describeError(error) } }, restsOn: [] };
}

/** Passes the growing answer on, and saves it now and then. */
function draftKeeper({ store, emit }: TurnContext, turnId: string): DraftObserver & { replace(text: string): void } {
  let [answer, savedAt] = ['', performance.now()];
  const observer: DraftObserver = {
    onRewind(keep) {
      answer = answer.slice(0, keep);
      emit({ type: 'rewind', keep });
    },
    onText(piece) {
      answer += piece;
      emit({ type: 'text', piece });
      if (performance.now() - savedAt < saveEveryMs) return;
      savedAt = performance.now();
      try {
        store.turns.setPartialAnswer(turnId, redactDraft(answer));
      } catch {
        // The final write meets the same fault and reports it.
      }
    },
  };
  return { ...observer, replace: (text) => new Draft(observer, answer).show(text) };
}

export function unlessAborted<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}
