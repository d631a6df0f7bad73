// The open conversation as a pure reducer, on which late or repeated messages do no harm.
import type { Lesson, Turn } from '../../src/partner/views.ts';
import type { HostMessage, OpenConversation, Running } from '../../src/vscode/panel-messages.ts';

export interface ConversationState extends OpenConversation {
  /** Every turn this page has shown, so that a late message cannot bring one back. */
  seen: ReadonlySet<string>;
}

export type ConversationMessage = Extract<
  HostMessage,
  {
    type:
      | 'conversation'
      | 'started'
      | 'learned'
      | 'progress'
      | 'gated'
      | 'text'
      | 'rewind'
      | 'finished'
      | 'turn'
      | 'lesson'
      | 'comparison'
      | 'plainText';
  }
>;

export const emptyConversation: ConversationState = { conversationId: null, turns: [], running: null, seen: new Set() };

export function reduceConversation(state: ConversationState, message: ConversationMessage): ConversationState {
  switch (message.type) {
    case 'conversation': {
      const { turns, running } = message.conversation;
      const ids = [...turns, ...(running ? [running.turn] : [])].map((turn) => turn.id);
      return { ...message.conversation, seen: new Set([...state.seen, ...ids]) };
    }
    case 'started':
      if (!isNewHere(state, message.turn)) return state;
      return {
        ...admit(state, message.turn),
        turns: state.turns.filter((turn) => turn.id !== message.replaces),
        running: { turn: message.turn, progress: null, gated: null, rewinds: 0 },
      };
    case 'learned':
      return changeRunning(state, message.turnId, (running) => ({
        ...running,
        turn: { ...running.turn, lessons: withLesson(running.turn.lessons, message.lesson) },
      }));
    case 'progress':
      return changeRunning(state, message.turnId, (running) =>
        running.turn.text === '' && running.rewinds === 0 ? { ...running, progress: message.progress } : running,
      );
    case 'gated':
      return changeRunning(state, message.turnId, (running) => ({ ...running, gated: { heldBack: message.heldBack } }));
    case 'text':
      return changeRunning(state, message.turnId, (running) =>
        message.rewinds === running.rewinds ? addText(running, message.offset, message.piece) : running,
      );
    case 'rewind':
      return changeRunning(state, message.turnId, (running) => rewind(running, message.rewinds, message.keep));
    case 'finished':
      if (state.running?.turn.id === message.turn.id) {
        return { ...state, turns: [...state.turns, mergeTurn(state.running.turn, message.turn)], running: null };
      }
      if (!isNewHere(state, message.turn)) return state;
      return { ...admit(state, message.turn), turns: [...state.turns, message.turn] };
    case 'turn':
      return changeTurns(state, (turn) => (turn.id === message.turn.id ? mergeTurn(turn, message.turn) : turn));
    case 'lesson':
      return changeTurns(state, (turn) =>
        turn.lessons.some((lesson) => lesson.id === message.lesson.id)
          ? { ...turn, lessons: withLesson(turn.lessons, message.lesson) }
          : turn,
      );
    case 'comparison':
      return { ...state, comparison: message.comparison ?? undefined };
    case 'plainText': {
      const { comparison } = state;
      const running = comparison?.turnId === message.turnId && !comparison.result && !comparison.failure;
      if (!running || message.offset !== comparison.text.length) return state;
      return { ...state, comparison: { ...comparison, text: comparison.text + message.piece } };
    }
  }
}

function isNewHere(state: ConversationState, turn: Turn): boolean {
  return !state.seen.has(turn.id) && (state.conversationId ?? turn.conversationId) === turn.conversationId;
}

function admit(state: ConversationState, turn: Turn): ConversationState {
  return { ...state, conversationId: turn.conversationId, seen: new Set(state.seen).add(turn.id) };
}

function changeRunning(state: ConversationState, turnId: string, change: (running: Running) => Running) {
  return state.running?.turn.id === turnId ? { ...state, running: change(state.running) } : state;
}

function changeTurns(state: ConversationState, change: (turn: Turn) => Turn): ConversationState {
  const running = state.running && { ...state.running, turn: change(state.running.turn) };
  return { ...state, turns: state.turns.map(change), running };
}

/** Takes only what continues the text. A piece past a gap is dropped; `finished` brings the whole. */
function addText(running: Running, offset: number, piece: string): Running {
  const { text } = running.turn;
  if (offset > text.length || offset + piece.length <= text.length) return running;
  return { ...running, turn: { ...running.turn, text: text + piece.slice(text.length - offset) }, progress: null };
}

/** Takes only the next rewind: after a missed one, nothing says how much of the text still stands. */
function rewind(running: Running, rewinds: number, keep: number): Running {
  if (rewinds !== running.rewinds + 1) return running;
  return { ...running, rewinds, turn: { ...running.turn, text: running.turn.text.slice(0, keep) } };
}

/** The newer turn decides which lessons there are, but cannot take back an undo. */
function mergeTurn(known: Turn, newer: Turn): Turn {
  const undone = (lesson: Lesson) => known.lessons.find(({ id, undone }) => undone && id === lesson.id);
  return { ...newer, lessons: newer.lessons.map((lesson) => undone(lesson) ?? lesson) };
}

function withLesson(lessons: Lesson[], newer: Lesson): Lesson[] {
  if (!lessons.some((lesson) => lesson.id === newer.id)) return [...lessons, newer];
  return lessons.map((lesson) => (lesson.id === newer.id && !lesson.undone ? newer : lesson));
}
