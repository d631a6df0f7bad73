// Reads a chat message as a whole, for which of its statements are meant to last. Much that is typed in a chat has the
// grammar of a statement, but only asks for something or sets the scene for a question.
import { specifiesCode } from './code-request.ts';
import { claimsOf } from './supersession/claims.ts';
import { toolNamed } from './supersession/roles.ts';
import { asksForSomething, core } from './utterance.ts';

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
const pattern = (source: string) => new RegExp(source, 'i');

const deliverable = anyOf(`steps commands? sentences? lines? words? one-?liner examples? snippet regexp? query summary titles?
  names? message description tips? ideas? list outline checklist definition explanation comparison pros_and_cons reasons?
  bullets? bullet_points paragraph blurb reminder difference way`);
const wantedThing = pattern(
  `^(?!${anyOf('the our my this that its their all every')} )(?:[\\w-]+ ){0,2}${deliverable} ${anyOf('to for of on about that between why')} `,
);
const hasCopula = /^[^:,]*\b(?:is|are|was|were|must|should|lives?|go(?:es)?)\b/i;
const wantedForm = pattern(
  `(?:\\bin |, )${anyOf('one a_single a two three under_\\d+ \\d+')} ${anyOf('lines? sentences? words?')}(?:[:,]|\\W*$)` +
    `|, ${anyOf('just_the_\\w+ short_version briefly keep_it_short nothing_else code_only')}\\W*$`,
);
const reportedQuestion = pattern(
  `\\b${anyOf('asks asked(?:_me)? is_asking wants?_to_know needs?_to_know wonders? wondering')} ${anyOf('what which who where when why how whether if')}\\b`,
);

const wantsQuantity = /\b(?:how (?:many|much|long)|total|percent(?:age)?|average|what(?:'s| is) that in)\b/i;
const givesFigure = pattern(
  `^(?:${anyOf('an? one each every there_(?:is|are|were) \\d\\S*')} |(?:we|i|they) ${anyOf('got had have bought sold sent spent paid ran \\w+ed')} (?:\\w+ )?\\$?\\d)`,
);
const ofTheMoment = pattern(
  `^(?:my|this|that) ${anyOf('change pr branch patch commit diff one file ticket task')}\\b|^i(?:'m| am|'ve| have)\\b` +
    `|^(?!we\\b)(?:\\S+ ){1,4}(?:is|are|keeps?) (?:still |just )?(?!running|using|listening|missing)[a-z]{2,}ing\\b`,
);
const label = /^[^:`\d]{1,40}: /;
const fewestListed = 3;

/** Whether a sentence that reads as a statement is none, given the sentences of its message. */
export function onlyAsks(sentence: string, message: readonly string[]): boolean {
  if (isTerseRequest(sentence)) return true;
  const requests = message.filter((other) => other !== sentence && (asksForSomething(other) || isTerseRequest(other)));
  if (requests.length === 0) return false;
  const text = core(sentence);
  const isGiven = /\d/.test(text) && givesFigure.test(text) && requests.some((each) => wantsQuantity.test(each));
  return isGiven || ofTheMoment.test(text);
}

/** "Python 3.12 on Flask." has no verb, and is a fact where it follows one. */
export function addsToFact(sentence: string, message: readonly string[]): boolean {
  const words = sentence.toLowerCase().match(/[\w+#.-]*[\w+#]/g) ?? [];
  const tools = words.filter((word) => toolNamed(word)).length;
  const asks = message.some((other) => asksForSomething(other) || isTerseRequest(other));
  return !asks && tools > 0 && words.length <= tools * 4;
}

/** A list of three or more whole statements becomes that many facts, so that each is found and replaced by itself. */
export function statementsIn(sentence: string): string[] {
  const parts = core(sentence)
    .replace(label, '')
    .split(/[,;] (?:and )?/);
  const isWhole = (part: string) =>
    claimsOf(part).some(({ subject, value, pointsBack }) => subject.length > 0 && value.length > 0 && !pointsBack) &&
    part.split(' ').length > 2 &&
    !/^(?:but|so|which|because|except|unless|not|then|if|when|while)\b/i.test(part);
  return parts.length >= fewestListed && parts.every(isWhole) ? parts : [sentence];
}

function isTerseRequest(sentence: string): boolean {
  const text = core(sentence);
  const namesThing = wantedThing.test(text) && !hasCopula.test(text);
  return namesThing || wantedForm.test(text) || reportedQuestion.test(text) || specifiesCode(text);
}
