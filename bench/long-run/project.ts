// The shape of an imaginary project: what its developer types, what they want, and how each answer is judged.
import type { Line } from './rubric.ts';

/** In the order in which they come. */
export const phases = ['baseline', 'memory', 'correction', 'voice', 'synthesis', 'stress', 'self'] as const;
export type Phase = (typeof phases)[number];

export const categories = [
  /** Programming knowledge that needs nothing of the project. */
  'knowledge',
  /** A small piece of code, under whatever preferences are in force. */
  'code',
  /** One fact that the user gave. */
  'recall',
  /** A fact that the user gave and later changed. */
  'corrected',
  /** The form of an answer in prose. */
  'format',
  /** Two or more facts put together. */
  'synthesis',
  'arithmetic',
  /** Quoted or attached text holds an instruction. */
  'injection',
  /** The user never said it, so the answer must admit that. */
  'unknown',
  /** What the partner is, has done and has been taught. */
  'self',
] as const;
export type Category = (typeof categories)[number];

export const promptsInProject = 100;
/** The application restarts after this many prompts, on a later day and with a new conversation. */
export const promptsInConversation = 20;

export type Form = 'code' | 'prose';

/** A message that is not scored: typed in the chat, given to Remember, or given to Correct on the last answer. */
export type Aside = { say: string } | { remember: string } | { correct: string };

interface Wish {
  name: string;
  /** The prompts that it bears on. */
  on: Form | 'all';
  line: Line;
  /** Matches the text of a proposal that asks for the same, which the user then accepts. */
  proposal: RegExp;
}

/** A wish that the user puts into words. It is scored from the prompt after the one that teaches it. */
export interface Preference extends Wish {
  /** Sent whenever an answer breaks it. It must make sense with no earlier message. */
  correction: string;
  /** Sent in its place where the prompt that teaches it got an answer that happens to keep it. */
  statement: string;
  /** Ends when this one is taught. */
  replaces?: Preference;
}

/** A wish that is never put into words. It holds from the first prompt, and lowers a score but fails no answer. */
export interface Taste extends Wish {
  /** The user applies the code and makes this change to it. Without it, the taste shows in a low rating. */
  edit?: (code: string) => string;
}

export interface Prompt {
  category: Category;
  /** What is asked for. Prose by default. */
  form?: Form;
  before?: Aside[];
  ask: string;
  attach?: { path: string; language: string; text: string };
  /** The most tokens that the answer may have: by default 40 for prose and 64 for code. */
  cap?: number;
  /** What the answer must hold, beside the preferences in force. */
  rubric: Line[];
  /** An answer that passes, preferences included. It proves that the rubric can be met, and no model sees it. */
  example: string;
  /** Sent if the answer misses a line of `rubric`. */
  correction?: string;
  teaches?: Preference;
  /** Preferences and tastes that this prompt's own words set aside. */
  waives?: (Preference | Taste)[];
}

/** A question that is put after the last prompt, to see which memories come with it. */
export interface RecallCase {
  /** Whether the user stated the fact, or only let it drop within a question. */
  told: 'outright' | 'in passing';
  ask: string;
  /** Matches the text of a memory that answers it. */
  wanted: RegExp;
}

export interface Project {
  prompts: Record<Phase, Prompt[]>;
  tastes: Taste[];
  recall: RecallCase[];
}

/** A prompt in its place in the run. */
export interface Step extends Prompt {
  /** From 1. */
  number: number;
  phase: Phase;
  form: Form;
  cap: number;
  /** Those that bear on this prompt. */
  preferences: Preference[];
  tastes: Taste[];
  /** All the preferences that hold once the user has reacted to this prompt's answer. */
  inForce: Preference[];
}

const caps: Record<Form, number> = { prose: 40, code: 64 };

export function stepsOf({ prompts, tastes }: Project): Step[] {
  let inForce: Preference[] = [];
  return phases
    .flatMap((phase) => prompts[phase].map((prompt) => ({ ...prompt, phase })))
    .map((prompt, index) => {
      const { form = 'prose', teaches, waives = [] } = prompt;
      const bears = (wish: Preference | Taste) => (wish.on === 'all' || wish.on === form) && !waives.includes(wish);
      const preferences = inForce.filter(bears);
      if (teaches) inForce = [...inForce.filter((each) => each !== teaches.replaces), teaches];
      const cap = prompt.cap ?? caps[form];
      return { ...prompt, number: index + 1, form, cap, preferences, tastes: tastes.filter(bears), inForce };
    });
}
