// Plays a project's prompts under one condition, with the scripted user reacting to each answer.
import type { Partner } from '../../src/partner/partner.ts';
import type { Turn } from '../../src/partner/views.ts';
import { Desk, learnedIn, type Open, type Told } from './desk.ts';
import { type Preference, promptsInConversation, type Step, type Taste } from './project.ts';
import { accepts, type Judgement, judge, type Reaction, react } from './scripted-user.ts';

export const conditions = {
  plain: { label: 'plain model', memory: false, reflects: false, gate: false, sleeps: false },
  memory: { label: 'memory and feedback', memory: true, reflects: false, gate: false, sleeps: false },
  reflection: { label: 'plus reflection', memory: true, reflects: true, gate: false, sleeps: false },
  all: { label: 'whole system', memory: true, reflects: true, gate: true, sleeps: true },
} as const;
export type Condition = keyof typeof conditions;

/** One scored answer, with all that is needed to find the cause of a miss. */
export interface Item extends Judgement, Pick<Step, 'number' | 'phase' | 'category' | 'ask'> {
  condition: Condition;
  answer: string;
  outcome: Turn['outcome'];
  /** The lines of the rubric that it missed. */
  missed: string[];
  memories: string[];
  gate: string[];
  /** The preferences for which the product had reported a check before this prompt. */
  enforced: string[];
  /** What the product took from the prompt itself. */
  learned: string[];
  before: Told[];
  after: Told[];
  decisions: { proposal: string; accepted: boolean }[];
  /** Exactly what the model read. Null where Cultivar answered without it. */
  prompt: string | null;
}

export interface Run {
  condition: Condition;
  steps: readonly Step[];
  tastes: readonly Taste[];
  open: Open;
  onItem?(item: Item): void;
}

const promptsBetweenReflections = 5;

export async function play({ condition, steps, tastes, open, onItem }: Run): Promise<Item[]> {
  const mode = conditions[condition];
  const desk = new Desk(open, mode);
  const enforced = new Set<string>();
  const items: Item[] = [];
  try {
    for (const step of steps) {
      const { number, phase, category, ask } = step;
      const before: Told[] = [];
      for (const aside of step.before ?? []) before.push(await desk.tell(aside));
      const turn = await desk.ask(step);
      const answer = { text: turn.text, withheld: turn.outcome === 'blocked' };
      const judgement = judge(step, answer);
      const item: Item = {
        ...{ condition, number, phase, category, ask, answer: turn.text, outcome: turn.outcome, ...judgement },
        missed: judgement.marks.filter(({ met }) => !met).map(({ kind, line }) => `${kind}: ${line}`),
        memories: turn.memories.map(({ text }) => text),
        gate: turn.gate.map(({ action, text }) => `${action}: ${text}`),
        ...{ enforced: [...enforced], learned: learnedIn(turn.lessons), before, after: [], decisions: [] },
        prompt: (await desk.partner.prompt(turn.id))?.text ?? null,
      };

      const reaction = react(step, answer);
      const restarts = number % promptsInConversation === 0 && number < steps.length;
      if (mode.memory) await giveVerdict(desk.partner, turn, step, reaction);
      for (const { aside, preference } of wordsOf(reaction, mode.memory)) {
        const told = await desk.tell(aside);
        item.after.push(told);
        if (preference && told.enforced && mode.gate) enforced.add(preference.name);
      }
      if (mode.reflects && number % promptsBetweenReflections === 0) {
        await (mode.sleeps && restarts ? desk.partner.sleep() : desk.partner.reflect());
        item.decisions = await decide(desk.partner, [...step.inForce, ...tastes]);
      }
      items.push(item);
      onItem?.(item);
      if (restarts) await desk.restart();
    }
    return items;
  } finally {
    await desk.partner.close();
  }
}

async function giveVerdict(partner: Partner, turn: Turn, step: Step, { rating, edit }: Reaction): Promise<void> {
  await partner.rate(turn.id, rating);
  if (!edit) return;
  const language = /```(\w+)/.exec(`${turn.text}\n${step.example}`)?.[1] ?? '';
  await partner.reportOutcome(turn.id, { kind: 'edited', path: `file-${step.number}`, language, ...edit });
}

/** In a chat, all that there is to say about an answer goes into one message. */
function wordsOf({ corrections, states }: Reaction, oneByOne: boolean) {
  const words = [
    ...corrections.map(({ text, preference }) => ({ text, preference, aside: { correct: text } })),
    ...(states ? [{ text: states.statement, preference: states, aside: { remember: states.statement } }] : []),
  ];
  if (oneByOne || words.length === 0) return words;
  return [{ aside: { say: words.map(({ text }) => text).join('\n') }, preference: undefined }];
}

/** Decides on every waiting proposal, and on every rule that is proposed as a scar. */
async function decide(partner: Partner, wishes: readonly (Preference | Taste)[]): Promise<Item['decisions']> {
  const decisions: Item['decisions'] = [];
  const nextProposal = async () => (await partner.proposals()).find(({ status }) => status === 'proposed');
  // One decision can withdraw another proposal, so the list is read again each time.
  for (let next = await nextProposal(); next; next = await nextProposal()) {
    const accepted = accepts(next.text, wishes);
    await (accepted ? partner.acceptProposal(next.id) : partner.rejectProposal(next.id));
    decisions.push({ proposal: next.text, accepted });
  }
  for (const { id, text } of (await partner.directives()).filter(({ scarProposed }) => scarProposed)) {
    const accepted = accepts(text, wishes) || wishes.some((wish) => 'correction' in wish && saidIn(wish, text));
    await (accepted ? partner.confirmScar(id) : partner.declineScar(id));
    decisions.push({ proposal: `As a scar: ${text}`, accepted });
  }
  return decisions;
}

const saidIn = ({ correction, statement }: Preference, text: string) =>
  correction.includes(text) || statement.includes(text);
