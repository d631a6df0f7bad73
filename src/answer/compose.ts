// Composes the prompt for a question, or for a draft of one. It stores nothing.
import { formOfCodeRequest } from '../feedback/code-request.ts';
import { activeDirectives, type Directive } from '../feedback/directives.ts';
import { reportOf } from '../feedback/turn-report.ts';
import type { Store } from '../memory/store.ts';
import type { TurnRecord } from '../memory/turns.ts';
import type { Engine } from '../model/engine.ts';
import { spelledOut } from '../reflection/skills/using.ts';
import { chooseAdvice } from './advice.ts';
import { chooseBans, crowdedBans } from './bans.ts';
import { type Circumstances, enforcementFor } from './enforcement.ts';
import { gatherHistory, gatherMemories, type History } from './gather.ts';
import type { PlacedDirective } from './layout.ts';
import { settle } from './look-alikes.ts';
import { packPrompt } from './pack.ts';
import { trustedHistory } from './provenance/history.ts';
import { asksAboutPartner } from './provenance/inquiry.ts';
import { computedFor } from './verify.ts';
import { withLimits, withOrderToDefine, withReminder, withResults } from './wording.ts';

/** How the latest draft was laid out. A prompt keeps to it as far as it can, since the model has read that much. */
export interface ReadAhead {
  /** The ids of the memories in its message, in their order. */
  memories: string[];
  /** The last turn of its history, and the sequence from which that was kept. */
  after: string | undefined;
  historyFrom: number;
}

export interface Asking extends Circumstances, Pick<TurnRecord, 'conversationId' | 'plain'> {
  /** The turn that this one answers again. Its question has been learned from, and its answer is not history. */
  replacing?: string;
  maxTokens: number;
  readingSeconds: number;
  readAhead?: ReadAhead;
}

export interface Gathered {
  past: History;
  /** As much of `past` as the model may see. */
  history: History;
  memories: { id: string; text: string }[];
  /** One of them has all that is asked. */
  settled: boolean;
}

/** `stated` are the ids of the memories that the question holds. */
export async function gather(store: Store, asking: Asking, stated: readonly string[]): Promise<Gathered> {
  const { question, readAhead } = asking;
  const whole = gatherHistory(store, asking, asking.replacing);
  const from = readAhead && readAhead.after === whole.at(-1)?.id ? readAhead.historyFrom : 0;
  const past = whole.filter(({ sequence }) => sequence >= from);
  if (asking.plain) return { past, history: past, memories: [], settled: false };
  const memories = question === '' ? [] : await gatherMemories(store, asking, past, stated);
  const settled = settle(store.memories.getMany(memories.map(({ id }) => id)), question);
  return { past, history: trustedHistory(past, question, settled), memories, settled };
}

export async function compose(store: Store, asking: Asking, { history, memories }: Gathered, engine: Engine) {
  const enforcement = await enforcementFor(store, asking.plain ? [] : activeDirectives(store), asking);
  const { guard, caution, inPrompt, fromFiles, waived } = enforcement;
  const asked = asking.plain ? asking.question : explained(store, asking.question);
  const advice = await chooseAdvice(store, fromFiles, asking, engine);
  const onProcessor = (await engine.info()).backend === 'cpu';
  const bans = asking.gate && onProcessor ? crowdedBans(inPrompt, history[0]?.createdAt) : [];
  const unwaived = bans.filter(({ id }) => !waived.includes(id));
  const reminders = await chooseBans(store, unwaived, { ...asking, atRisk: caution.rules }, engine);
  const standing = inPrompt.filter((directive) => !bans.some(({ id }) => id === directive.id));
  const prompt = await packPrompt(
    {
      ...{ ...asking, history },
      question: guard.verifyFirst ? withReminder(asked, caution) : asked,
      directives: place(store, standing, history, waived),
      memories: [
        ...new Map([...memories, ...reminders.chosen, ...advice.chosen].map((each) => [each.id, each])).values(),
      ],
      order: asking.readAhead?.memories,
    },
    engine,
  );
  prompt.report.leftOut.push(...reminders.leftOut, ...advice.leftOut);
  return { prompt, guard, caution, waived };
}

/** With what code can add to it: a skill's steps, the results of its sums, what a signature asks for, or what is so. */
function explained(store: Store, question: string): string {
  if (formOfCodeRequest(question) === 'signature') return withOrderToDefine(question);
  if (asksAboutPartner(question) && /\b(?:did|have) you\b|\byou (?:\w+ )?(?:\w+ed|ran|told|said)\b/i.test(question))
    return withLimits(question);
  return withResults(spelledOut(store, question), computedFor(question));
}

/** With no history there is no prefix to lose, so a waived directive is simply left out. */
function place(
  store: Store,
  directives: readonly Directive[],
  history: History,
  waived: readonly string[],
): PlacedDirective[] {
  const waivers = [...history.map((turn) => reportOf(turn).waived), waived];
  // What a question itself states is stored a moment after the turn begins, and still before its prompt is composed.
  const stated = history.map(({ id }) =>
    store.lessons.ofTurn(id).flatMap((lesson) => (lesson.kind === 'statement' ? lesson.id : [])),
  );
  return directives
    .filter(({ id }) => history.length > 0 || !waived.includes(id))
    .map(({ id, text, createdAt, lessonId }) => {
      const since = history.findIndex(
        (turn, index) => turn.createdAt >= createdAt || stated[index]?.includes(lessonId ?? ''),
      );
      return {
        text,
        since: since < 0 ? history.length : since,
        waivedIn: waivers.flatMap((ids, turn) => (ids.includes(id) ? [turn] : [])),
      };
    });
}
