// Answers from the record, where the model has passed over the note that was asked for or has made a value up.
import type { Claim } from '../../feedback/claims.ts';
import { splitSentences } from '../../feedback/sentences.ts';
import { trustedAnswer } from '../../feedback/turn-report.ts';
import { partsOf } from '../../memory/cues.ts';
import { listItem } from '../wording.ts';
import type { Evidence } from './evidence.ts';
import { followsConversation } from './ignorance.ts';
import {
  asksAboutWishes,
  listsWishes,
  mayBeCommonKnowledge,
  perhapsOfProject,
  seeksFact,
  surelyOfProject,
} from './inquiry.ts';
import { levelled } from './patterns.ts';
import { contentOf, particularsOf, Source } from './sources.ts';
import { asksAboutAnother } from './subjects.ts';
import { bearingOn } from './support.ts';

/** What to say in the model's place. With no `quoted`, it is the usual admission. */
export interface FromRecord {
  known: boolean;
  quoted: Note[];
}

interface Note {
  source: Source;
  /** As the model was given it, with any doubt about it. */
  text: string;
}

const maxQuoted = 3;
const maxListed = 20;
const maxReplyCharacters = 200;
/** A note with this share of a question's words is what was asked for. */
const settlingShare = 0.7;
/** From this relevance on, a note is worth showing in place of a guess. */
const likeQuestion = 0.3;
const asksForMore = /\b(?:why|how (?:do|does|can|to|should|would)|explain|should|could|write|show|command|example)\b/i;
const asksForReasons = /\b(?:why|explain|write)\b/i;
const seeksAssent =
  /^(?:is|are|do|does)\b|,? (?:right|correct|yes|no|yeah|(?:is|are|do|does)n'?t \w+)\?$|\bstill\b.*\?$/i;
const asksAmount = /\b(?:how (?:many|much|long)|total|altogether)\b/i;
const asksConversion =
  /\bin (?:(?:milli)?seconds|ms|minutes|hours|days|weeks|months|\w*bytes|[kmgt]i?b|cents|percent|utc)\W*$|^(?:what time|when)\b.* in \w+ time\W*$|^what time\b.* in \w+\W*$/i;
/** Its first two words, since the rest may be a placeholder. */
const givenCommand = /(?<=(?:\b(?:with|via|using|run|running|is)|:) `)\w[^` ]* [^` ]+/g;
const disclaims = /\b(?:not|never|no longer|used to|fails?|breaks?|crashes)\b|n't\b/i;
const ofUser = /\b(?:we|our|did i|have i|i (?:said|told))\b/i;

export function wordingOfRecord({ known, quoted }: FromRecord): string {
  const lead = known ? 'You told me:' : 'I do not know: I have no record of just that. The closest that I have:';
  return [lead, ...quoted.map(({ text }) => listItem(text))].join('\n');
}

/** The directives, newest first, for a question that asks what they are. */
export function wishesOnRecord({ question, sources }: Evidence): FromRecord | undefined {
  const directives = sources.filter(({ kind }) => kind === 'directive').reverse();
  if (!listsWishes(question) || directives.length === 0 || directives.length > maxListed) return undefined;
  return { known: true, quoted: directives.map((source) => ({ source, text: source.text })) };
}

/** Undefined where the answer may stand. */
export function recordInPlaceOf(answer: string, claims: readonly Claim[], evidence: Evidence): FromRecord | undefined {
  const { question, inquiry, sources } = evidence;
  if (sources.some(({ kind }) => kind === 'file')) return undefined;
  const notes = evidence.notes.flatMap(({ id, text }) => {
    const source = sources.find(({ reference }) => reference === id);
    return source && source.kind !== 'episode' && !source.byAgent ? [{ source, text }] : [];
  });
  const overruled = notes.filter(
    (note) => revivesValue(answer, note, notes, evidence) || missesCommand(answer, note, notes, question),
  );
  if (overruled.length > 0) return { known: true, quoted: overruled.slice(0, maxQuoted) };
  const wishes = notes.filter(({ source }) => source.kind === 'directive');
  const onlyWishes = wishes.length === notes.length && seeksFact(inquiry);
  if (
    wishes.length > 0 &&
    (asksAboutWishes(question) ||
      (onlyWishes &&
        bearingOn(
          question,
          wishes.map(({ source }) => source),
        ).length > 0))
  ) {
    const rests = claims.some(({ source }) => source === 'directive') && claims.every(({ flag }) => flag === null);
    const agrees = wishes.some(
      ({ source }) => source.shares(answer).length === contentOf(answer).length && drawsOn(answer, source, question),
    );
    return rests || agrees ? undefined : { known: true, quoted: mostLike(question, wishes) };
  }
  return seeksFact(inquiry) || inquiry === 'value' ? factsInPlaceOf(answer, claims, evidence, notes) : undefined;
}

function mostLike(question: string, notes: readonly Note[]): Note[] {
  const likeness = ({ source }: Note) => source.shares(question).length;
  const most = Math.max(...notes.map(likeness));
  return notes.filter((note) => likeness(note) > most / 2 || most === 0);
}

/** Whether a short answer gives the value that a note has replaced, and not the note's own. */
function revivesValue(answer: string, { source }: Note, notes: readonly Note[], evidence: Evidence): boolean {
  const { question, inquiry } = evidence;
  if (answer.length > maxReplyCharacters || answer.includes('```') || inquiry === 'draft' || !question.includes('?'))
    return false;
  const [asked, written] = [new Source('episode', null, question), new Source('episode', null, answer)];
  const returns = (term: string) =>
    written.has(term) && !notes.some((note) => note.source.has(term)) && !asked.has(term);
  return evidence.formerValues(source.reference ?? '').some(returns) && !drawsOn(answer, source, question);
}

/** Whether a note gives the command for all that a "how do I" asks, and the answer has no command of any note. */
function missesCommand(answer: string, { source }: Note, notes: readonly Note[], question: string): boolean {
  const commandsIn = ({ text }: Source) => (disclaims.test(text) ? [] : (text.match(givenCommand) ?? []));
  const asked = contentOf(question);
  return (
    source.kind === 'memory' &&
    /^how (?:do|can) (?:i|we|you)\b/i.test(question) &&
    asked.length >= 2 &&
    source.shares(question).length >= asked.length &&
    commandsIn(source).length > 0 &&
    !notes.some((note) => commandsIn(note.source).some((command) => answer.includes(command)))
  );
}

function factsInPlaceOf(answer: string, claims: readonly Claim[], evidence: Evidence, notes: readonly Note[]) {
  const { question, inquiry } = evidence;
  const bearing = notes.filter(({ source }) => bearingOn(question, [source]).length > 0);
  const invented = claims.flatMap(({ start, end, flag }) =>
    flag === 'fact' || flag === 'memory' ? inventedIn(answer.slice(start, end), evidence) : [],
  );
  const invents = invented.length > 0 || claims.some(({ flag }) => flag === 'memory' || flag === 'path');
  const passedOver = !bearing.some(({ source }) => drawsOn(answer, source, question));
  // Where the model made up a figure, a figure was asked for.
  const needsFigure = invented.length > 0 && invented.every((term) => /\d/.test(term));
  if (needsFigure && asksConversion.test(question) && bearing.some(({ source }) => /\d/.test(source.text)))
    return undefined;
  // A general question that only sounds like one about the project has no note that is like it.
  const related = notes.filter(({ source }) => source.shares(question).length > 0 || source.relevance >= likeQuestion);
  const ofProject =
    inquiry === 'fact' ||
    (notes.length > 0 && surelyOfProject(question)) ||
    (related.length > 0 && invented.length > 0 && perhapsOfProject(question));
  const wantsMore = (ofProject ? asksForReasons : asksForMore).test(question);
  const settling = bearing.filter(
    ({ source }) => !wantsMore && settles(source, question) && (!needsFigure || /\d/.test(source.text)),
  );
  if (settling.length > 0) {
    const others = partsOf(question).length > 1 ? bearing.filter((note) => !settling.includes(note)) : [];
    return invents || passedOver ? { known: true, quoted: [...settling, ...others].slice(0, maxQuoted) } : undefined;
  }
  const lastSentence = splitSentences(question).at(-1) ?? '';
  const onlyUserCanTell = (ofProject || ofUser.test(lastSentence)) && !mayBeCommonKnowledge(question);
  const hasFigure = ({ source }: Note) =>
    /\d/.test(source.text) && source.shares(question).length > 0 && !invented.some((term) => source.has(term));
  const mayBeDerived = needsFigure && (/\d/.test(question) || (asksAmount.test(question) && notes.some(hasFigure)));
  const unsupported = claims.some(({ flag }) => flag) && claims.every(({ source }) => source === 'model');
  const baseless =
    ofProject &&
    passedOver &&
    unsupported &&
    !related.some(({ source }) => restates(answer, source, question)) &&
    !followsConversation(evidence);
  if (!(invents || baseless) || mayBeDerived || !onlyUserCanTell || wantsMore) return undefined;
  const closest = notes.filter((note) => bearing.includes(note) || related.includes(note));
  return { known: false, quoted: closest.slice(0, maxQuoted) };
}

/** It has most of the question, or of one of its parts. A value that is only put up for assent need not be there. */
function settles(source: Source, question: string): boolean {
  const text = levelled(question).trim();
  const supposed = seeksAssent.test(text) ? particularsOf(text).filter((term) => !source.has(term)) : [];
  const bare = text.replace(/\bstill |,? (?:is|are|do|does)n'?t \w+(?=\?$)/gi, '');
  return bare.split(/[.:?] | and /).some((part) => {
    const asked = contentOf(part).filter((term) => !supposed.includes(term));
    const held = source.shares(part).length;
    return held >= Math.max(supposed.length > 0 ? 1 : 2, settlingShare * asked.length);
  });
}

/** Whether an answer has something of a note that the question lacks: one of its values, if it has any. */
function drawsOn(answer: string, source: Source, question: string): boolean {
  const [asked, written] = [new Source('episode', null, question), new Source('episode', null, answer)];
  const beyond = (terms: string[]) => terms.filter((term) => !asked.shares(source.text).includes(term));
  const [values, words] = [beyond(particularsOf(source.text)), beyond(contentOf(source.text))];
  const confirms = values.length === 0 && seeksAssent.test(question.trim());
  return confirms || words.length === 0 || (values.length > 0 ? values : words).some((term) => written.has(term));
}

/** It gives a note's value, and the note may be what was asked for, or is repeated so fully that the answer is true. */
const restates = (answer: string, source: Source, question: string) =>
  drawsOn(answer, source, question) &&
  (!asksAboutAnother(question, source) ||
    source.shares(answer).length >= settlingShare * contentOf(source.text).length);

/** The numbers and names that nothing shown to the model has, or only a fact about something else. */
function inventedIn(sentence: string, { question, sources, history }: Evidence): string[] {
  const asked = contentOf(question);
  // The capital of a word that stands alone may be a name's.
  const values = particularsOf(sentence.includes(' ') ? sentence : `So ${sentence}`);
  const namesSubjectOf = (source: Source) =>
    source.shares(sentence.replace(/(?<=\d) \w+/g, '')).some((term) => !asked.includes(term) && !values.includes(term));
  const shown = [
    ...sources.filter((each) => each.kind !== 'memory' || !asksAboutAnother(question, each) || namesSubjectOf(each)),
    ...history.map((turn) => new Source('episode', null, trustedAnswer(turn))),
  ];
  return values.filter((term) => !asked.includes(term) && !shown.some((source) => source.has(term)));
}
