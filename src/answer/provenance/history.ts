// Keeps what the model invented from coming back to it through the conversation.
import { knowledgeIn, reportOf, trustedAnswer, withoutFlagged } from '../../feedback/turn-report.ts';
import type { History } from '../gather.ts';
import type { Attachment } from '../prompt.ts';
import { completedReply } from './bare-reply.ts';
import { inquiryOf, isQuestion, seeksFact } from './inquiry.ts';
import { Source, wordingOf } from './sources.ts';

const refersBack = /\b(?:it|that|those|them|another|more|again|sure|really|did you|you said)\b|^why(?: not| so)?\W*$/i;
const pointsBack =
  /\b(?:it|its|that|those|these|they|them|ones?|approach|option|plan|steps?|second|third|former|latter)\b|^(?:and|so|but|what about)\b/i;
const ofUs = /\b(?:we|our|us)\b/i;
const nothingLeft = 'I do not know.';

/**
 * Flagged claims are cut, and so are admissions of ignorance, which a small model would repeat after being told. The
 * last answer stays whole for a message that speaks of it. A question for a fact or a value sees none of the model's
 * own prose on its subject, unless it is `settled` by a fact that is sent with it.
 */
export function trustedHistory(history: History, question: string, settled: boolean): History {
  const inquiry = inquiryOf(question);
  const factual = seeksFact(inquiry);
  const standsAlone = (factual || inquiry === 'value') && !settled && !pointsBack.test(question);
  const asked = wordingOf(question);
  // Other turns stay as they are, so that the model need not read the prompt again.
  const mayAnswer = (turn: History[number]) => {
    const exchange = `${turn.question}\n${turn.answer}`;
    return ofUs.test(turn.question) || new Source('episode', null, exchange).shares(asked).length > 0;
  };
  return history.flatMap((turn, index) => {
    const last = index === history.length - 1;
    if (last && !factual && (refersBack.test(question) || completedReply(turn, question))) return [turn];
    const unchecked = turn.plain && factual && inquiryOf(turn.question) !== 'other';
    const wary = isQuestion(question) || factual || reportOf(turn).reply === 'unknown';
    const trusted = standsAlone && mayAnswer(turn) ? knowledgeIn : wary ? trustedAnswer : withoutFlagged;
    const answer = unchecked ? '' : trusted(turn);
    if (answer === turn.answer) return [turn];
    const needed = answer !== '' || (turn.attachments as Attachment[]).length > 0;
    return needed ? [{ ...turn, answer: answer || nothingLeft }] : [];
  });
}
