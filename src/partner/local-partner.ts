// The partner over one store and one set of models. It checks input and delegates; the work is in the layers below.
import { join } from 'node:path';

import { CodeFacts } from '../feedback/code-facts.ts';
import { repeatsLesson } from '../feedback/episodes.ts';
import { correctionOf } from '../feedback/learn-directive.ts';
import { correct, type Learned, remember } from '../feedback/lessons.ts';
import { revalueCorrected } from '../feedback/outcomes/valence.ts';
import { rate } from '../feedback/ratings.ts';
import { settleWithModel } from '../feedback/supersession/slots.ts';
import { rolesIn } from '../feedback/tool-roles.ts';
import { Checker } from '../gate/checker/checker.ts';
import { compileFully } from '../gate/compile/slots.ts';
import { mapPaced } from '../memory/pacing.ts';
import type { Clock } from '../memory/records.ts';
import { redactReferred } from '../memory/secrets/redact.ts';
import { Store } from '../memory/store.ts';
import { agentCalls } from './agents/agent-calls.ts';
import { completionCalls } from './agents/completion-calls.ts';
import { HookServer } from './agents/hook-server.ts';
import { banCalls } from './ban-calls.ts';
import { checkingCalls } from './checking-calls.ts';
import { comparisonCalls } from './comparison-calls.ts';
import { conflictCalls } from './conflict-calls.ts';
import { codeContext } from './context/context-calls.ts';
import { directiveCalls } from './directive-calls.ts';
import { exportOf } from './exchange/import-export.ts';
import { importFile } from './exchange/importing.ts';
import type { Surroundings } from './idle/background.ts';
import { reflectionCalls } from './idle/reflection-calls.ts';
import { skillCalls } from './idle/skill-calls.ts';
import { SleepCalls } from './idle/sleep-calls.ts';
import { checkedText, checkedWhole, lastWords, mergedSettings } from './inputs.ts';
import { insightCalls } from './insight-calls.ts';
import { memoryCalls } from './memory-calls.ts';
import { ChatModel } from './models/chat-model.ts';
import type { Models } from './models/models.ts';
import { outcomeCalls } from './outcome-calls.ts';
import { limits, type Partner, type Settings } from './partner.ts';
import { withPatientWrites } from './patient-writes.ts';
import { conversationView, lessonView, memoryView, turnView } from './present.ts';
import { Questions } from './questions.ts';
import { rulesCalls } from './rules/rules-calls.ts';
import { RulesFiles } from './rules/rules-files.ts';
import { diagnoseStore } from './store-diagnoses.ts';
import type { MemoryType, PromptReport } from './views.ts';

export interface PartnerParts {
  workspace: string | null;
  storeFolder: string;
  models: Models;
  /** The script of the checker's process. */
  checkerPath: string;
  /** The script of the store's thread. Without it, long work holds this one. */
  storeWorkerPath?: string;
  trusted?: () => boolean;
  /** Without them nothing runs in the background. */
  surroundings?: Surroundings;
  servesHook?: boolean;
  settings: Partial<Settings>;
  now: Clock;
  log: (line: string) => void;
}

const knowledge: MemoryType[] = ['semantic', 'episodic'];

export function createPartner({ workspace, storeFolder, models, now, log, ...parts }: PartnerParts): Partner {
  let settings = mergedSettings(parts.settings);
  models.chooseEmbedder?.(settings.embedder);
  let closed: Promise<void> | undefined;
  const modelListeners = new Set<() => void>();
  const announceModel = () => {
    for (const listener of modelListeners) listener();
  };
  const store: Store = new Store({
    folder: storeFolder,
    workerPath: parts.storeWorkerPath,
    workspace,
    embedder: models.embedder,
    now,
    log,
    rolesIn,
    checkRecalled: (recalled) => codeFacts.check(recalled),
  });
  const codeFacts = new CodeFacts(store, workspace, log);
  const model = new ChatModel(models, join(storeFolder, 'model-state.bin'), announceModel);
  const checker = new Checker(parts.checkerPath);
  const context = codeContext({ workspace, storeFolder, embedder: models.embedder, log });
  const questions = new Questions(store, model, () => settings, codeFacts, checker, log);
  const rulesFiles = new RulesFiles(store, checker, workspace, parts.trusted ?? (() => true));
  const sleeping = new SleepCalls({
    ...{ store, codeFacts, model, models, now, log },
    foreground: questions.foreground,
    settings: () => settings,
    surroundings: parts.surroundings,
  });

  const reflection = reflectionCalls(store, (control) => sleeping.reflect(control));
  const deletionsAtStart = store.deletions();
  const hookServer = parts.servesHook ? new HookServer(store, storeFolder, log) : undefined;

  const taught = async (learned: Learned) => {
    revalueCorrected(store, learned.lessonId);
    await settleWithModel(store, learned.lessonId, model.engineIfRunning(settings), log);
    await codeFacts.anchor(learned.memories);
    await store.embedSoon();
    return lessonView(store, learned);
  };

  return withPatientWrites(store, {
    locations: { workspace, store: storeFolder, models: models.folder },

    ask: (request, control = {}) => context.ask(request, control, questions),
    prepare: (request) => questions.drafts.prepare(request),
    regenerate: (turnId, control = {}, override = []) => questions.regenerate(turnId, control, override),
    async rate(turnId, rating) {
      rate(store, questions.find(turnId), checkedWhole(rating, 'rating', 1, 5));
      return turnView(store, questions.find(turnId));
    },
    async correct(words, turnId, selected) {
      const corrected = turnId === undefined ? undefined : questions.find(turnId);
      const text = redactReferred(checkedText(words, 'correction'), corrected?.question ?? lastWords(store));
      const selection = selected?.trim() ? checkedText(selected, 'selection') : undefined;
      const compiled = await compileFully(
        correctionOf(text, { corrected, selection }),
        () => model.engineIfPresent(settings),
        log,
      );
      await store.delayOfWrite(false);
      return taught(correct(store, text, { corrected, selection, compiled }));
    },
    remember: async (text) => taught(remember(store, redactReferred(checkedText(text, 'statement'), lastWords(store)))),
    import: (file, control = {}) => importFile({ store, checker, rulesFiles }, file, control),
    export: () => exportOf(store),

    async recall(text, count = 10) {
      const recalled = await store.recall({
        text: checkedText(text, 'query', limits.question),
        types: [...knowledge, 'procedural'],
        count: checkedWhole(count, 'number of memories', 1, limits.memoriesAtOnce),
        keep: (memory) => !repeatsLesson(memory),
      });
      return recalled.map((memory) => ({ ...memoryView(memory), score: memory.score }));
    },
    ...memoryCalls(store, questions, model, taught),
    ...conflictCalls(store),
    ...banCalls(store, taught),
    ...completionCalls({ store, model, checker, foreground: questions.foreground, settings: () => settings }),
    ...outcomeCalls(store, questions),
    ...insightCalls(store, now, reflection, sleeping.metabolism),
    ...comparisonCalls({ store, model, checker, questions, settings: () => settings }),
    ...context.calls,
    ...skillCalls(store, model),
    ...agentCalls({ store, checker, codeFacts, workspace }),
    pin: (ids, pinned) => sleeping.pin(ids, pinned),
    sleep: (control) => sleeping.sleep(control),
    ...directiveCalls(store, questions),
    ...reflection,
    ...checkingCalls(store, checker, workspace, taught),
    ...rulesCalls(store, rulesFiles),

    conversations: async () => mapPaced(await store.turns.conversations(), conversationView),
    turns: async (conversationId) => store.turns.of(conversationId).map((turn) => turnView(store, turn)),
    async deleteConversation(conversationId) {
      await store.forgetTurns(store.turns.of(conversationId).map(({ id }) => id));
      await model.forgetState();
    },
    prompt: async (turnId) => store.turns.prompt(questions.find(turnId).id) as PromptReport | null,

    modelStatus: () => model.status(settings),
    models: () => models.list(),
    fetchModel: (choice) => models.fetch({ ...settings, model: choice ?? settings.model }),
    doctor: async () => [...diagnoseStore(storeFolder), ...(await models.diagnose(settings))],
    configure(changed) {
      const before = settings.embedder;
      settings = mergedSettings(changed, settings);
      models.chooseEmbedder?.(settings.embedder);
      if (settings.embedder !== before) void store.embedSoon();
      announceModel();
    },

    onChange(listener) {
      const onModel = () => listener('model');
      const leaveStore = store.onChange(() => listener('store'));
      modelListeners.add(onModel);
      return () => {
        leaveStore();
        modelListeners.delete(onModel);
      };
    },
    close() {
      closed ??= (async () => {
        await Promise.all([questions.close(), context.close(), sleeping.close(), hookServer?.close()]);
        // Another process may have forgotten something that this one's model has read.
        if (store.deletions() !== deletionsAtStart) await model.forgetState();
        await Promise.all([model.dispose(), models.embedder.dispose(), checker.close()]);
        await store.close();
      })();
      return closed;
    },
  });
}
