// Finds what the user's own words in an episode assert or take for granted. In doubt it finds nothing.

import { repeatsLesson } from '../../feedback/episodes.ts';
import { oddsIn } from '../../feedback/intent/intent.ts';
import { ownSentences } from '../../feedback/sentences.ts';
import { toolNamed } from '../../feedback/supersession/roles.ts';
import { termOf } from '../../feedback/supersession/vocabulary.ts';
import { importedDetail, keptFromPrompts } from '../../feedback/transcript/imported-turns.ts';
import { classifyChat, core } from '../../feedback/utterance.ts';
import { anyOf } from '../../gate/compile/phrase.ts';
import type { Memory } from '../../memory/records.ts';
import { termsOf } from '../../memory/terms.ts';

export interface Claim {
  text: string;
  /** Its words allow another reading, so one episode is not enough. */
  needsRepeating: boolean;
}

const maxSentenceCharacters = 300;
const speaker = /^\p{Lu}[\p{L}.'-]*(?: \p{Lu}[\p{L}.'-]*)?: /u;
const lastingVerb = anyOf(`is are has have uses? runs? lives? depends? listens? deploys? stores? keeps? talks? needs?
  requires? supports? expires? ships? builds? hosts? owns? calls? reads? writes? sends? takes? handles? targets?
  releases? serves? moved switched migrated upgraded`);
const adverb = `(?:${anyOf("also only still now always never all no_longer do_not does_not don't doesn't")} )?`;
const declares = new RegExp(
  `^(?:we ${adverb}(?!are |have |need |keep )|(?:our|the|this (?:repo|project|codebase)|staging|production) (?:\\S+ ){0,5}?${adverb})${lastingVerb} \\S`,
  'i',
);
/** Wished, doubted, past, passing or somebody else's. */
const unsure = new RegExp(
  `\\b${anyOf(`if unless whether maybe perhaps probably might would will should suppose imagine pretend assume
    hypothetical\\w* wish want plan(?:s|ning)?_to going_to think thinks believes? guess said says claims? told wrote was were
    used_to former old today yesterday tomorrow tonight currently at_the_moment true false joking kidding`)}\\b|'(?:ll|d)\\b`,
  'i',
);
/** Means nothing without the conversation, or is about the speakers rather than the work. */
const leans = /\b(?:i|me|my|you|your|it|they|them|he|she|these|those|here|such|so|really)\b|\b(?:this|that)\W*$|!$/i;
/** "The graphics are unreal" is a remark. "The queue is Kafka" and "the limit is 5" give a value. */
const remarks =
  /^[Tt]he\b.*? (?:is|are|has|have) [^\p{Lu}\d`/]*$|\b(?:awesome|amazing|great|nice|cool|terrible|awful)\b/u;
const supposes =
  /\b(?:imagine|pretend|suppose|assume|hypothetical\w*|let's say|role-?play|fictional|made-up|for example|kidding|joking)\b/i;
/** It sets the scene somewhere else, or doubts what it has just said. */
const elsewhere =
  /^(?:at|in|for) (?:my (?:last|old|previous|other)|(?:an?|this) (?:\w+ )?(?:exercise|interview|post|talk|tutorial|course))\b|, or /i;
/** "Our MySQL database" may be one that is gone, or not there yet. */
const disowns =
  /\b(?:drop|delet|remov|replac|retir|decommission|ditch)\w* our\b|\b(?:off|from|instead of) our\b|\b(?:or|no longer|nothing)\b/i;

const ours = `our (?:(?!${anyOf('to in on of for with from and or that which is are be get')} )[\\w./-]+ ){0,3}?`;
const system = anyOf(
  'service app application api backend frontend server worker library cli project codebase monorepo',
);
const language = anyOf(`Go [Gg]olang Rust [Pp]ython Java Kotlin Scala Ruby PHP Elixir Swift C# C\\+\\+ [Tt]ype[Ss]cript
  [Jj]ava[Ss]cript Node(?:\\.js)?`);
const converts =
  /\b(?:re-?(?:writ|implement|build|do)|port|migrat|conver|translat|mov|switch|implement|creat|build)\w* our\b/i;
const writtenIn = new RegExp(`\\b(${ours.replace('our', '[Oo]ur')}${system}) (written )?in (${language})(?![\\w+#])`);
const aside = new RegExp(`\\b(${ours}[\\w./-]+)(?:, | \\()which ([^,()?]+?)(?:[,)]|[.?]?$)`, 'i');
const question = anyOf('how what which who where when why can could is are do does should');
const premise = new RegExp(
  `^(?:since|because|given that|(?:now )?that(?= (?:we|our|the) )|as(?= (?:we|our) )) ([^,]+?)(?:,| (?=I |I'|${anyOf('how what which')} ))`,
  'i',
);
/** A statement with a question spliced on: "our docs are in Sphinx, how do I link a page?" */
const leadIn = new RegExp(`^((?:we|our) [^,?]+?)(?:,(?: so| and)?| so| [-–—]) ${question} `, 'i');
const clauseBreak = /[,;:] | [-–—] | (?:so|but|because|since|and(?= (?:I|we|it)\b)) |[()]/;
const conditional = /\b(?:if|unless|whether|suppose|once|when|said|says|claims?|true|false|wish)\b/i;
const leastOddsOfFact = 0.9;
const namedPart = /\b[Oo]ur (\p{Lu}[\w.+#-]*) ([a-z]{3,})\b/u;
const relativeClause = new RegExp(`(\\b\\w+ )?\\b(${ours}[\\w./-]+ (?:that|which) .+?)[.?!]*$`, 'i');

export function claimsOf(episode: Memory): Claim[] {
  // The declarations in a chat message were learned, or passed over, when it was sent.
  const imported = importedDetail(episode) !== undefined;
  return sentencesOf(episode).flatMap((sentence) => {
    const said = core(sentence);
    if (elsewhere.test(said)) return [];
    if (imported && asserts(said)) return [{ text: asSentence(said), needsRepeating: false }];
    const phrased = presupposed(said);
    return phrased.length > 0 || imported ? phrased : statedClauses(said);
  });
}

/**
 * Stretches such as "our job that copies invoices to S3 time out", which begin with a fact. Where it ends takes grammar
 * to tell. `runsOn` says that the stretch is the subject of a question, and so cannot be a fact to its end.
 */
export function openClauses(episode: Memory): { text: string; runsOn: boolean }[] {
  return sentencesOf(episode).flatMap((sentence) => {
    const [, before = '', text] = relativeClause.exec(sentence) ?? [];
    const runsOn = !/^(?:to|for|of|in|on|from|with|about|test|fix|debug|up) $/i.test(before);
    return text === undefined || unsure.test(sentence) ? [] : [{ text, runsOn }];
  });
}

export function asSentence(words: string): string {
  return `${words.replace(/^./, (first) => first.toUpperCase()).replace(/[.\s]+$/, '')}.`;
}

/** Whether words, by themselves, say something that lasts. */
export function standsAlone(words: string): boolean {
  return termsOf(words).length >= 2 && !unsure.test(words) && !leans.test(words);
}

/** None for an assistant's turn, an instruction, or a message that a lesson has taken. */
function sentencesOf(episode: Memory): string[] {
  if (repeatsLesson(episode) || keptFromPrompts(episode) || supposes.test(episode.text)) return [];
  const text = importedDetail(episode) ? episode.text.replace(speaker, '') : episode.text;
  const sentences = ownSentences(text.replaceAll('’', "'"));
  // A long message is stored cut short, perhaps before a "not".
  const whole = text.length < 900 ? sentences : sentences.slice(0, -1);
  return whole.filter((sentence) => sentence.length <= maxSentenceCharacters && !/["“”]/.test(sentence));
}

function asserts(words: string): boolean {
  return declares.test(words) && !remarks.test(words) && standsAlone(words) && classifyChat(words) === 'fact';
}

/** "We keep photos in MinIO" and "Stripe does our billing" give a name, which makes them more than remarks. */
const namesTool = (words: string) =>
  /\b(?:in|on|to|with|through|via|by) \p{Lu}[\w.+#-]*(?: [\w-]+)?$|^\p{Lu}\S+ \w+s (?:all )?(?:of )?our /u.test(
    words,
  ) &&
  !/^(?:\S+ ){1,3}(?:are|is) \w+ing\b|^we (?:need|have to)\b/i.test(words) &&
  standsAlone(words) &&
  classifyChat(words) === 'fact';

/** The clauses of a question that would be facts by themselves, and name something of the user's. */
function statedClauses(sentence: string): Claim[] {
  const clauses = sentence.replace(/[.?!]+$/, '').split(clauseBreak);
  if (clauses.length < 2 || conditional.test(sentence)) return [];
  return clauses.flatMap((clause) => {
    const words = core(clause).replace(/^(?:since|because|as|given that|now that|seeing as) /i, '');
    const names = /\b(?:we|ours?)\b/i.test(words) && /(?<=. )\p{Lu}\p{L}/u.test(words);
    const states = names && standsAlone(words) && classifyChat(words) === 'fact';
    return states && oddsIn(asSentence(words))('fact') >= leastOddsOfFact
      ? [{ text: asSentence(words), needsRepeating: false }]
      : [];
  });
}

function presupposed(sentence: string): Claim[] {
  if (unsure.test(sentence.replace(/\b(?:should|would) (?:i|we|you)\b|^why would\b/i, ''))) return [];
  const [, reason] = premise.exec(sentence) ?? leadIn.exec(sentence) ?? [];
  const [, subject, remark] = aside.exec(sentence) ?? [];
  const claims = [reason, subject && `${subject} ${remark}`].flatMap((words) =>
    words && (asserts(words) || namesTool(words)) ? [{ text: asSentence(words), needsRepeating: false }] : [],
  );
  const [, tool = '', part = ''] = namedPart.exec(sentence) ?? [];
  if (
    claims.length === 0 &&
    !disowns.test(sentence) &&
    toolNamed(tool.toLowerCase())?.role.terms.includes(termOf(part))
  )
    claims.push({ text: `Our ${part} is ${tool}.`, needsRepeating: false });
  const [, built, written, tongue] = writtenIn.exec(sentence) ?? [];
  if (built && !converts.test(sentence) && !/^(?:is|are|isn't|why is(?:n't| not)) our\b/i.test(sentence)) {
    // "Write a client for our billing service in Python" may name the client's language.
    claims.push({ text: asSentence(`${built} is written in ${tongue}`), needsRepeating: !written });
  }
  return claims;
}
