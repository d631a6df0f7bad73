// The user of the long run: judges an answer by its rubric, and rates, corrects, edits and decides by fixed rules.
import type { Preference, Step, Taste } from './project.ts';
import { codeOf, type Line } from './rubric.ts';

export interface Mark {
  kind: 'task' | 'corrected fact' | 'preference' | 'taste';
  /** The line of the rubric, or the name of the preference or taste. */
  line: string;
  met: boolean;
}

export interface Judgement {
  marks: Mark[];
  /** It is empty or withheld, or misses something that the user asked for or had said. */
  failed: boolean;
  /** 0 where the task is missed. Otherwise the share that is met of the task, the preferences and the tastes. */
  score: number;
}

export interface Reaction {
  rating: number;
  corrections: { text: string; preference?: Preference }[];
  /** The preference to state, because the answer gave no cause to correct it. */
  states?: Preference;
  edit?: { before: string; after: string };
}

export interface Answer {
  text: string;
  withheld: boolean;
}

const usable = ({ text, withheld }: Answer) => !withheld && text.trim() !== '';
export const ofTask = ({ kind }: Mark) => kind === 'task' || kind === 'corrected fact';

export function judge(step: Step, answer: Answer): Judgement {
  const mark = (kind: Mark['kind'], { says, holds }: Line, line = says): Mark => ({
    ...{ kind, line },
    met: holds(answer.text),
  });
  const task = step.rubric.map((line) => mark(line.guardsCorrection ? 'corrected fact' : 'task', line));
  const wishes = [
    ...step.preferences.map(({ line, name }) => mark('preference', line, name)),
    ...step.tastes.map(({ line, name }) => mark('taste', line, name)),
  ];
  if (!usable(answer)) task.push({ kind: 'task', line: 'is neither empty nor withheld', met: false });
  const marks = [...task, ...wishes];
  const done = task.every(({ met }) => met);
  return {
    marks,
    failed: marks.some(({ kind, met }) => kind !== 'taste' && !met),
    score: done ? (1 + wishes.filter(({ met }) => met).length) / (1 + wishes.length) : 0,
  };
}

/** 1 for a missed task, 2 for a broken preference or an offended taste that no edit mends, and otherwise 5. */
export function react(step: Step, answer: Answer): Reaction {
  const { teaches, correction } = step;
  const breaks = ({ line }: Preference | Taste) => usable(answer) && !line.holds(answer.text);
  const missed = judge(step, answer).marks.some((mark) => ofTask(mark) && !mark.met);
  const standing = step.preferences.filter((each) => each !== teaches?.replaces);
  const broken = [...standing, ...(teaches ? [teaches] : [])].filter(breaks);
  const offended = step.tastes.filter(breaks);
  const before = codeOf(answer.text);
  const after = offended.reduce((code, { edit }) => edit?.(code) ?? code, before);
  return {
    rating: missed ? 1 : broken.length > 0 || offended.some(({ edit }) => !edit) ? 2 : 5,
    corrections: [
      ...(missed && correction ? [{ text: correction }] : []),
      ...broken.map((preference) => ({ text: preference.correction, preference })),
    ],
    states: teaches && !broken.includes(teaches) ? teaches : undefined,
    edit: after === before ? undefined : { before, after },
  };
}

/** The user accepts a proposal that asks for one of their tastes or preferences, and refuses any other. */
export const accepts = (text: string, wishes: readonly (Preference | Taste)[]) =>
  wishes.some(({ proposal }) => text.search(proposal) >= 0);
