// What the Chat tab shows, as a pure reducer.
import type { ConversationView, IndexStatus, ModelStatus, PromptReport } from '../../src/partner/views.ts';
import type { ChatNews, Download, EditorContext, SourceText } from '../../src/vscode/panel-messages.ts';
import { type ConversationState, emptyConversation, reduceConversation } from './conversation.ts';
import type { Action } from './panel.ts';

export interface ChatState {
  conversation: ConversationState;
  /** By turn id. */
  prompts: ReadonlyMap<string, PromptReport | null>;
  /** By turn id. */
  sources: ReadonlyMap<string, SourceText[]>;
  /** The host's last answer, which may be to an earlier key. */
  suggested: Extract<ChatNews, { type: 'suggestions' }> | null;
  /** Null until the code index has first reported. */
  index: IndexStatus | null;
  /** Null until the host has first sent them. */
  conversations: ConversationView[] | null;
  context: EditorContext;
  model: ModelStatus | null;
  download: Download | null;
}

export const initialChat: ChatState = {
  conversation: emptyConversation,
  prompts: new Map(),
  sources: new Map(),
  suggested: null,
  index: null,
  conversations: null,
  context: { code: null, file: null },
  model: null,
  download: null,
};

export function reduceChat(state: ChatState, action: Action): Partial<ChatState> {
  switch (action.type) {
    case 'snapshot':
      return {
        conversation: reduceConversation(state.conversation, { ...action, type: 'conversation' }),
        context: action.context,
        model: action.model,
        download: action.download,
      };
    case 'conversation':
    case 'started':
    case 'learned':
    case 'progress':
    case 'gated':
    case 'text':
    case 'rewind':
    case 'finished':
    case 'turn':
    case 'lesson':
    case 'comparison':
    case 'plainText':
      return { conversation: reduceConversation(state.conversation, action) };
    case 'prompt':
      return { prompts: new Map(state.prompts).set(action.turnId, action.report) };
    case 'sources':
      return { sources: new Map(state.sources).set(action.turnId, action.sources) };
    case 'suggestions':
      return { suggested: action };
    case 'index':
      return { index: action.status };
    case 'conversations':
      return { conversations: action.conversations };
    case 'context':
      return { context: action.context };
    case 'model':
      return { model: action.model };
    case 'download':
      return { download: action.download };
    default:
      return {};
  }
}
