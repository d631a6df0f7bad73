// Leaves out the recalled facts that better ones make needless. Each would cost reading time, and tempt a small model.
import { splitSentences } from '../feedback/sentences.ts';
import { rolesIn } from '../feedback/tool-roles.ts';
import { mayRevise } from '../feedback/utterance.ts';
import { partsOf } from '../memory/cues.ts';
import type { Recalled } from '../memory/recall.ts';
import type { Memory } from '../memory/records.ts';
import { places } from '../memory/selection.ts';
import { termsOf } from '../memory/terms.ts';
import { inquiryOf, isQuestion } from './provenance/inquiry.ts';

/** Two facts with this share of their words in common say the same kind of thing. */
const alike = 0.5;
/** So many facts that a general question fits equally well are no help with it. */
const crowd = 4;
const wantsSeveral = /\b(?:all|both|each|every|list|others?|else|compare[ds]?|than|same|like|why)\b/i;
const setsScene = /^I(?:'m| am| need| have|'ve)\b.*\.$/;
const measure = /\bhow (?:long|many|much|often|big|large|old)\b/gi;

/** What a fact has of the question. */
interface Overlap {
  held: string[];
  /** Those of `held` that it has to the letter. */
  named: string[];
  /** `held`, and what its tools are for: "database", where it says Postgres. */
  answers: string[];
}
type Fact = Recalled & Overlap;

/**
 * A fact can go only where another has all that it has of the question, and a word more, to the letter: "services" is
 * no reason to prefer a fact that says "service". A runner-up goes if the two are alike, as the ports of two workers
 * are. Any goes if the best facts have every term that is asked. A later correction or change always stays, and so
 * does the rival of one of the best. `rivals` are the ids of the facts that may contradict an older one.
 */
export function withoutLookAlikes(
  recalled: readonly Recalled[],
  question: string,
  rivals: readonly string[],
): Recalled[] {
  if (wantsSeveral.test(question)) return [...recalled];
  const facts = factsAmong(recalled, question);
  const sound = facts.filter(isSound);
  const best = sound.filter(({ place }) => place === places.best);
  const answered = areAnswerTo(question, best);
  const general = !answered && isQuestion(question) && inquiryOf(question) === 'other';
  const isNeedless = (fact: Fact) => {
    if (fact.place <= places.rival && rivals.includes(fact.id)) return false;
    if (answered && best.some((other) => outdoes(other, fact))) return true;
    if (fact.place < places.runnerUp) return false;
    const peers = sound.filter((other) => likeness(fact.text, other.text) >= alike && covers(other, fact));
    return peers.some((other) => outdoes(other, fact)) || (general && peers.length >= crowd);
  };
  const needless = new Set(facts.filter(isNeedless).map(({ id }) => id));
  return recalled.filter(({ id }) => !needless.has(id));
}

/** Whether each part of a question has all its terms in one fact, which leaves the model nothing to guess. */
export function settle(memories: readonly Memory[], question: string): boolean {
  const facts = factsAmong(memories.filter(isSound), question);
  const parts = partsOf(asking(question).join(' '));
  const holdsAll = (text: string) => facts.some((fact) => holdAll([fact], text));
  return areAnswerTo(question, facts) && (parts.length > 0 ? parts : asking(question)).every(holdsAll);
}

const isSound = ({ stale, origin }: Memory) => !stale && origin !== 'agent';

function factsAmong<Each extends Memory>(memories: readonly Each[], question: string): (Each & Overlap)[] {
  const [asked, askedWords] = [termsOf(question), wordsOf(question)];
  const askedIn = (text: string) => termsOf(text).filter((term) => asked.includes(term));
  return memories
    .filter(({ type }) => type === 'semantic')
    .map((fact) => ({
      ...fact,
      held: askedIn(fact.text),
      named: termsOf([...wordsOf(fact.text)].filter((word) => askedWords.has(word)).join(' ')),
      answers: askedIn([fact.text, ...rolesIn(fact.text)].join(' ')),
    }));
}

const asking = (message: string) => splitSentences(message).filter((sentence) => !setsScene.test(sentence));

/** A request beside the questions may need any fact. */
function areAnswerTo(message: string, facts: readonly Overlap[]): boolean {
  const sentences = asking(message);
  return sentences.every(isQuestion) && holdAll(facts, sentences.join(' '));
}

function holdAll(facts: readonly Overlap[], question: string): boolean {
  const asked = termsOf(question.replace(measure, 'how'));
  return asked.length > 0 && asked.every((term) => facts.some(({ answers }) => answers.includes(term)));
}

const covers = (one: Fact, other: Fact) =>
  other.held.every((term) => one.held.includes(term)) &&
  !(other.sequence > one.sequence && (other.origin === 'corrected' || mayRevise(other.text)));

const outdoes = (one: Fact, other: Fact) => covers(one, other) && one.named.some((term) => !other.held.includes(term));

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

/** In lower case, so that a name such as TypeScript counts once. */
function likeness(one: string, other: string): number {
  const [a, b] = [new Set(termsOf(one.toLowerCase())), new Set(termsOf(other.toLowerCase()))];
  return [...a].filter((term) => b.has(term)).length / Math.max(a.size, b.size);
}
