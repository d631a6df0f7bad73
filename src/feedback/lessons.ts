// Turns the user's statements, corrections and edits into lessons. Each is one transaction.
import { CultivarError } from '../errors.ts';
import { type Compiled, compile, proven } from '../gate/compile/compile.ts';
import { pattern } from '../gate/families/pattern/family.ts';
import { fires } from '../gate/probes.ts';
import type { Memory } from '../memory/records.ts';
import type { Store } from '../memory/store.ts';
import { termsOf } from '../memory/terms.ts';
import type { TurnRecord } from '../memory/turns.ts';
import { activeDirectives, asDirective } from './directives.ts';
import { contradictsFact, learnFact } from './facts.ts';
import { intentsOf } from './intent/intent.ts';
import { correctionOf, learnDirective } from './learn-directive.ts';
import { heardIn, isCustom } from './overheard.ts';
import { splitSentences } from './sentences.ts';
import { withoutLeadIn } from './supersession/lead-ins.ts';
import { withSequels } from './supersession/sequels.ts';
import { type Teaching, weightOf } from './teaching.ts';
import { addressesPartner, classifyTaught, describesPractice, forNowOnly, objects, onlyObjects } from './utterance.ts';

export interface Learned {
  lessonId: string;
  /** What is now in force on the subject, whether it is new or was known already. */
  memories: Memory[];
}

/** From these odds on, a sentence beside a corrected fact is an apology or the like. */
const onlyRemark = 0.8;

const learners = {
  fact: learnFact,
  behaviour: (store: Store, words: string, teaching: Teaching): Memory[] => [learnDirective(store, words, teaching)],
};

/** With `compiled`, the text is a directive whatever it looks like. */
export function remember(store: Store, text: string, compiled?: Compiled): Learned {
  return store.transaction(() => {
    const lessonId = store.lessons.begin('statement', text, null);
    const teaching: Teaching = { lessonId, origin: 'told', source: null, compiled };
    const factual = !compiled && (isFact(text) || factInDisguise(store, text, teaching));
    return effective(store, { lessonId, memories: learners[factual ? 'fact' : 'behaviour'](store, text, teaching) });
  });
}

/**
 * "We use Vitest, not Jest" is a fact and gives a rule too, which then lasts as long as the fact. An answer whose facts
 * are corrected leaves the conversation's history, so that the model cannot copy it.
 */
export function correct(
  store: Store,
  text: string,
  about: Pick<Teaching, 'corrected' | 'selection' | 'compiled'>,
): Learned {
  return store.transaction(() => {
    const { corrected } = about;
    const source = corrected?.id ?? null;
    const lessonId = store.lessons.begin('correction', text, source);
    const compiled = about.compiled ?? compile(correctionOf(text, about));
    const teaching: Teaching = { ...about, lessonId, origin: 'corrected', source, compiled };
    if (compiled.checks.length === 0 && onlyObjects(text)) {
      throw new CultivarError(
        'bad-input',
        'That says only that it is wrong. Say what is right, or select the part that must not come back.',
      );
    }
    const takeAsFact = (words: string) => {
      const facts = learnFact(store, words, teaching);
      if (corrected) retireAnswer(store, lessonId, corrected, facts[0]);
      return facts;
    };
    if (isFact(text) && !onlyObjects(text)) {
      const facts = takeAsFact(text);
      const rules = facts[0] ? ruleFrom(store, facts[0], text, teaching) : [];
      return effective(store, { lessonId, memories: [...facts, ...rules] });
    }
    // "The port is 9090. Don't guess." corrects a fact too, and so does "Use port 9090, not 8080."
    const sentences = withSequels(splitSentences(text));
    const factual =
      compiled.checks.length > 0
        ? []
        : sentences.filter(
            (sentence) =>
              (/\d/.test(sentence) || classifyTaught(sentence) === 'fact' || !addressesPartner(sentence)) &&
              contradictsFact(store, sentence, teaching),
          );
    const odds = intentsOf(sentences);
    const advises = (sentence: string, index: number) =>
      !factual.includes(sentence) && !onlyObjects(sentence) && (odds?.[index]?.('scene') ?? 0) < onlyRemark;
    const rest = factual.length > 0 ? sentences.filter(advises).join(' ') : text;
    return {
      lessonId,
      memories: [...factual.flatMap(takeAsFact), ...(rest ? [learnDirective(store, rest, teaching)] : [])],
    };
  });
}

/** Learns the facts and lasting instructions in a chat message. One that objects corrects the previous answer. */
export function overhear(store: Store, message: string, turnId: string, previous?: TurnRecord): Learned | undefined {
  const heard = { source: turnId, follows: previous?.id, overheard: true };
  const told = { ...heard, lessonId: '', origin: 'told' } as const;
  const sentences = heardIn(message, {
    changesFact: (sentence) => contradictsFact(store, sentence, told),
    factInDisguise: (sentence) => factInDisguise(store, sentence, told),
  });
  const taught = sentences.flatMap(({ sentence, kind: usual }) => {
    const rebukes = previous !== undefined && forbidsWhatWasDone(sentence, previous);
    const kind = rebukes ? 'behaviour' : usual;
    const corrected = rebukes || (kind === 'fact' && objects(message)) ? previous : undefined;
    return kind ? [{ sentence, kind, corrected } as const] : [];
  });
  if (taught.length === 0) return undefined;
  return store.transaction(() => {
    const lessonId = store.lessons.begin('statement', taught.map(({ sentence }) => sentence).join(' '), turnId);
    const memories = taught.flatMap(({ sentence, kind, corrected }) => {
      const origin = corrected ? 'corrected' : 'told';
      const learned = learners[kind](store, sentence, { ...heard, lessonId, origin, corrected });
      const [memory] = learned;
      if (memory && corrected && kind === 'fact' && sharesTerm(memory.text, corrected.question))
        retireAnswer(store, lessonId, corrected, memory);
      return learned;
    });
    return { lessonId, memories };
  });
}

/**
 * The new wording is the user's own, so an edited episode or reflection becomes a fact. A directive is compiled afresh,
 * unless `compiled` gives its checks or they are the user's own pattern, which no words compile to.
 */
export function reword(store: Store, memory: Memory, text: string, compiled?: Compiled, turnId?: string): Learned {
  return store.transaction(() => {
    const lessonId = store.lessons.begin('edit', text, turnId ?? null);
    const directivesBefore = activeDirectives(store).length;
    store.lessons.supersede(lessonId, [memory], null);
    const gaveRule = memory.type === 'semantic' && activeDirectives(store).length < directivesBefore;
    const teaching: Teaching = {
      lessonId,
      origin: 'corrected',
      source: null,
      compiled: compiled ?? ownPattern(memory),
    };
    const reworded =
      memory.type === 'procedural'
        ? learnDirective(store, text, { ...teaching, rewords: asDirective(memory) })
        : store.memories.add({ type: 'semantic', text, ...weightOf(teaching) });
    store.lessons.supersede(lessonId, [memory], reworded.id);
    return { lessonId, memories: [reworded, ...(gaveRule ? ruleFrom(store, reworded, text, teaching) : [])] };
  });
}

const isFact = (words: string) => classifyTaught(withoutLeadIn(words) || words) === 'fact' && !isCustom(words);

/** "Retro is on Fridays from now on" sounds like an order, but gives no check and takes the place of a fact. */
function factInDisguise(store: Store, words: string, teaching: Teaching): boolean {
  const factual =
    (!teaching.overheard && describesPractice(words)) ||
    (!addressesPartner(words) && contradictsFact(store, words, teaching));
  return factual && compile(correctionOf(words, {})).checks.length === 0;
}

/** Refuses a retraction that found nothing to take back. */
function effective(store: Store, learned: Learned): Learned {
  if (learned.memories.length > 0 || store.lessons.get(learned.lessonId)?.superseded.length) return learned;
  throw new CultivarError('bad-input', 'No recent fact matches that. Name the fact to take back, or undo its lesson.');
}

/** "Don't use var", said after an answer that used it, is a correction and no passing wish. */
function forbidsWhatWasDone(sentence: string, corrected: TurnRecord): boolean {
  if (forNowOnly(sentence)) return false;
  const correction = correctionOf(sentence, { corrected });
  return (
    correction.phrases.some(({ stance }) => stance === 'avoid') && fires(compile(correction).checks, corrected.answer)
  );
}

function ownPattern(memory: Memory): Compiled | undefined {
  if (memory.type !== 'procedural') return undefined;
  const { checks } = asDirective(memory);
  return checks.some(({ kind }) => kind === pattern.name) ? proven(checks) : undefined;
}

/** The rule that a fact implies, if there is one to enforce. */
function ruleFrom(store: Store, fact: Memory, words: string, teaching: Teaching): Memory[] {
  const { corrected, compiled = compile(correctionOf(words, teaching)) } = teaching;
  const enforceable = corrected ? fires(compiled.checks, corrected.answer) : compiled.checks.length > 0;
  return enforceable ? [learnDirective(store, words, { ...teaching, compiled, derivedFrom: [fact.id] })] : [];
}

/** Retires the episode of a wrong answer, and those of later answers in its conversation that repeat its words. */
function retireAnswer(store: Store, lessonId: string, wrong: TurnRecord, right: Memory | undefined): void {
  const sound = new Set(termsOf(`${wrong.question} ${right?.text ?? ''}`));
  const suspect = new Set(termsOf(wrong.answer).filter((term) => !sound.has(term)));
  const repeats = (turn: TurnRecord) =>
    turn.sequence > wrong.sequence && termsOf(turn.answer).some((term) => suspect.has(term));
  const episodes = [wrong, ...store.turns.of(wrong.conversationId).filter(repeats)].flatMap(
    ({ episodeId }) => episodeId ?? [],
  );
  store.lessons.supersede(lessonId, store.memories.getMany(episodes), right?.id ?? null);
}

function sharesTerm(text: string, other: string): boolean {
  const terms = new Set(termsOf(other));
  return termsOf(text).some((term) => terms.has(term));
}
