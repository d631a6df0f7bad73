// Runs the readers of the user's and the model's words, in small steps. Their code and patterns are compiled when first
// used, and all of them in one call would hold a long-lived host's thread.
import { checkArithmetic } from '../answer/arithmetic/answer.ts';
import { askedArithmetic } from '../answer/arithmetic/question.ts';
import { assertionIn, assertionReaders } from '../answer/provenance/assertions.ts';
import { inquiryOf } from '../answer/provenance/inquiry.ts';
import { Source } from '../answer/provenance/sources.ts';
import { speaksOfProject, statesSomething } from '../answer/provenance/statements.ts';
import { supportForReply } from '../answer/provenance/support.ts';
import { oddsIn } from '../feedback/intent/intent.ts';
import { ownSentences } from '../feedback/sentences.ts';
import { claimsOf } from '../feedback/supersession/claims.ts';
import { retractionIn, retractionPatterns } from '../feedback/supersession/retraction.ts';
import { revise, rivalsIn } from '../feedback/supersession/revision.ts';
import {
  addressesPartner,
  classifyChat,
  classifyTaught,
  core,
  describesPractice,
  mayRevise,
  onlyObjects,
} from '../feedback/utterance.ts';
import { readCorrection } from '../gate/compile/correction.ts';
import { verdictPatterns } from '../gate/compile/verdicts.ts';
import { answerDocument } from '../gate/document/document.ts';
import { families } from '../gate/families/families.ts';
import { banChecks } from '../gate/families/prose/phrasing/bans.ts';
import { formChecks } from '../gate/families/prose/phrasing/forms.ts';
import { statementsOf } from '../gate/families/prose/phrasing/statement.ts';
import { wordChecks } from '../gate/families/prose/phrasing/words.ts';
import { constructs } from '../gate/families/usage/construct-kind.ts';
import { mapPaced } from '../memory/pacing.ts';
import { periodOf } from '../memory/period.ts';
import { redact } from '../memory/secrets/redact.ts';

type Step = () => unknown;

const messages = ['The server listened on port 80 yesterday.', 'Never do that'];
/** Each takes the place of the one before, or stands beside it. */
const facts = [
  'Our queue runs on Redis, and its timeout is 30 seconds.',
  'The timeout of our queue is now 1 minute.',
  'We moved the reports from MySQL to Postgres last week, because they were slow.',
  'Ana owns the reports, not Ben.',
  "The tests of the API live in `test/api` and don't need a network.",
];
const question = 'Which port does our queue use, and who owns it?';
const answer = 'I checked, and it uses port 80 + 1 = 81.';
/** V8 compiles a pattern to bytecode at its first use, and to machine code at its second. */
const uses = [1, 2];

function* ofCorrections(): Generator<Step> {
  // These are tried on text that has a character beyond Latin-1, for which V8 compiles them apart.
  for (const { spoken } of constructs) yield () => uses.map(() => spoken.test('⟨'));
  for (const each of [...retractionPatterns, ...verdictPatterns]) yield () => uses.map(() => each.test('a'));
  for (const text of messages) {
    const readers = [core, onlyObjects, addressesPartner, describesPractice, retractionIn, mayRevise, rivalsIn];
    for (const read of [...readers, classifyTaught, classifyChat, readCorrection, redact]) yield () => read(text);
    yield () => periodOf(text, Date.now());
    // The family of prose would be too long a step.
    for (const read of [banChecks, wordChecks, formChecks]) yield () => statementsOf(text).map((each) => read(each));
    for (const family of families) yield () => family.compile(readCorrection(text));
  }
}

function* ofFacts(): Generator<Step> {
  for (const text of facts) yield () => claimsOf(text);
  for (const text of facts) {
    for (const older of facts) {
      yield () => revise(text, text, { facts: [{ text: older }], correcting: text < older });
    }
  }
}

function* ofTurns(): Generator<Step> {
  yield () => answerDocument(`${answer}\n\n\`\`\`sh\nls\n\`\`\``);
  for (const read of assertionReaders) yield () => uses.map(() => read(answer));
  for (const _ of uses) {
    for (const read of [ownSentences, oddsIn, inquiryOf, askedArithmetic]) yield () => read(question);
    for (const read of [assertionIn, statesSomething, speaksOfProject]) yield () => read(answer);
    yield () => checkArithmetic(answer, question, question);
    for (const text of facts) yield () => supportForReply(answer, question, [new Source('memory', null, text)]);
  }
}

export async function warmUp(): Promise<void> {
  for (const steps of [ofCorrections, ofFacts, ofTurns]) await mapPaced(steps(), (step) => step());
}
