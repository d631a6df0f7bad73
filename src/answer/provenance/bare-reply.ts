// Learns a bare value, such as "8443", that the user gives for a question which had no answer on record.
import { learnFact } from '../../feedback/facts.ts';
import type { Learned } from '../../feedback/lessons.ts';
import { reportOf } from '../../feedback/turn-report.ts';
import { classifyChat, core, forNowOnly, objects } from '../../feedback/utterance.ts';
import type { Store } from '../../memory/store.ts';
import { termsOf } from '../../memory/terms.ts';
import type { TurnRecord } from '../../memory/turns.ts';
import { inquiryOf } from './inquiry.ts';
import { anyOf, levelled, pattern } from './patterns.ts';

const maxValue = { characters: 120, words: 4 };
const attentionMs = 60 * 60 * 1000;
const pointer = /^(?:it(?:'s| is)|that(?:'s| is)|they(?:'re| are)) /i;
const asksForNumber = /\b(?:ports?|version)\b/i;
const chatter = pattern(
  `(?:^| )${anyOf(`i i'm me my you your no not nope nah yes yeah yep ok okay k sure fine cool great nice good bad right wrong true
  thanks thank thx ty cheers please sorry hi hey hello bye oh ah hm+ huh ugh lol wow damn well mind nevermind nvm idk dunno idea
  whatever nothing unknown maybe probably perhaps guess try again retry continue go stop wait skip forget cancel quit exit help
  next later done same really seriously why how what weird strange odd interesting understood noted got fair enough sense
  brb moment sec hold hang ask depends useless shame pity alright anyway test testing think check search look find see somewhere`)}(?:$|[ ,])`,
);

function valueIn(message: string): string | undefined {
  if (message.length > maxValue.characters || /[?\n]|\d\)? [-+*/x] \(?\d/.test(message.trim()) || objects(message))
    return undefined;
  const value = levelled(message)
    .trim()
    .replace(pointer, '')
    .replace(/[.!]+$/, '');
  const bare = termsOf(value).length > 0 && value.split(' ').length <= maxValue.words;
  return bare && !chatter.test(value) && !forNowOnly(value) && !classifyChat(value) ? value : undefined;
}

/** The statement that a message makes by answering the turn before it, if it is no more than a value. */
export function completedReply(previous: TurnRecord, message: string): string | undefined {
  const { reply, claims } = reportOf(previous);
  const unanswered = reply === 'unknown' || (claims.length > 0 && claims.every(({ source }) => source === 'model'));
  const value = unanswered && inquiryOf(previous.question) === 'fact' ? valueIn(message) : undefined;
  if (value === undefined || (asksForNumber.test(previous.question) && !/\d/.test(value))) return undefined;
  const statement = statementOf(levelled(core(previous.question)).replace(/[?.! ]+$/, ''), value);
  return /^(?:our|the|we|this|my) /.test(statement)
    ? statement.replace(/^./, (first) => first.toUpperCase())
    : statement;
}

export function learnBareReply(store: Store, turn: TurnRecord, previous: TurnRecord | undefined): Learned | undefined {
  const recent = previous && turn.createdAt - previous.createdAt < attentionMs;
  const statement = recent && completedReply(previous, turn.question);
  if (!statement) return undefined;
  return store.transaction(() => {
    const lessonId = store.lessons.begin('statement', statement, turn.id);
    const memories = learnFact(store, statement, { lessonId, origin: 'told', source: turn.id, overheard: true });
    return { lessonId, memories };
  });
}

/** A plain sentence where the question's form allows one, since a later fact can then supersede it. */
function statementOf(question: string, value: string): string {
  const [, plural, thing] = /^(?:what|who)(?:'?s| is|( are)) ((?:our|the|this|my) .+)$/i.exec(question) ?? [];
  if (thing) return `${thing} ${plural ? 'are' : 'is'} ${value}.`;
  const [, deed] = /^who (?!is |was |does )(\w+s .+)$/i.exec(question) ?? [];
  if (deed) return `${value} ${deed}.`;
  const [, kind, auxiliary, doer, verb = '', link = ''] =
    /^(?:what|which) (.+?) (do|does) (we|(?:our|the|this|my) .+?) (use|run|listen|have|need|target)( on| in| with)?$/i.exec(
      question,
    ) ?? [];
  if (!kind) return `${question}? → ${value}`;
  const does = auxiliary === 'do' ? verb : `${verb.replace('have', 'ha')}s`;
  const object = value.includes(kind) ? value : /^\d/.test(value) ? `${kind} ${value}` : `${value} as the ${kind}`;
  return `${doer} ${does}${link} ${object}.`;
}
