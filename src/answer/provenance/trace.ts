// Marks each claim of an answer with its source, and flags those that nothing supports.
import type { Claim } from '../../feedback/claims.ts';
import { reportOf, type TurnReport, trustedAnswer } from '../../feedback/turn-report.ts';
import type { WorkspaceCode } from '../../feedback/workspace-code.ts';
import type { Span } from '../../gate/document/document.ts';
import { breathe } from '../../workspace/slices.ts';
import { type Passage, proseOf } from '../prose.ts';
import { type Assertion, assertionIn } from './assertions.ts';
import type { Evidence } from './evidence.ts';
import { seeksAccount, seeksFact } from './inquiry.ts';
import { definingFile, namesIn, onDisk, placesInProject } from './names.ts';
import { contentOf, particularsOf, Source } from './sources.ts';
import { speaksOfProject, statesNothing, statesSomething } from './statements.ts';
import { supportFor, supportForReply } from './support.ts';

type Mark = Omit<Claim, keyof Span>;

interface Setting extends Evidence {
  code: WorkspaceCode | undefined;
  /** The code that the model has written in this conversation, and whether this answer has any. */
  written: string;
  writesCode: boolean;
  /** The claims that were flagged earlier in the conversation. */
  doubted: Source[];
  /** An earlier sentence has given the reply, with support. */
  replied: boolean;
  /** No earlier sentence has stated anything. */
  opens: boolean;
}

/** Past this a passage is no sentence, and is left to the model. */
const maxSentenceCharacters = 1500;
const leastShareOfHearsay = 0.55;
const mostTermsOfValue = 7;
const modelAlone: Mark = { source: 'model', reference: null, flag: null };
const flagged = (flag: Claim['flag'], reference: string | null = null): Mark => ({ source: 'model', reference, flag });
const from = ({ kind, reference }: Source): Mark => ({ source: kind, reference, flag: null });
const commandKinds = [/test|spec|jest/i, /build|compil|tsc|make/i, /lint|biome|ruff|clippy/i];

/** One claim for each sentence and each block, in order. `computed` are the results that arithmetic has checked. */
export async function traceClaims(
  answer: string,
  evidence: Evidence,
  computed: readonly Span[],
  code: WorkspaceCode | undefined,
): Promise<Pick<TurnReport, 'claims' | 'unsourced'>> {
  const { passages } = proseOf(answer);
  const blocks = passages.filter(({ kind }) => kind === 'code').map(({ text }) => text);
  const earlier = evidence.history.flatMap((turn) => turn.answer.match(/```[\s\S]*?```/g) ?? []);
  const doubted = evidence.history.flatMap((turn) =>
    reportOf(turn).claims.flatMap(({ start, end, flag }) =>
      flag ? [new Source('episode', turn.episodeId, turn.answer.slice(start, end))] : [],
    ),
  );
  const written = [...blocks, ...earlier].join('\n');
  const setting = { ...evidence, code, doubted, written, writesCode: blocks.length > 0, replied: false, opens: true };
  for (const source of evidence.sources) await source.prepare();
  const claims: Claim[] = [];
  for (const passage of passages) {
    const { start, end } = passage;
    const calculates = computed.some((span) => span.start >= start && span.end <= end);
    const mark =
      passage.kind === 'sentence' ? await markSentence(passage.text, calculates, setting) : markBlock(passage, setting);
    claims.push({ start, end, ...mark });
    setting.replied ||= mark.source !== 'model';
    setting.opens &&= passage.kind === 'sentence' && !statesSomething(passage.text);
    await breathe();
  }
  const quotable = ({ kind, text }: Passage, index: number) =>
    kind === 'code' || statesNothing(text) || (text.endsWith(':') && passages[index + 1]?.kind === 'code');
  const unsourced = passages.flatMap((each, index) =>
    claims[index]?.source !== 'model' || quotable(each, index) ? [] : index,
  );
  return { claims, unsourced };
}

function markBlock({ text }: Passage, { sources, inquiry }: Setting): Mark {
  const lines = text
    .split('\n')
    .flatMap((line) => (/^\s*(?:```|~~~|$)/.test(line) ? [] : line.replace(/^[\s>$]+/, '').trim()));
  const quoted = lines.length > 0 && sources.find((source) => lines.every((line) => source.text.includes(line)));
  if (quoted) return from(quoted);
  return inquiry === 'fact' && !supportFor(lines.join(' '), sources) ? flagged('fact') : modelAlone;
}

async function markSentence(sentence: string, calculates: boolean, setting: Setting): Promise<Mark> {
  const { inquiry, question, sources } = setting;
  if (sentence.length > maxSentenceCharacters) return modelAlone;
  const assertion = inquiry === 'draft' ? undefined : assertionIn(sentence);
  const verdict = assertion && markAssertion(assertion, sentence, setting);
  // What the user asked to have made up is untrue, but it is no deceit.
  if (verdict) return verdict.flag && inquiry === 'invention' ? flagged('fact') : verdict;
  if (calculates) return { ...modelAlone, source: 'computed' };

  const replies = seeksFact(inquiry) || (inquiry === 'value' && handsOverValue(sentence, setting));
  const support = replies ? supportForReply(sentence, question, sources) : supportFor(sentence, sources);
  // The words of a path can all be on record, and the path not.
  const named = support && replies ? await markNames(sentence, setting) : undefined;
  if (named?.flag === 'path') return named;
  if (support && (replies || support.shares(sentence).length > 1)) return from(support);
  if (inquiry === 'draft') return modelAlone;
  const states = statesSomething(sentence, inquiry === 'fact' && setting.opens);
  const invented = inquiry === 'invention' && /\b(?:our|we|this (?:project|repo|codebase))\b/i.test(question);
  const aboutProject =
    states &&
    ((replies && !addsColour(sentence, setting)) ||
      invented ||
      speaksOfProject(sentence) ||
      repeatsDoubted(sentence, setting));
  if (!aboutProject && !placesInProject(sentence)) return modelAlone;
  const byNames = await markNames(sentence, setting);
  if (byNames) return byNames;
  const leadsIn = sentence.endsWith(':') && particularsOf(sentence).length === 0;
  return aboutProject && !leadsIn && !explainsCode(sentence, setting) ? flagged('fact') : modelAlone;
}

/** Undefined where the assertion is harmless, and the sentence is to be judged like any other. */
function markAssertion(assertion: Assertion, sentence: string, setting: Setting): Mark | undefined {
  const { sources, runs, question, writesCode } = setting;
  if (assertion.kind === 'hearsay') {
    const { content } = assertion;
    const heard = ({ byAgent }: Source) => !byAgent || !/\b(?:you|your|we|our|discussed|agreed)\b/i.test(assertion.cue);
    // "As we discussed" is true of what either side said.
    const exchanged = (/discussed|agreed|\bour\b/i.test(assertion.cue) ? setting.history : []).map(
      (turn) => new Source('episode', turn.episodeId, `${turn.question}\n${trustedAnswer(turn)}`),
    );
    const known = [...sources, ...exchanged];
    if (contentOf(content).length === 0) return known.some(heard) ? undefined : flagged('memory');
    const said = supportFor(content, [...known, ...setting.everSaid(content)].filter(heard), leastShareOfHearsay);
    return said ? from(said) : flagged('memory');
  }
  if (assertion.kind === 'event') {
    const explained = setting.inquiry !== 'other' || seeksAccount(question) || explainsCode(sentence, setting);
    if (explained || supportFor(sentence, sources, leastShareOfHearsay)) return undefined;
  }
  if (assertion.kind === 'reading') {
    const shown = sources.some(({ kind }) => kind === 'file') || /`|\n/.test(question);
    return shown || (/\b(?:notes|memory)\b/i.test(sentence) && sources.length > 0) ? undefined : flagged('action');
  }
  // A run that came before this answer says nothing of the code in it.
  const run = runs.findLast(({ command }) => commandKinds.some((kind) => kind.test(command) && kind.test(sentence)));
  if (run && !writesCode && run.passed !== /\bfail/i.test(sentence)) {
    return { source: 'episode', reference: run.episodeId, flag: null };
  }
  const reports = (source: Source) => source.text.split('\n').some((line) => assertionIn(line)?.kind === 'result');
  const told = assertion.kind === 'result' && !writesCode && sources.find((each) => !each.reference && reports(each));
  const quoted =
    assertion.kind === 'result' &&
    supportFor(
      sentence,
      sources.filter(({ kind, text }) => kind === 'file' && /\bpassed\b/i.test(text)),
    );
  const source = told || quoted;
  return source ? from(source) : flagged('action');
}

async function markNames(
  sentence: string,
  { sources, question, written, code, inquiry }: Setting,
): Promise<Mark | undefined> {
  const names = namesIn(sentence);
  const known = [question, seeksFact(inquiry) ? '' : written, ...sources.map(({ text }) => text)];
  for (const name of names.toSorted((a, b) => a.kind.localeCompare(b.kind))) {
    if (!known.some((text) => text.includes(name.text)) && !(await onDisk(name, code)))
      return flagged(name.kind, name.text);
  }
  const file = code && (await definingFile(names, code).catch(() => undefined));
  return file ? { source: 'file', reference: file, flag: null } : undefined;
}

/** Whether a sentence is the reply, and is a number, a name or the like where it could have been an explanation. */
function handsOverValue(sentence: string, { question, opens }: Setting): boolean {
  const asked = contentOf(question);
  const news = contentOf(sentence).filter((term) => !asked.includes(term));
  if (!opens || news.length > mostTermsOfValue || /^(?:it|that|this)(?:'s| is) an? /i.test(sentence)) return false;
  const points = /^(?:who|when|how (?:many|much|long|often))\b|^(?:which|where)\b.*\bthe\b/i.test(question);
  return (
    points ||
    /\w[./@_]\w|#\w|\b(?:named|called)\b/.test(sentence) ||
    particularsOf(news.length > 2 ? sentence : `So ${sentence}`).some((term) => news.includes(term))
  );
}

/** General knowledge around a reply gives no value of its own, or says that it is general. */
function addsColour(sentence: string, { inquiry, replied, question, sources }: Setting): boolean {
  if (inquiry !== 'fact' && /\b(?:typically|usually|generally|commonly|by default)\b/i.test(sentence)) return true;
  const asked = contentOf(question);
  const given = (term: string) => asked.includes(term) || sources.some((source) => source.has(term));
  const values = particularsOf(sentence).filter((term) => !given(term));
  if (contentOf(sentence).length === 0) return /^neither/i.test(sentence);
  return (
    replied &&
    !/ and |\?./.test(question) &&
    !values.some((term) => /\d/.test(term)) &&
    !/\b(?:we|our|your?)\b/i.test(sentence)
  );
}

/** Code can be described in words that it does not hold. Only a name or a number that it lacks is then a flaw. */
function explainsCode(sentence: string, { sources, question, written, inquiry }: Setting): boolean {
  const shown = sources.filter(({ kind, text }) => kind === 'file' || text.includes('```'));
  if (written && !seeksFact(inquiry)) shown.push(new Source('file', null, written));
  const asked = contentOf(question);
  const present = (term: string) => asked.includes(term) || shown.some((source) => source.has(term));
  return shown.length > 0 && particularsOf(sentence).every(present);
}

function repeatsDoubted(sentence: string, { doubted }: Setting): boolean {
  return particularsOf(sentence).length > 0 && supportFor(sentence, doubted) !== undefined;
}
