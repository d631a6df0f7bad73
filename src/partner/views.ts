// What the partner shows its adapters: plain JSON data, safe to send to a webview or print.

import type { Attachment } from '../answer/prompt.ts';
import type { Claim } from '../feedback/claims.ts';
import type { OutcomeView } from '../feedback/outcomes/outcome.ts';
import type { LessonKind, MemoryState, MemoryType, Origin, Outcome } from '../memory/kinds.ts';
import type { SleepLessons } from './idle/sleep-views.ts';
import type { MemoryRole } from './memory-role.ts';

export type { Attachment, PromptPartKind, PromptReport } from '../answer/prompt.ts';
export type { CodeOutcome } from '../feedback/outcomes/outcome.ts';
export type { CheckReport, FileFinding, FileToCheck, TextRange } from '../gate/checker/file-check.ts';
export type { SleepProgress } from '../reflection/progress.ts';
export type { IndexStatus } from '../workspace/code-index.ts';
export type { CodeHit } from '../workspace/search.ts';
export type { Comparison, ComparisonEvent, RuleCheck } from './comparison-calls.ts';
export type { MetabolismView } from './idle/metabolism-calls.ts';
export type { DirectiveYield, ProposalView, ReflectionReport } from './idle/reflection-calls.ts';
export type { SkillView } from './idle/sleep-views.ts';
export type { Insights } from './insight-calls.ts';
export type * from './rules/rules-views.ts';
export type { Claim, MemoryState, MemoryType, Origin, Outcome, OutcomeView };
export type Strength = 'advice' | 'rule' | 'scar';

/** Times are milliseconds since the epoch. */
export interface MemoryView {
  id: string;
  type: MemoryType;
  text: string;
  origin: Origin;
  salience: number;
  confidence: number;
  createdAt: number;
  /** Where it came from: the id of a turn or of an imported line. */
  source: string | null;
  pinned: boolean;
  /** Faded: only a strong match brings it back. */
  cold: boolean;
  /** The code that it is about has changed since. */
  stale: boolean;
  lastUsedAt: number | null;
}

export interface ListedMemory extends MemoryView {
  superseded: boolean;
  /** Null too where it went only because a memory that it derives from did. */
  supersededAt: number | null;
  /** Set for a skill and for a reflective memory. */
  role?: MemoryRole;
}

/** The newest few of a list that may be long. */
export interface Page<Item> {
  items: Item[];
  total: number;
}

export interface TurnLabel {
  turnId: string;
  conversationId: string;
  /** Its start. */
  question: string;
  createdAt: number;
}

export interface MemoryDetail {
  memory: ListedMemory;
  /** The turn that is its source. */
  saidIn: TurnLabel | null;
  /** The code that it is about. */
  anchor: { file: string; symbol: string | null } | null;
  derivedFrom: Page<ListedMemory>;
  derived: Page<ListedMemory>;
  /** Its history: all that came before it, and all that came after. */
  replaced: Page<ListedMemory>;
  replacedBy: Page<ListedMemory>;
  /** The turns whose prompt held it. */
  uses: Page<TurnLabel>;
}

export interface RecalledView extends MemoryView {
  score: number;
}

export interface DirectiveView {
  id: string;
  text: string;
  strength: Strength;
  origin: Origin;
  /** How many times the user has given it. */
  count: number;
  createdAt: number;
  /** What is enforced, in plain words. Empty for advice. */
  checks: string[];
  target: 'answers' | 'files' | 'both';
  /** Markdown answers. The first that fires and the first that does not are the examples to show. */
  probes: { text: string; fires: boolean; origin: 'generated' | 'answer' | 'user' | 'false-alarm' }[];
  firings: number;
  falseAlarms: number;
  /** It has failed often or done damage, and waits for `confirmScar` or `declineScar`. */
  scarProposed: boolean;
  /** The rules file of the workspace that it came from. */
  file?: string;
  /** Why it is not enforced, or was demoted. */
  notice: string | null;
}

/** What one directive did to an answer. */
export interface GateNote {
  directiveId: string;
  text: string;
  strength: Strength;
  /** The gravest of its actions. `marked`: a breach is still in the answer. `waived`: it was set aside. */
  action: 'waived' | 'repaired' | 'rewritten' | 'marked' | 'withheld';
  /** Each with its line as the model wrote it; for `marked`, as it stands in the answer. */
  breaches: { message: string; line: string }[];
  /** The user has said that it was wrong to act. */
  falseAlarm: boolean;
}

/** What one statement or correction changed. It is undone as a whole. */
export interface Lesson {
  id: string;
  kind: LessonKind;
  /** The user's words. */
  text: string;
  facts: MemoryView[];
  directives: DirectiveView[];
  replaced: { id: string; text: string }[];
  /** The ids of those of its facts and directives that something later has replaced. */
  superseded: string[];
  undone: boolean;
  /** What the user should know about it, such as a redacted secret. */
  note?: string;
}

export interface UndoneLesson extends Lesson {
  /** What had since replaced its facts and directives. The undo leaves these alone. */
  stillInForce: { id: string; text: string }[];
}

/** A directive that an import proposes. */
export interface FoundDirective extends Pick<DirectiveView, 'text' | 'strength' | 'checks'> {
  where: string;
  /** The directives and rules that it cannot hold together with. */
  conflicts?: string[];
}

export interface ImportReport {
  kind: 'transcript' | 'export' | 'rules';
  /** How many turns, or memories of an export, were stored, and how many an earlier import had stored. */
  imported: number;
  known: number;
  skipped: { where: string; reason: string }[];
  /** Those that stand at the end of the file, and that no earlier import added. */
  directives: (FoundDirective & { accepted: boolean })[];
  replaced: { id: string; text: string }[];
  /** How many of its texts held a secret. */
  redacted: number;
  /** Null where nothing changed, and for an export, which brings its own lessons. */
  lessonId: string | null;
}

export type AttachmentLabel = Omit<Attachment, 'text'>;

/** A question and its answer. `id` is what `rate` and `correct` take. */
export interface Turn {
  id: string;
  conversationId: string;
  createdAt: number;
  question: string;
  attachments: AttachmentLabel[];
  text: string;
  outcome: Outcome;
  /** Set when the outcome is `failed`. */
  error: { code: string; message: string } | null;
  /** What the user should know about this answer, such as a cut attachment. */
  notes: string[];
  /** The memories that were in the prompt for this question. */
  memories: { id: string; type: MemoryType; text: string; byAgent?: boolean }[];
  /** What was learned from the question, then from each correction of the answer. */
  lessons: Lesson[];
  rating: number | null;
  /** What became of its code in the editor. */
  codeOutcomes: OutcomeView[];
  /** How the gate met the request: `careful` lowered the temperature, `verify` held the answer back, `replan` vetoed. */
  caution: 'none' | 'careful' | 'verify' | 'replan';
  gate: GateNote[];
  /** One for each sentence or block of a whole answer, in order. None for the plain model, or for "I do not know". */
  claims: Claim[];
  /** Set where the answer is Cultivar's own "I do not know". */
  unknown?: boolean;
  timing: { firstTokenMs: number; totalMs: number; promptTokens: number; reusedTokens: number; outputTokens: number };
}

export interface ConversationView {
  id: string;
  title: string;
  updatedAt: number;
  turns: number;
}

/** Progress of one question, in this order; `reading`, `text` and `rewind` repeat. */
export type AskEvent =
  | { type: 'started'; turn: Turn }
  | { type: 'learned'; lesson: Lesson }
  | { type: 'loading' }
  | { type: 'reading'; done: number; total: number; secondsLeft: number }
  /** Rules are in force, so the text that follows is a draft until the turn ends. `heldBack`: none comes until then. */
  | { type: 'gated'; heldBack: boolean }
  | { type: 'text'; piece: string }
  /** The gate takes back all but the first `keep` characters. */
  | { type: 'rewind'; keep: number };

export type ModelStatus =
  | { state: 'idle'; choice: string }
  | { state: 'loading'; choice: string }
  | {
      state: 'ready';
      choice: string;
      model: string;
      backend: string;
      threads: number;
      contextTokens: number;
      note: string | null;
    }
  | { state: 'failed'; choice: string; message: string };

/** A download that has not begun. */
export interface DownloadOffer {
  id: string;
  name: string;
  downloadBytes: number;
  /** True for anything worth asking about first. */
  large: boolean;
}

export interface DownloadProgress {
  phase: 'downloading' | 'verifying' | 'converting';
  doneBytes: number;
  totalBytes: number;
}

export interface ModelListing {
  id: string;
  name: string;
  kind: 'chat' | 'embedder';
  description: string;
  downloadBytes: number | null;
  /** Null until it is downloaded. */
  path: string | null;
}

/** One line of `doctor`. */
export interface Diagnosis {
  name: string;
  status: 'ok' | 'warning' | 'error';
  detail: string;
}

/** What one sleep did. */
export interface SleepReport extends SleepLessons {
  /** How many memories lost salience; none if the workspace had been used earlier that day. */
  faded: number;
  /** How many of those went cold. */
  cooled: number;
  /** The facts whose code it found changed, and changed back. */
  stale: MemoryView[];
  fresh: MemoryView[];
  /** How many episodes it went through, and how many are too new for that. */
  episodes: number;
  waiting: number;
  /** Each with the ids of the episodes that it cites. */
  facts: (MemoryView & { sources: string[] })[];
  stopped: boolean;
}
