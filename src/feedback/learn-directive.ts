// Stores an instruction as a directive, in place of those that it repeats or contradicts.
import { type Compiled, compile, proven } from '../gate/compile/compile.ts';
import { type Correction, readCorrection } from '../gate/compile/correction.ts';
import { describeChecks } from '../gate/describe.ts';
import { surviving } from '../gate/displace.ts';
import { failedProbes, fires } from '../gate/probes.ts';
import { type Memory, newId } from '../memory/records.ts';
import type { Store } from '../memory/store.ts';
import { termsOf } from '../memory/terms.ts';
import { activeDirectives, type Directive, type DirectiveDetail, detailOf } from './directives.ts';
import { didDamage, proposesScar } from './strength.ts';
import { type Teaching, weightOf } from './teaching.ts';
import { core } from './utterance.ts';
import { withdrawnBy } from './withdrawal.ts';

const negation = /\b(?:no|not|never|don'?t|stop|avoid|without|quit)\b/i;
const framing = new Set(termsOf('always never stop avoid quit dont don use using ever again without'));
const uncompiled: Compiled = { checks: [], probes: [] };

/** The words with the answer that they correct and the part of it that was selected. */
export function correctionOf(
  words: string,
  { corrected, selection }: Pick<Teaching, 'corrected' | 'selection'>,
): Correction {
  const start = selection ? (corrected?.answer.indexOf(selection) ?? -1) : -1;
  const span = selection && start >= 0 ? { start, end: start + selection.length } : undefined;
  return readCorrection(core(words) || words, corrected?.answer || undefined, span);
}

export function learnDirective(store: Store, words: string, teaching: Teaching): Memory {
  const correction = correctionOf(words, teaching);
  const active = activeDirectives(store);
  const compiled = teaching.compiled ?? compile(correction);
  const text = wording(correction, compiled, teaching);
  const repeated = active.filter((directive) => repeats(directive, text, compiled));
  const obstacle = repeated.some(({ strength }) => strength !== 'advice')
    ? null
    : obstacleTo(compiled, correction, active, teaching);
  const { checks, probes } = obstacle ? uncompiled : compiled;

  const sameSubject = (directive: Directive) =>
    directive.strength === 'advice' && subjectOf(directive.text) === subjectOf(text);
  const id = newId('m');
  store.lessons.supersede(teaching.lessonId, [...repeated, ...active.filter(sameSubject)], id);
  const withdrawn = withdrawnBy(words, active);
  for (const directive of active.filter((each) => !repeated.includes(each))) {
    if (directive === withdrawn) store.lessons.supersede(teaching.lessonId, [directive], id);
    else giveWay(store, directive, { id, checks, probes }, teaching);
  }

  const earlier = teaching.rewords ? [teaching.rewords, ...repeated] : repeated;
  const answer = correction.answer?.text;
  const caught =
    answer !== undefined && fires(checks, answer) ? [{ text: answer, fires: true, origin: 'answer' } as const] : [];
  const detail = detailOf({
    ...inherited(earlier, { checks, probes: [...probes, ...caught] }, teaching),
    notice: obstacle,
  });
  detail.scarProposed = proposesScar(detail, teaching.origin === 'corrected' && didDamage(words));
  return store.memories.add({
    id,
    type: 'procedural',
    text,
    detail,
    // A rule that was given on its own does not end with a fact that implies it too.
    derivedFrom: repeated.length > 0 ? [] : teaching.derivedFrom,
    ...weightOf(teaching),
  });
}

/** "Don't do that" means nothing without the selection that it pointed at. */
function wording(correction: Correction, { checks }: Compiled, { selection }: Teaching): string {
  if (!selection || compile(readCorrection(correction.text)).checks.length > 0) return correction.text;
  return checks.length > 0
    ? describeChecks(checks).join('. ')
    : `${correction.text} (about: ${selection.slice(0, 200)})`;
}

/** Why checks that pass their own probes are still not to be enforced. */
function obstacleTo(
  { checks }: Compiled,
  { answer }: Correction,
  active: Directive[],
  teaching: Teaching,
): string | null {
  if (checks.length === 0) return null;
  if (answer && !fires(checks, answer.text)) {
    return 'Its check did not catch the answer that you corrected, so it may have been misread. Edit and save it to enforce it.';
  }
  const scar = active.find((each) => each.strength === 'scar' && contradicts({ checks }, each));
  return scar && teaching.overheard
    ? `It contradicts the scar "${scar.text}". A message cannot change a scar; edit the scar instead.`
    : null;
}

/** Two rules are one where each passes the other's examples; two pieces of advice, where they agree on one subject. */
function repeats(directive: Directive, text: string, { checks, probes }: Compiled): boolean {
  if (directive.checks.length === 0 || checks.length === 0) {
    return (
      subjectOf(directive.text) === subjectOf(text) &&
      negation.test(directive.text) === negation.test(text) &&
      directive.checks.length === 0
    );
  }
  if (surviving(directive.checks, checks).length === directive.checks.length) return false;
  const generated = directive.probes.filter(({ origin }) => origin === 'generated');
  return failedProbes(checks, generated).length === 0 && failedProbes(directive.checks, probes).length === 0;
}

/** An older rule loses the checks that the new one contradicts, and lives on with any others. */
function giveWay(store: Store, older: Directive, newer: Compiled & { id: string }, teaching: Teaching): void {
  if (!contradicts(newer, older)) return;
  store.lessons.supersede(teaching.lessonId, [older], newer.id);
  const rest = proven(surviving(older.checks, newer.checks));
  if (rest.checks.length === 0) return;
  store.memories.add({
    ...weightOf(teaching),
    type: 'procedural',
    origin: older.origin,
    text: describeChecks(rest.checks).join('. '),
    detail: detailOf({ ...older, ...rest, formerIds: [...older.formerIds, older.id] }),
  });
}

function contradicts({ checks }: Pick<Compiled, 'checks'>, older: Directive): boolean {
  const left = surviving(older.checks, checks);
  return older.checks.some((check) => !left.includes(check));
}

/** A directive that is said again, or reworded, keeps its history and those of its probes that still hold. */
function inherited(earlier: Directive[], { checks, probes }: Compiled, teaching: Teaching): Partial<DirectiveDetail> {
  const sum = (key: 'count' | 'failures' | 'firings') =>
    earlier.reduce((total, directive) => total + directive[key], 0);
  const pardoned = earlier.flatMap((directive) => directive.pardoned);
  const taught = earlier.flatMap((directive) => directive.probes).filter(({ origin }) => origin !== 'generated');
  const failing = failedProbes(checks, taught, pardoned);
  const lived = earlier.some(({ strength }) => strength === 'scar');
  return {
    strength: checks.length === 0 ? 'advice' : lived ? 'scar' : 'rule',
    checks,
    probes: checks.length === 0 ? [] : [...probes, ...taught.filter((probe) => !failing.includes(probe))],
    pardoned,
    count: sum('count') + (teaching.rewords ? 0 : 1),
    failures: sum('failures') + (teaching.rewords || teaching.origin === 'imported' ? 0 : 1),
    firings: sum('firings'),
    grounds: earlier.find(({ grounds }) => grounds)?.grounds,
    formerIds: earlier.flatMap(({ id, formerIds }) => [...formerIds, id]),
  };
}

function subjectOf(text: string): string {
  return [...new Set(termsOf(text).filter((term) => !framing.has(term)))].sort().join(' ') || text;
}
