// Decides which sentences of a chat message are meant to last, by their phrasing and by the odds of their intent.
import { compile } from '../gate/compile/compile.ts';
import { addsToFact, onlyAsks, statementsIn, toolsIn } from './chat-facts.ts';
import { isGibberish } from './gibberish.ts';
import { intentsOf, type Odds } from './intent/intent.ts';
import { correctionOf } from './learn-directive.ts';
import { ownSentences } from './sentences.ts';
import { withSequels } from './supersession/sequels.ts';
import { wordsOf } from './supersession/words.ts';
import {
  addressesPartner,
  asksQuestion,
  classifyChat,
  core,
  isAboutNow,
  mayRevise,
  statesCustom,
} from './utterance.ts';

export interface Heard {
  sentence: string;
  kind: 'fact' | 'behaviour' | undefined;
}

/** What only the store can tell of a sentence. */
export interface Known {
  changesFact(sentence: string): boolean;
  factInDisguise(sentence: string): boolean;
}

/** Below these odds of lasting, what is phrased to last is dropped. A lost fact costs more than a needless one. */
const leastToKeep = { fact: 0.08, behaviour: 0.02, besideAsk: { name: 0.04, figure: 0.3, other: 0.6 } };
/** From these odds on, a sentence is kept however it is phrased. */
const leastToAdd = { fact: 0.8, behaviour: 0.9 };
const supposes = /^(?:if|maybe|perhaps|suppose|assume|imagine|pretend|say|let'?s|i (?:think|guess))\b|\bhypothetical/i;
const ordersOne = /^(?:make|write|give|show|list) (?:me )?(?:an?|the|some|one|two|three|four|five|ten|\d+) /i;
/** A name as people are brought up. After "at", "in" and the like, it is that of a firm or a place. */
const person =
  /(?<=(?:\b(?:is|called|named|hired|met|asked|(?:spoke|talked|speaking|talking) (?:to|with))|,) )\p{Lu}\p{Ll}+(?![\p{L}\d])|^(?!(?:The|Our|This|That|There|Here|It|My|He|She)\b)\p{Lu}\p{Ll}+(?=(?:,| is) (?:our|my|the|an?|new|in charge)\b| has (?:joined|taken|started)\b)/gu;

const givesCheck = (words: string) => compile(correctionOf(words, {})).checks.length > 0;

/** "Every function needs a return type" sounds like a fact, but gives a check. */
export const isCustom = (words: string) => statesCustom(words) && givesCheck(words);

export function heardIn(message: string, known: Known): Heard[] {
  const own = withSequels(ownSentences(message));
  const odds = intentsOf(own);
  const asksBeside = (its: Odds) => (odds ?? []).some((each) => each !== its && each('fact', 'rule', 'scene') < 0.5);
  const sentences = own.flatMap(statementsIn);
  return own.flatMap((whole, index) =>
    statementsIn(whole).map((sentence) => {
      const [phrased, its] = [byPhrasing(sentence, sentences, known), odds?.[index]];
      const kind = its ? weighed(sentence, phrased, its, asksBeside(its), known) : phrased;
      return { kind, sentence: kind === 'fact' ? withName(sentence, own[index - 1] ?? '') : sentence };
    }),
  );
}

function byPhrasing(sentence: string, sentences: readonly string[], known: Known): Heard['kind'] {
  const kind = classifyChat(sentence);
  if (kind === 'behaviour') return known.factInDisguise(sentence) ? 'fact' : kind;
  if (onlyAsks(sentence, sentences)) return undefined;
  if (kind) return isCustom(sentence) ? 'behaviour' : kind;
  const followsFact = classifyChat(sentences[sentences.indexOf(sentence) - 1] ?? '') === 'fact';
  if (followsFact && addsToFact(sentence, sentences)) return 'fact';
  // "Bumped it to 40" and "scratch that" teach something only where there is a fact for them to change.
  return mayRevise(sentence) && known.changesFact(sentence) ? 'fact' : undefined;
}

function weighed(sentence: string, phrased: Heard['kind'], odds: Odds, besideAsk: boolean, known: Known) {
  const lasts = odds('fact', 'rule');
  if (phrased === 'behaviour') {
    if (odds('fact') > 2 * odds('rule') && !addressesPartner(sentence) && !givesCheck(sentence))
      return lasts >= leastToKeep.fact ? 'fact' : undefined;
    return lasts >= leastToKeep.behaviour || givesCheck(sentence) ? phrased : undefined;
  }
  if (phrased) {
    if (odds('rule') >= leastToAdd.behaviour) return 'behaviour';
    const kept = lasts >= (besideAsk ? leastToKeep.besideAsk[valueIn(sentence)] : leastToKeep.fact);
    return kept || ((!besideAsk || mayRevise(sentence)) && known.changesFact(sentence)) ? phrased : undefined;
  }
  if (isAboutNow(sentence) || supposes.test(core(sentence)) || isGibberish(sentence)) return undefined;
  if (odds('rule') >= leastToAdd.behaviour && !ordersOne.test(core(sentence))) return 'behaviour';
  return odds('fact') >= leastToAdd.fact && !asksQuestion(sentence) ? 'fact' : undefined;
}

/** What a later question could ask for. */
function valueIn(sentence: string): keyof typeof leastToKeep.besideAsk {
  if (
    /\b(?:we|our)\b/i.test(sentence) &&
    (/(?<=[\p{L},] )\p{Lu}\p{L}|\b(?:called|named) |^\p{Lu}\p{L}+, our /u.test(sentence) || toolsIn(sentence) > 0)
  )
    return 'name';
  return /[\d`/_]|\w\.\w|(?<=. )\p{Lu}\p{L}/u.test(sentence) || toolsIn(sentence) > 0 ? 'figure' : 'other';
}

/** "She looks after billing" is stored with the name that the sentence before it gives, if that gives one. */
function withName(sentence: string, before: string): string {
  const [name, other] = (core(before).match(person) ?? []).filter((each) => !wordsOf(each)[0]?.sort);
  return name && !other ? sentence.replace(/^s?he(?= )/i, name) : sentence;
}
