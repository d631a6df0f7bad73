// Reads a chat message as a whole, for which of its statements are meant to last. Much that is typed in a chat has the
// grammar of a statement, but only asks for something or sets the scene for a question.
import { anyOf } from '../gate/compile/phrase.ts';
import { specifiesCode } from './code-request.ts';
import { claimsOf } from './supersession/claims.ts';
import { toolNamed } from './supersession/roles.ts';
import { asksForSomething, core, mayRevise } from './utterance.ts';

const pattern = (source: string) => new RegExp(source, 'i');

const deliverable =
  anyOf(`steps commands? sentences? lines? words? one-?liner examples? snippet regexp? query summary titles?
  names? message description tips? ideas? list outline checklist definition explanation comparison pros_and_cons reasons?
  bullets? bullet_points paragraph blurb reminder difference way`);
const wantedThing = pattern(
  `^(?!${anyOf('the our my this that its their all every')} )(?:[\\w-]+ ){0,2}${deliverable} ${anyOf('to for of on about that between why')} |^\\S+ vs\\.? `,
);
const hasCopula = /^[^:,]*\b(?:is|are|was|were|must|should|lives?|go(?:es)?)\b/i;
const length = `${anyOf('one a_single a two three under_\\d+ \\d+')} ${anyOf('lines? sentences? words? bullets?')}`;
const wantedForm = pattern(
  `(?:^|\\bin |, )${length}(?: max| at (?:the )?(?:very )?most)?(?:[:,]|\\W*$)` +
    `|(?:, ${anyOf('just_the_\\w+ short_version briefly keep_it_short nothing_else code_only')}| as bullets)\\W*$`,
);
const asking = anyOf('what which who where when why how');
/** With no question mark: reported, spliced on to a remark, or with its question word last. */
const unmarkedQuestion = pattern(
  `\\b${anyOf('asks asked(?:_me)? is_asking wants?_to_know needs?_to_know wonders? wondering')} (?:${asking}|whether|if)\\b` +
    `|[,:] (?:so |and )?(?:what|how)(?:'?s)? |(?:^\\w+|[,:]) ${asking}(?: \\w+){0,2} ${anyOf('do does did am is are should can')} (?:i|we|you)\\b` +
    `|, which (?!\\w+(?:s|ed|ly)\\b|${anyOf('i we you they it the our a an are were can will must should may do have had use run')}\\b)` +
    `|\\b(?:${asking}|(?:thru|through|in|on|to|with) (?:which|what) \\w+)$`,
);

const wantsQuantity = /\b(?:how (?:many|much|long)|total|left|percent(?:age)?|average|what(?:'s| is) that in)\b/i;
const givesFigure = pattern(
  `^${anyOf('one each every there_(?:is|are|were) \\d\\S*')} |\\b${anyOf('got had bought sold sent spent paid ran \\w+[^e]ed we_have we_own')} (?:\\w+ )?\\$?\\d`,
);
/** An event, a passer-by, or what the user is busy with. */
const ofTheMoment = pattern(
  `^${anyOf('an? some(?:one|body)? one_of another')} |^(?:my|this|that) ${anyOf('change pr branch patch commit diff one file ticket task')}\\b` +
    `|^(?!we\\b)(?:\\S+ ){1,6}(?:is|are|keeps?) (?:still |just )?(?!running|using|listening|missing)[a-z]{2,}ing\\b`,
);
const ofThePresentTask = /\b(?:one[ -]off|this once|this time|tomorrow|tonight|this (?:morning|afternoon|evening))\b/i;
const ofOneself = pattern(
  `^i(?:'\\w+)? (?!(?:\\w+ly |also |always |only )?${anyOf(`use run work develop deploy own maintain keep store test build host
  manage prefer am_(?:the|an?|on) the an? on using \\w+ed`)} |.*\\b(?:is|are|we|our)\\b)|^i ${anyOf('mentioned inherited asked wondered')} `,
);
/** What ties a sentence to this project: its owners, a definite thing, a name, a figure or code. */
const anchor = /^[Tt]he |\b(?:[Ww]e|[Oo]ur|us)\b|(?<=. )\p{Lu}.|^\p{Lu}\S* (?:\w+s|has|is) |[\d`/#_]|[^\0-\x7f]/u;
const label = /^[^:`\d]{1,50}(?::| [-–—]) /;
const fewestListed = 3;

/** Whether a sentence that reads as a statement is none, given the sentences of its message. */
export function onlyAsks(sentence: string, message: readonly string[]): boolean {
  const text = core(sentence);
  if (isTerseRequest(text) || (ofOneself.test(text) && !mayRevise(text) && toolsIn(text) === 0)) return true;
  const requests = message.filter((other) => other !== sentence && isRequest(other));
  if (requests.length === 0 || mayRevise(text)) return false;
  const isGiven = /\d/.test(text) && givesFigure.test(text) && requests.some((each) => wantsQuantity.test(each));
  if (isGiven || ofThePresentTask.test(text)) return true;
  return toolsIn(text) === 0 && (ofTheMoment.test(text) || !anchor.test(text));
}

/** "Python 3.12 on Flask." has no verb, and is a fact where it follows one. */
export function addsToFact(sentence: string, message: readonly string[]): boolean {
  return !message.some(isRequest) && sentence.split(' ').length <= toolsIn(sentence) * 4;
}

/** A list of three or more whole statements becomes that many facts, so that each is found and replaced by itself. */
export function statementsIn(sentence: string): string[] {
  const parts = core(sentence)
    .replace(label, '')
    .split(/[,;] (?:and )?/);
  const isWhole = (part: string) =>
    claimsOf(part).some(({ subject, value, denied }) => subject.length > 0 && value.length + denied.length > 0) &&
    part.split(' ').length > 2 &&
    !/^(?:but|so|which|where|who|because|except|unless|not|then|if|when|while|it|its|they|that)\b/i.test(part);
  const lists = parts.length >= fewestListed && !isRequest(sentence) && parts.every(isWhole);
  return lists ? parts : [sentence];
}

export const toolsIn = (text: string) =>
  (text.toLowerCase().match(/[\w+#.-]*[\w+#]/g) ?? []).filter((word) => toolNamed(word)).length;

const isRequest = (sentence: string) => asksForSomething(sentence) || isTerseRequest(core(sentence));

function isTerseRequest(text: string): boolean {
  const namesThing = wantedThing.test(text) && !hasCopula.test(text);
  return namesThing || wantedForm.test(text) || unmarkedQuestion.test(text) || specifiesCode(text);
}
