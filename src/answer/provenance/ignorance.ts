// Decides when a question about the project has no answer on record, so that the model can only invent one.
import { trustedAnswer } from '../../feedback/turn-report.ts';
import type { Evidence } from './evidence.ts';
import { mayBeCommonKnowledge } from './inquiry.ts';
import { anyOf, pattern } from './patterns.ts';
import { contentOf, Source, wordingOf } from './sources.ts';
import { bearingOn } from './support.ts';

const followsUp = pattern(
  `\\b${anyOf(`it its that those these they them there ones? did were was have_we decid\\w+ agree\\w* settle\\w* end(?:ed)?_up going
  approach option plan steps? solution conclusion goal problem result total next first second last other then now instead left`)}\\b
  |^(?:and|so|but)\\b`,
);

/** Only then may code answer in the model's place. */
const onlyUserCanTell = ({ question, inquiry, sources }: Evidence) =>
  inquiry === 'fact' &&
  !mayBeCommonKnowledge(question) &&
  !sources.some(({ kind, text }) => kind === 'file' || text.includes('```'));

/** False wherever there is doubt: the answer is then written, and flagged if nothing supports it. */
export function neverTold(evidence: Evidence, recalled: number): boolean {
  const { question, sources, history } = evidence;
  if (recalled > 0 || !onlyUserCanTell(evidence) || followsConversation(evidence)) return false;
  const asked = wordingOf(question);
  const touches = (source: Source) =>
    source.text.includes('```') || source.relevance > 0 || source.shares(asked).length > 0;
  return asked.content.length > 0 && ![...sources, ...answersIn(history)].some(touches);
}

/** Something was found for the question, but nothing that is about it. The answer will show whether it helped. */
export function inDoubt(evidence: Evidence): boolean {
  const { question, sources } = evidence;
  return onlyUserCanTell(evidence) && !followsConversation(evidence) && bearingOn(question, sources).length === 0;
}

export const followsConversation = ({ question, history }: Evidence) =>
  followsUp.test(question) && history.some((turn) => trustedAnswer(turn) !== '');

/** Whether an answer says something beyond the question, and none of that is in anything that the model was shown. */
export function drawsOnNothing(answer: string, { question, sources, history }: Evidence): boolean {
  const asked = contentOf(question);
  const isNews = (term: string) => !asked.includes(term);
  const drawnOn = (source: Source) => source.shares(answer).some(isNews);
  return contentOf(answer).some(isNews) && ![...sources, ...answersIn(history)].some(drawnOn);
}

const answersIn = (history: Evidence['history']) =>
  history.map((turn) => new Source('episode', turn.episodeId, trustedAnswer(turn)));
