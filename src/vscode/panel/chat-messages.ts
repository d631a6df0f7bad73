// The messages of the Chat tab.
import { z } from 'zod';
import type {
  AskEvent,
  AttachmentLabel,
  Comparison,
  ConversationView,
  DownloadProgress,
  IndexStatus,
  Lesson,
  ModelStatus,
  PromptReport,
  Turn,
} from '../../partner/views.ts';
import { id, message, request } from './message-shapes.ts';

/** `code` is the selection, or else the enclosing function. The host reads the live buffer when the question comes. */
const contextChoice = z.enum(['code', 'file', 'none']);
export type ContextChoice = z.infer<typeof contextChoice>;

const suggestionKind = z.enum(['file', 'symbol', 'skill']);
export type SuggestionKind = z.infer<typeof suggestionKind>;

/** Lines count from 1, inclusive. Null stands for the whole file. */
const citation = z.object({
  path: z.string().min(1).max(4096),
  lines: z.object({ start: z.int().min(1), end: z.int().min(1) }).nullable(),
});
export type Citation = z.infer<typeof citation>;

export const chatMessage = z.discriminatedUnion('type', [
  /** The draft changed. The host keeps it across hiding and window reloads, and returns it in `snapshot`. */
  message('saveDraft', { text: z.string() }),
  /** The composer took the focus, or typing paused. The model reads ahead what `ask` would send now. */
  message('prepare', { draft: z.string(), context: contextChoice }),
  /** Stop was pressed beside the progress of the code index. Result: `index`. */
  message('stopIndexing', {}),
  /** Stop was pressed. The running answer then ends with `finished`, and a comparison with `comparison`. */
  message('stop', {}),
  /** "Compare with the plain model" was pressed. Result: `comparison` and `plainText`, which also bring any failure. */
  message('compare', { turnId: id }),
  /** The comparison was closed. Result: `comparison`. */
  message('closeComparison', {}),
  /** Copy was pressed on a code block, an answer or a prompt. */
  message('copy', { text: z.string() }),
  /** A link in an answer was clicked. */
  message('openLink', { url: z.url({ protocol: /^https?$/ }) }),

  /** A question for the open conversation. It settles right after `started`, or when it is refused. */
  request('ask', { question: z.string(), context: contextChoice }),
  /** A mention or a skill's name is being typed. Result: `suggestions`. */
  request('suggest', { kind: suggestionKind, typed: z.string() }),
  /** Regenerate or Retry was pressed on the last turn. Override once names directives to set aside. It settles like `ask`. */
  request('regenerate', { turnId: id, override: z.array(id).optional() }),
  /** A star was chosen. Result: `turn`. */
  request('rate', { turnId: id, rating: z.int().min(1).max(5) }),
  /** An answer's correction box was submitted. Result: `turn`, which holds the new lesson. */
  request('correct', { turnId: id, text: z.string(), selection: z.string().optional() }),
  /** "This was wrong" was pressed on what a directive did to an answer. Result: `storeChanged` and `conversation`. */
  request('reportFalseAlarm', { turnId: id, directiveId: id }),
  /** Insert was pressed on a code block. It fails where no editor is open. */
  request('insert', { turnId: id, text: z.string() }),
  /** Apply was pressed on a code block. It settles when its preview has ended, in either way. */
  request('apply', { turnId: id, text: z.string() }),
  /** Apply or Discard was pressed beneath the block whose preview is open. */
  message('endPreview', { accepted: z.boolean() }),
  /** The user said whether an answer's code made a command fail. Result: `turn`. */
  request('confirmFailure', { turnId: id, command: z.string(), caused: z.boolean() }),
  /** The prompt inspector was opened. Result: `prompt`. */
  request('inspect', { turnId: id }),
  /** An answer's sources were opened. `ids` are those of the memories that its claims name. Result: `sources`. */
  request('describeSources', { turnId: id, ids: z.array(id).max(1000) }),
  /** A cited file was clicked. It fails unless the file is in the workspace. */
  request('reveal', { citation }),

  /** Past conversations were opened, or the store changed while they show. Result: `conversations`. */
  request('listConversations', {}),
  /** A past conversation was chosen; null begins a new one. Result: `conversation`. */
  request('openConversation', { conversationId: id.nullable() }),
  /** The user confirmed the deletion. Result: `storeChanged`, and an empty `conversation` if it was the open one. */
  request('deleteConversation', { conversationId: id }),
]);
export type ChatMessage = z.infer<typeof chatMessage>;

/** What could go with a question. Only labels reach the panel, never the text. */
export interface EditorContext {
  /** The selection, or else the enclosing function. */
  code: AttachmentLabel | null;
  /** The whole active file; null where no editor is open. */
  file: AttachmentLabel | null;
}

/** One way to finish a mention or a skill's name. */
export interface Suggestion {
  kind: SuggestionKind;
  /** What goes into the draft. */
  text: string;
  label: string;
  detail: string;
}

/** A memory, an episode or a directive that a claim is from. */
export interface SourceText {
  id: string;
  /** Its start. */
  text: string;
  superseded: boolean;
  byAgent: boolean;
}

/** What a running answer waits for before its first text. */
export type Progress = Extract<AskEvent, { type: 'loading' | 'reading' }>;

export interface Download {
  name: string;
  /** Null while the user is being asked whether to download it. */
  progress: DownloadProgress | null;
}

/** An answer being written, with its text and lessons so far. */
export interface Running {
  turn: Turn;
  progress: Progress | null;
  /** Set while rules are in force, which makes the text a draft. One that is held back shows nothing until it ends. */
  gated: { heldBack: boolean } | null;
  /** How many times the gate has taken text back. */
  rewinds: number;
}

/** The plain model's answer to a turn's question. It is being written until it has a result or a failure. */
export interface OpenComparison {
  turnId: string;
  text: string;
  progress: Progress | null;
  result: Omit<Comparison, 'turn'> | null;
  failure: Turn['error'];
}

export interface OpenConversation {
  /** Null for a new conversation, until its first turn starts. */
  conversationId: string | null;
  /** Finished turns, oldest first. */
  turns: Turn[];
  running: Running | null;
  comparison?: OpenComparison;
}

/** What the host sends. */
export type ChatNews =
  /** Another conversation is open, by the panel's request or a command, or the open one was changed from outside. */
  | { type: 'conversation'; conversation: OpenConversation }
  /** An answer began in the open conversation. `replaces` is the id of the turn that is being regenerated. */
  | { type: 'started'; turn: Turn; replaces: string | null }
  /** The running question taught something. */
  | { type: 'learned'; turnId: string; lesson: Lesson }
  /** The model is loading or reading the prompt. */
  | { type: 'progress'; turnId: string; progress: Progress }
  /** Rules are in force on the running answer. */
  | { type: 'gated'; turnId: string; heldBack: boolean }
  /** More of the running answer, after that many `rewinds`. `offset` is its length so far, in UTF-16 code units. */
  | { type: 'text'; turnId: string; rewinds: number; offset: number; piece: string }
  /** The gate took back all but the first `keep` code units. `rewinds` counts this one. */
  | { type: 'rewind'; turnId: string; rewinds: number; keep: number }
  /** The running answer ended, with any outcome. */
  | { type: 'finished'; turn: Turn }
  /** A finished turn was rated or corrected. */
  | { type: 'turn'; turn: Turn }
  /** A comparison began, moved on or ended; null once it is closed. */
  | { type: 'comparison'; comparison: OpenComparison | null }
  /** More of the plain model's answer. `offset` is its length so far. */
  | { type: 'plainText'; turnId: string; offset: number; piece: string }
  /** Answers `inspect`. Null where the turn has no prompt to show. */
  | { type: 'prompt'; turnId: string; report: PromptReport | null }
  /** Answers `describeSources`. What has been forgotten is missing. */
  | { type: 'sources'; turnId: string; sources: SourceText[] }

  /** Answers `suggest`. */
  | { type: 'suggestions'; kind: SuggestionKind; typed: string; suggestions: Suggestion[] }
  /** The code index began, moved on or ended. */
  | { type: 'index'; status: IndexStatus }
  /** Answers `listConversations`. */
  | { type: 'conversations'; conversations: ConversationView[] }
  /** The active editor, its selection or the function around its cursor changed. */
  | { type: 'context'; context: EditorContext }
  /** The model's state changed. */
  | { type: 'model'; model: ModelStatus }
  /** A download moved on; null once it has ended in any way. */
  | { type: 'download'; download: Download | null };
