// The one API behind the editor and the command line.
import type { AgentCalls } from './agents/agent-calls.ts';
import type { CompletionCalls } from './agents/completion-calls.ts';
import type { BanCalls } from './ban-calls.ts';
import type { ComparisonCalls } from './comparison-calls.ts';
import type { ContextCalls } from './context/context-calls.ts';
import type { DraftCalls } from './drafts.ts';
import type { ReflectionCalls } from './idle/reflection-calls.ts';
import type { SkillCalls } from './idle/skill-calls.ts';
import type { InsightCalls } from './insight-calls.ts';
import type { MemoryFilter } from './memory-filter.ts';
import type { OutcomeCalls } from './outcome-calls.ts';
import type { RulesCalls } from './rules/rules-calls.ts';
import type {
  AskEvent,
  Attachment,
  CheckReport,
  ConversationView,
  Diagnosis,
  DirectiveView,
  DownloadOffer,
  DownloadProgress,
  FileToCheck,
  FoundDirective,
  ImportReport,
  Lesson,
  ListedMemory,
  MemoryDetail,
  MemoryView,
  ModelListing,
  ModelStatus,
  PromptReport,
  RecalledView,
  SleepProgress,
  SleepReport,
  Turn,
  UndoneLesson,
} from './views.ts';

export const embedders = ['minilm', 'multilingual'] as const;

export interface Settings {
  /** `auto`, a catalogue id, the path of a GGUF file, or a hub name. */
  model: string;
  /** `auto` takes a GPU where there is one. */
  backend: 'auto' | 'cuda' | 'metal' | 'vulkan' | 'cpu';
  /** The catalogue id of the model that finds memories by meaning. */
  embedder: (typeof embedders)[number];
  /** 0 follows the free cores. */
  threads: number;
  /** The model is unloaded after this long without use. 0 keeps it. */
  unloadMinutes: number;
  /** The address of an OpenAI-compatible server that answers in place of `model`. Empty for none. */
  endpoint: string;
  /** Empty takes the server's only model. */
  endpointModel: string;
  /** 0 asks the server. */
  endpointContextTokens: number;
  temperature: number;
  /** Room kept for an answer, in tokens. */
  maxTokens: number;
  /** How long the model may spend reading what Cultivar adds to a question by itself. */
  readingSeconds: number;
  /** Which lines of its open files an editor has checked. */
  diagnostics: 'changed' | 'all' | 'off';
  /** Whether a long-lived host reflects and sleeps while idle. */
  background: boolean;
  /** Whether corrections also build up numeric state that leans answers. */
  metabolism: boolean;
}

export const defaultSettings: Settings = {
  model: 'auto',
  backend: 'auto',
  embedder: 'minilm',
  threads: 0,
  unloadMinutes: 15,
  endpoint: '',
  endpointModel: '',
  endpointContextTokens: 0,
  temperature: 0.2,
  maxTokens: 1024,
  readingSeconds: 8,
  background: true,
  metabolism: false,
  diagnostics: 'changed',
};

/** Input past these sizes is refused. Texts are measured in characters. */
export const limits = {
  question: 200_000,
  attachments: 2_000_000,
  statement: 10_000,
  import: 20_000_000,
  /** In bytes. */
  export: 250_000_000,
  checkedFile: 1_000_000,
  memoriesAtOnce: 1000,
} as const;

/**
 * Lets an adapter ask before a download and show its progress. It calls `run` to go ahead, or throws a CultivarError
 * with the code `cancelled` to decline.
 */
export type DownloadHost = (
  offer: DownloadOffer,
  run: (onProgress: (progress: DownloadProgress) => void, signal?: AbortSignal) => Promise<void>,
) => Promise<void>;

export interface PartnerOptions {
  /** A folder; its enclosing repository decides the store. Null opens the store for windows with no folder. */
  workspace: string | null;
  /** The folder that holds the built workers. */
  distFolder: string;
  settings: Partial<Settings>;
  downloads: DownloadHost;
  /** Set by a host that stays open, and so has idle time for reflection and sleep. */
  longLived?: boolean;
  /** Whether `cultivar hook` may consult this process. By default a long-lived host allows it. */
  servesHook?: boolean;
  /** While this gives false, no rules come in from the workspace's files. */
  trusted?: () => boolean;
  /** Overrides the proxy variables of the environment. */
  proxy?: string;
  /** Gives the key that is kept for an endpoint's origin. It is no setting, so that nothing shows or stores it. */
  endpointKey?: (origin: string) => Promise<string | undefined>;
  /** Called when a new store is made for what looks like the workspace that was at `oldPath`, which is gone. */
  onOrphan?: (oldPath: string) => void;
  log?: (line: string) => void;
}

export interface AskRequest {
  question: string;
  attachments?: Attachment[];
  /** False leaves `@` mentions as text. Otherwise what they stand for is attached. */
  mentions?: boolean;
  /** Shown with the answer, as those of `resolveMentions` should be. */
  notes?: string[];
  /** A conversation's id, `latest` (the default) or `new`. */
  conversation?: string;
  maxTokens?: number;
  temperature?: number;
  seed?: number;
  /** False asks the plain model: nothing recalled, no directives, nothing learned. */
  memory?: boolean;
  /** False leaves directives as text in the prompt, and enforces none. */
  gate?: boolean;
  /** The ids of directives to set aside for this answer. Nothing else sets a scar aside. */
  override?: string[];
}

export interface AskControl {
  onEvent?: (event: AskEvent) => void;
  signal?: AbortSignal;
}

export interface ImportFile {
  /** For messages, and a hint of what it holds. */
  name: string;
  /** Absolute. With it, a rules file in the workspace gets its folder's scope, and its changes are followed. */
  path?: string;
  text: string;
}

export interface ImportControl {
  /** Asked about each directive found, before anything is stored. Without it, none is added. */
  review?: (found: FoundDirective) => boolean | Promise<boolean>;
  /** In turns stored and embedded. */
  onProgress?: (done: number, total: number) => void;
}

export interface SleepControl {
  onProgress?: (progress: SleepProgress) => void;
  signal?: AbortSignal;
}

/** Methods reject with a CultivarError. Only `ask`, `regenerate`, `compare` and `complete` need the chat model. */
export interface Partner
  extends OutcomeCalls,
    DraftCalls,
    InsightCalls,
    RulesCalls,
    ContextCalls,
    CompletionCalls,
    ComparisonCalls,
    SkillCalls,
    BanCalls,
    ReflectionCalls,
    AgentCalls {
  readonly locations: { workspace: string | null; store: string; models: string };

  /** Rejects on bad input only. Trouble with the model ends in a stored turn whose outcome is `failed`. */
  ask(request: AskRequest, control?: AskControl): Promise<Turn>;
  /** Answers a conversation's last question again; the new turn takes the old one's place. */
  regenerate(turnId: string, control?: AskControl, override?: string[]): Promise<Turn>;
  rate(turnId: string, rating: number): Promise<Turn>;
  /** Takes a correction of fact or of behaviour, with or without an answer, and a selection in it, to point at. */
  correct(text: string, turnId?: string, selection?: string): Promise<Lesson>;
  remember(text: string): Promise<Lesson>;
  /** Stores a transcript as one lesson, reviews a rules file, or merges an export. What an earlier import stored is not stored again. */
  import(file: ImportFile, control?: ImportControl): Promise<ImportReport>;
  /** Everything, history included, as JSON text that `import` reads back. */
  export(): Promise<string>;
  undo(lessonId: string): Promise<UndoneLesson>;

  /** Live memories that bear on the text, best first. */
  recall(text: string, count?: number): Promise<RecalledView[]>;
  /** Memories other than directives, newest first. They are live unless the filter asks for superseded ones. */
  memories(filter?: MemoryFilter): Promise<{ memories: ListedMemory[]; total: number }>;
  /** A memory or a directive in any state, with its lineage, history and uses. Null where none has this id. */
  memoryDetail(id: string): Promise<MemoryDetail | null>;
  /** Warms the cold ones, and brings superseded facts back in place of their live successors, as one lesson. */
  restore(ids: string[]): Promise<{ warmed: string[]; lesson: Lesson | null }>;
  /** Pairs of live facts that may contradict each other, newest first. */
  conflicts(): Promise<{ newer: MemoryView; older: MemoryView }[]>;
  /** Supersedes the fact that is not kept, as a lesson that can be undone. Keeping both gives null. */
  resolveConflict(newerId: string, olderId: string, keep: 'newer' | 'older' | 'both'): Promise<Lesson | null>;
  directives(): Promise<DirectiveView[]>;
  /** Says that a directive was wrong to act on an answer. What it flagged becomes a probe on which it stays quiet. */
  reportFalseAlarm(turnId: string, directiveId: string): Promise<DirectiveView>;
  /** `text` is Markdown, with code in fences. An example that the checks miss is refused. */
  addProbe(directiveId: string, probe: { text: string; fires: boolean }): Promise<DirectiveView>;
  /**
   * Adds the user's own rule. `text` says what it means, `rule` is an ast-grep pattern or a YAML rule, `fire` is code
   * that it must catch and `quiet` a look-alike. One that is invalid, fails them or is slow is refused with the reason.
   */
  addPattern(pattern: { text: string; language: string; rule: string; fire: string; quiet?: string }): Promise<Lesson>;
  /** Runs the rules and scars over a file's text, with no model. A path is absolute, or relative to the workspace. */
  check(file: FileToCheck): Promise<CheckReport>;
  /** Makes a rule a scar. A new wording keeps its checks. */
  confirmScar(directiveId: string, text?: string): Promise<DirectiveView>;
  /** Turns down a proposal, or makes a scar a rule again. */
  declineScar(directiveId: string): Promise<DirectiveView>;
  /** Rewords a memory or a directive. The new wording supersedes the old, under a new id. `turnId` lists the lesson there. */
  edit(memoryId: string, text: string, turnId?: string): Promise<Lesson>;
  /** Removes memories or directives in any state, and all derived from them, from disk: all or none. Returns their ids. */
  forget(...memoryIds: string[]): Promise<string[]>;
  /** A pinned memory does not fade. Pinning a cold one brings it back. */
  pin(ids: string[], pinned: boolean): Promise<void>;
  /** Fades, consolidates, replays and reflects. It yields to questions. When stopped, it resolves with what it has done. */
  sleep(control?: SleepControl): Promise<SleepReport>;

  /** Newest first. */
  conversations(): Promise<ConversationView[]>;
  turns(conversationId: string): Promise<Turn[]>;
  /** Removes its turns and episodes; facts and directives learned in it stay. */
  deleteConversation(conversationId: string): Promise<void>;
  /** Null where the turn never reached the model, or its prompt held something since forgotten. */
  prompt(turnId: string): Promise<PromptReport | null>;

  modelStatus(): ModelStatus;
  models(): Promise<ModelListing[]>;
  /** Downloads a model, by default the configured one, and the embedder. Returns the model's path. */
  fetchModel(choice?: string): Promise<string>;
  doctor(): Promise<Diagnosis[]>;
  /** A change of model, back end or threads takes effect with the next question. */
  configure(settings: Partial<Settings>): void;

  /** `store` also fires for writes by other processes. Returns the function that ends the subscription. */
  onChange(listener: (what: 'store' | 'model') => void): () => void;
  /** Stops a running answer, waits for pending writes and ends the workers. */
  close(): Promise<void>;
}
