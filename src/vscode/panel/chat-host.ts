// Acts on the messages of the Chat tab.
import type { Partner } from '../../partner/partner.ts';
import type { Attachment } from '../../partner/views.ts';
import type { Conversation, SavedState } from '../conversation.ts';
import { sourceTexts, suggestionsFor } from './chat-lookups.ts';
import type { ChatMessage, ChatNews, Citation, ContextChoice, EditorContext } from './chat-messages.ts';

/** What the chat asks of the editor around it. */
export interface ChatEditor {
  context(): Promise<EditorContext>;
  /** Rejects where the question mentions something that the editor does not have. */
  attachments(choice: ContextChoice, question: string): Promise<Attachment[]>;
  reveal(citation: Citation): Promise<unknown>;
  insert(turnId: string, code: string): Promise<unknown>;
  apply(turnId: string, code: string): Promise<unknown>;
  endPreview(accepted: boolean): Promise<unknown>;
  copy(text: string): PromiseLike<unknown>;
  openLink(url: string): PromiseLike<unknown>;
}

export interface ChatHost {
  partner: () => Promise<Partner>;
  conversation: Conversation;
  editor: ChatEditor;
  saved: SavedState;
  post: (news: ChatNews) => void;
  storeChanged: () => Promise<void>;
}

export async function handleChat(message: ChatMessage, host: ChatHost): Promise<unknown> {
  const { partner, conversation, editor, saved, post, storeChanged } = host;
  switch (message.type) {
    case 'saveDraft':
      return saved.update('draft', message.text);
    case 'copy':
      return editor.copy(message.text);
    case 'insert':
      return editor.insert(message.turnId, message.text);
    case 'apply':
      return editor.apply(message.turnId, message.text);
    case 'endPreview':
      return editor.endPreview(message.accepted);
    case 'openLink':
      return editor.openLink(message.url);
    case 'reveal':
      return editor.reveal(message.citation);
    case 'stopIndexing':
      return (await partner()).stopIndexing();

    case 'prepare':
      return conversation.prepare(message.draft, editor.attachments(message.context, message.draft));
    case 'ask':
      return conversation.ask(message.question, await editor.attachments(message.context, message.question));
    case 'regenerate':
      return conversation.regenerate(message.turnId, message.override);
    case 'stop':
      return conversation.stop();
    case 'compare':
      return conversation.comparison.open(message.turnId);
    case 'closeComparison':
      return conversation.comparison.close();
    case 'rate':
      return conversation.rate(message.turnId, message.rating);
    case 'correct':
      return conversation.correct(message.turnId, message.text, message.selection);
    case 'reportFalseAlarm':
      await (await partner()).reportFalseAlarm(message.turnId, message.directiveId);
      return storeChanged();
    case 'confirmFailure':
      return conversation.confirmFailure(message.turnId, message.command, message.caused);
    case 'openConversation':
      return conversation.open(message.conversationId);
    case 'deleteConversation':
      await conversation.delete(message.conversationId);
      return storeChanged();

    case 'inspect':
      return post({ type: 'prompt', turnId: message.turnId, report: await (await partner()).prompt(message.turnId) });
    case 'describeSources':
      return post({
        type: 'sources',
        turnId: message.turnId,
        sources: await sourceTexts(await partner(), message.ids),
      });
    case 'suggest': {
      const { kind, typed } = message;
      return post({
        type: 'suggestions',
        kind,
        typed,
        suggestions: await suggestionsFor(await partner(), kind, typed),
      });
    }
    case 'listConversations':
      return post({ type: 'conversations', conversations: await (await partner()).conversations() });
    default:
      return message satisfies never;
  }
}
