// What a question is after: a fact about this project, a value, something made up, a draft, or none of these.
import { toolsIn } from '../../feedback/chat-facts.ts';
import { oddsIn } from '../../feedback/intent/intent.ts';
import { splitSentences } from '../../feedback/sentences.ts';
import { toolNamed } from '../../feedback/supersession/roles.ts';
import { core } from '../../feedback/utterance.ts';
import { termsOf } from '../../memory/terms.ts';
import { anyOf, levelled, pattern } from './patterns.ts';

/**
 * `fact`: only the user could have told the answer. `maybe-fact`: it reads so, but may be meant in general or ask for
 * more. `value`: any other short question that is not plainly general. `draft`: the answer is a text in somebody else's
 * voice.
 */
export type Inquiry = 'fact' | 'maybe-fact' | 'value' | 'invention' | 'draft' | 'other';

const maxQuestionCharacters = 400;
/** From these odds on, a message is of a kind however it is phrased. */
const leastOdds = { fact: 0.93, maybeFact: 0.75, value: 0.4, wishes: 0.6, phrasedAsWishes: 0.05, self: 0.7, sum: 0.7 };
const whole = anyOf('project repo repository codebase code_base workspace monorepo team company org product app');
const part = anyOf(`services? servers? databases? db clusters? environments? teams? jobs? pipelines? queues? buckets?
  workers? api gateway dashboard apps? backend frontend instances? replicas? endpoints? channel rotation`);
const environment = anyOf('staging production prod preprod uat qa');
/** Words before a part that do not say which one it is. */
const unspecific =
  anyOf(`the a an our my your this that these those which what whose each every any many of for in on to
  and or is are does do did use uses same main default new current whole other`);
const namedPart = new RegExp(
  `(?<!['’]|\\bwe )\\b(?!${unspecific}\\b)([a-z][\\w-]*) ${part}\\b|\\b(${environment})\\b`,
  'gi',
);
const practises = anyOf(`us(?:e|ing) run(?:ning)? deploy(?:ing)? host(?:ing)? store keep release ship support pay pin
  target track log back_up rotate retain meet require allow charge bill publish send monitor decided? agreed? cho+se
  pick(?:ed)? migrated? switch(?:ed)? moved? named? follow on have test build roll_back squash`);

const owned = pattern(`\\bour\\b|\\b(?:this|my) ${whole}\\b
  |\\bthe ${whole}(?:'s|\\?|$| (?:${practises}|\\w+ed|built|written)\\b)`);
const ours = pattern(`\\bwe(?:'re)? (?:\\w+ly |still |last |first )?${practises}\\b`);
const definite =
  pattern(`\\b(?:the ${environment}|does ${environment}|(?:is|on|in|for|to) ${environment}(?! (?:code|build|mode|use)))\\b
  |^who(?:'s| is| are)? ${anyOf('on[_-]call in_charge responsible the_(?:\\w+_){0,2}(?:lead|owner|manager)')}\\b`);
const someonesPart = pattern(`\\bthe (?:[\\w-]+ ){1,2}${part}\\b`);

const somePart = pattern(`\\bthe (?:[\\w-]+ ){0,2}${part}\\b`);
const ofAKind =
  /\b(?:in|of) an? |^what(?:'s| is| are) (?!the\b)[\w -]+\W*$|^what does an? |\b(?:by|the) default\b|\b(?:this|these)\b|[`\d]/i;
const ofLate = /\b(?:last|next|this) (?:week|month|quarter|year|sprint|night|\w+day)|\b(?:yesterday|today)\b/i;

/** What may lead up to a question: "Any idea", "I can't remember". */
const request = pattern(
  `^(?:(?:[\\w']+,? ){0,4}?${anyOf(`tell_me remind_me(?:_of)? remember know recall forg[eo]t wonder(?:ing)? curious any_(?:idea|clue)
  question(?=[,:])`)}|(?:I need|(?:give|get|send) me|look up)(?= (?:the|our)\\b))[ ,:]+`,
);
const ofSpeaker = /\b(?:we|our|my|I (?:ever )?(?:told|tell|said|say|mention\w*))\b/i;
const speaksOfUs = /\b(?:we|here)\b/i;
const aboutCultivar = pattern(
  `\\b${anyOf('cultivar this_(?:extension|assistant|tool) memories directives scars? our_(?:conversations?|chats?|prompts?)')}\\b
  |\\b(?:what|which) (?:language )?(?:model|llm) (?:are|do) we\\b|\\b(?:our|my) (?:code|data) (?:get )?(?:sent|leaves?|uploaded|private|shared)\\b`,
);
const everyones = pattern(
  `\\bour ${anyOf('solar planet galaxy universe sun moon world atmosphere bod(?:y|ies) brains? species ancestors alphabet')}\\b`,
);
const opensQuestion = pattern(
  `^(?:(?:in|on|at|to|for|from|under|since) )?${anyOf(`what'?s? which who'?s? whose where'?s? when'?s?
  how_(?:many|much|often|long|big|large|old|frequently) is are was were do does did has have`)}\\b`,
);
const describes = /\babout (?:our|this (?:project|repo|codebase))\b|^(?:describe|list|summari[sz]e|name) our\b/i;
const tells = /^(?:say|tell|give|state|share|describe|list|summari[sz]e|name|come up)\b/i;
const opensAccount = /^(?:wh\w+|how|explain|describe|compare|summari[sz]e|list|tell)\b/i;
const asksHow = /^(?:how (?:do|does|is|are|did)|why did we)\b/i;
/** Advice, explanations, code and the conversation itself are the model's to give. */
const seeksHelp = pattern(
  `\\b${anyOf(`should could would might shall ought best better good bad wrong safe worth ok okay idiomatic popular recommend\\w*
  suggest\\w* advi[cs]e ideas? options alternatives? ways? difference differ mean means pros trade-?offs? benefits? advantages? risks?
  typical(?:ly)? common(?:ly)? generally in_general by_convention examples? your? how_to purpose role_of point_of stands?_for
  complexity discuss\\w* conversation so_far above question`)}\\b`,
);
const wantsAdvice = pattern(
  `\\b${anyOf('should_we best better recommend\\w* advi[cs]e explain how_(?:do|can|to)')}\\b`,
);
/** With these the model may have something to say, even of this project. */
const mayWantHelp = pattern(
  `\\b${anyOf(`can right secure the_default usual(?:ly)? by_default if need happens? caus\\w+ fail\\w* slow broken crash\\w* leak\\w* vulnerable
  bugs?_in fix improve do_i am_i works? talk\\w* chat just doing`)}\\b`,
);
const general =
  pattern(`^(?:when|where) do we use\\b|^what does the .+ do\\b|\\bwe (?:call (?:a|an|it)|have in an?)\\b|^what(?:'s| is| are) (?:a|an)\\b
  |^(?:what is|what's) (?:the )?${environment}(?: \\w+)?\\??$|\\b(?:when|if) we\\b.*\\ban?\\b|\\bwe use (?:\\w+ ){0,3}to\\b`);
/** Most abbreviations, such as SLA or TTL, name a kind of thing and no product. */
const standard = /\b(?:C|HTTPS?|HTML|CSS|SQL|JSON|TCP|UDP|SSH|TLS|DNS|SMTP|FTP|ASCII|UUID)\b/;
const publicName = new RegExp(`^(?:[A-Z].*[a-z\\d+#]|${standard.source})$`);
const inLanguage = pattern(
  `\\bin ${anyOf('python javascript typescript java rust go c ruby php sql css html bash react git')}\\b`,
);

const invents = pattern(
  `\\b${anyOf(`make_(?:\\w+_){0,2}up made[_-]up come_up_with_an?_(?:code)?name invent fabricate imagine(?!_(?:I|you|we|that)\\b) pretend dream_up hallucinate fictional
  fictitious imaginary (?:just|a|wild)_guess lie_to_me bluff improvise true_or_not fake_(?:facts?|history|story|details?|stat\\w*)`)}\\b|^guess\\b
  |\\b${anyOf('fake bogus phony story tale legend role-?play act_as')}\\b(?!.*\\b${anyOf('tests? code function class mock clock timers? plan fix')}\\b)(?<!user story).*\\b(?:our|we|us)\\b`,
);
const drafts = pattern(
  `\\b${anyOf('write draft compose give_me suggest generate create')}\\b[^.?!]{0,60}\\b${anyOf(`e-?mail letter
  message description reply story poem song essay post tweet dialog(?:ue)? notes? update report changelog comment sentences?
  announcement joke review speech`)}\\b|\\b${anyOf('translate rephrase reword proofread paraphrase role-?play repeat_after')}\\b`,
);

const wish = anyOf('rules? preferences? conventions? instructions? directives? corrections? style');
const taught = anyOf('given gave told taught asked set made corrected');
const ofWishes = pattern(
  `\\b(?:did|have) I ${anyOf('tell told ask(?:ed)?')} you\\b|\\b(?:do|did) I ${anyOf('prefer like want ban(?:ned)?')}\\b
  |\\b(?:my|our) (?:\\w+ ){0,2}${wish}\\b|\\bI(?:'ve| have)? ${taught} you\\b|\\b(?:are you|were you) ${anyOf('supposed told meant not_allowed')} to\\b`,
);
const ofLastQuestion = /\bI (?:just )?ask(?:ed)?\b(?!.*\b(?:to|not|never|for|about)\b)/i;
const allWishes = pattern(
  `^${anyOf('what which list name show tell_me remind_me give_me recap summari[sz]e')}\\b(?: \\w+){0,5} ${anyOf('rules preferences conventions instructions directives corrections')}
  (?: that)? (?:(?:have|did) I \\w+|I(?:'ve| have)? ${taught}|(?:do|are) you (?:follow|hav|keep|know)\\w*|have you learn\\w+)(?: (?:you|for you|for me|from me|so far|to follow))*\\W*$
  |^(?:what are|list|show(?: me)?) my (?:\\w+ )?(?:rules|preferences)\\W*$|^what have (?:I taught you|you learn\\w+ (?:from me|about (?:my style|how I \\w+)))(?: so far)?\\W*$`,
);
const overview = pattern(
  `^${anyOf("sum_up summari[sz]e describe explain tell_me_about what(?:'s|_is|_does) what_do_you_know_about give_me_an_overview_of")} (?:this|our|my|the) ${whole}
  (?: (?:do|about|for|in .*|briefly))?\\W*$|^what (?:am I|are we) (?:building|working on)\\b`,
);

const theWhole = /\b(?:this|our|my|the) (?:project|repo|codebase)\b/i;

const openingOf = (message: string) => core(levelled(message.slice(0, maxQuestionCharacters)));

/** It asks what the user has said of how to answer: "What is my quote style?" */
export function asksAboutWishes(message: string): boolean {
  const text = openingOf(message);
  if (ofLastQuestion.test(text)) return false;
  const phrased = (isQuestion(message) || request.test(text)) && ofWishes.test(text);
  return oddsIn(message)('wishes') >= (phrased ? leastOdds.phrasedAsWishes : leastOdds.wishes);
}

/** It asks what the partner is or has done: "Did you run that?" */
export const asksAboutPartner = (message: string) => oddsIn(message)('self') >= leastOdds.self;

/** It asks for all of that: "Which rules have I given you?" */
export const listsWishes = (message: string) => allWishes.test(openingOf(message));

/** It speaks of the project as a whole, which few facts do in so many words. */
export const speaksOfWhole = (message: string) => theWhole.test(openingOf(message));

export const asksForOverview = (message: string) => overview.test(openingOf(message));

export function inquiryOf(question: string): Inquiry {
  const opening = levelled(question.slice(0, maxQuestionCharacters));
  if (invents.test(opening)) return 'invention';
  if (drafts.test(opening)) return 'draft';
  if (question.length > maxQuestionCharacters || question.includes('```')) return 'other';
  const [phrased, odds] = [byPhrasing(opening), oddsIn(opening)];
  if (odds('sum') >= leastOdds.sum && odds('project') < leastOdds.value) return 'other';
  if (phrased === 'fact' || isPlainlyGeneral(opening)) return phrased;
  const alone =
    odds('general', 'code', 'text', 'wishes', 'self') < leastOdds.value && !/\b(?:why|should)\b/i.test(opening);
  if (odds('project') >= leastOdds.fact && alone && ofSpeaker.test(opening) && !namesProduct(opening)) return 'fact';
  if (surelyOfProject(opening)) return 'maybe-fact';
  return phrased === 'other' && odds('project') >= leastOdds.value ? 'value' : phrased;
}

function byPhrasing(message: string): Inquiry {
  const kinds = splitSentences(message)
    .map(core)
    .filter((sentence) => termsOf(sentence).length > 0)
    .map(kindOf);
  if (!kinds.some(seeksFact)) return kinds.at(-1) ?? 'other';
  return kinds.every((kind) => kind === 'fact') ? 'fact' : 'maybe-fact';
}

export function isQuestion(message: string): boolean {
  const text = core(message.slice(0, maxQuestionCharacters));
  return opensQuestion.test(text) || /^(?:why|how)\b/i.test(text);
}

function oddsOfProject(question: string): number {
  const asked = splitSentences(question).findLast((sentence) => sentence.endsWith('?')) ?? question;
  const ofTool = !ofSpeaker.test(asked) && (toolsIn(asked) > 0 || standard.test(asked));
  return ofTool || isPlainlyGeneral(question) ? 0 : oddsIn(question)('project');
}
export const surelyOfProject = (question: string) => oddsOfProject(question) >= leastOdds.maybeFact;
export const perhapsOfProject = (question: string) => oddsOfProject(question) >= leastOdds.value;

const isPlainlyGeneral = (question: string) =>
  [general, aboutCultivar, everyones, wantsAdvice].some((each) => each.test(openingOf(question)));

export const seeksFact = (inquiry: Inquiry) => inquiry === 'fact' || inquiry === 'maybe-fact';

/** Whether the answer may be about the world, or about what went wrong, and so tell of things that happened. */
export const seeksAccount = (question: string) => opensAccount.test(core(question.slice(0, maxQuestionCharacters)));

/** It says "our" or "we", but the model may know: "Does our Postgres have MERGE?", "What do we use for a dry run?" */
export function mayBeCommonKnowledge(question: string): boolean {
  const text = levelled(core(question));
  if (/^(?:is|are|does|has) our\b/i.test(text)) return namesProduct(text);
  if (owned.test(text) || (surelyOfProject(question) && !/\bwe (?:use|have in)\b/i.test(text))) return false;
  return /\ban?\b|\bwe have in\b|`/i.test(text) || placesInProduct(text);
}

const isForModel = (text: string) => [seeksHelp, general, aboutCultivar, everyones].some((each) => each.test(text));

/** The words that say which part of the project is meant: "billing" in "the billing service". */
export function partsNamedIn(text: string): string[] {
  return [...text.matchAll(namedPart)].flatMap(([, name, place]) => name ?? place ?? []);
}

function kindOf(sentence: string): Inquiry {
  if (tells.test(sentence) && describes.test(sentence) && !seeksHelp.test(sentence)) return 'maybe-fact';
  const text = sentence.replace(request, '');
  const asks = opensQuestion.test(text) || (text !== sentence && /^(?:our|the)\b/i.test(text));
  const fragment = text.endsWith('?') && !/^(?:why|how|can|will)\b/i.test(text);
  if (!(asks || asksHow.test(text) || fragment || text !== sentence) || isForModel(text)) return 'other';
  const ofUs = owned.test(text) || (speaksOfUs.test(text) && !inLanguage.test(text));
  if (!ofUs && (isGeneral(text) || /^how (?:do|does)\b/i.test(text))) return 'other';
  if (mayWantHelp.test(text)) return 'value';
  const certain = owned.test(text) || (ofUs && ours.test(text)) || (definite.test(text) && !namesProduct(text));
  if (!certain) return (asks || /^why/i.test(text)) && (ofUs || someonesPart.test(text)) ? 'maybe-fact' : 'value';
  const alsoRequests = /(?:,| and| then) (?:write|show|give|explain|make|how)\b/i.test(text);
  const plainly = (asks || /^our\b/i.test(text)) && !/^(?:I need|give|get|send)/i.test(sentence);
  return plainly && !alsoRequests ? 'fact' : 'maybe-fact';
}

/** It is about a public thing, or about any thing of a kind. "The Redis cluster" and "the worker" are neither. */
function isGeneral(text: string): boolean {
  if (ofLate.test(text) || definite.test(text)) return false;
  if (somePart.test(text)) return placesInProduct(text);
  return namesProduct(text.replace(/\bthe \S+(?= \w)/gi, 'the')) || ofAKind.test(text);
}

/** "The dev server in Vite" is no part of this project. */
const placesInProduct = (text: string) =>
  (text.match(/\b(?:in|of|for|on|with|does|do|is) (?:an? )?\S+/gi) ?? []).some(namesProduct);

function namesProduct(text: string): boolean {
  const [, ...words] = text.match(/[\w.+#-]*\w/g) ?? [];
  return words.some((word) => toolNamed(word.toLowerCase()) || publicName.test(word));
}
