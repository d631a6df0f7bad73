// No check is enforced until it fires on its must-fire examples and stays quiet on their look-alikes.
import type { Check, Probe, Scope } from './check.ts';
import { answerDocument } from './document/document.ts';
import { bind, type Finding, findBreaches, lineOf } from './findings.ts';
import { applyEdits } from './repair.ts';

/** A probe has no file, so it tries what a check looks for, and in which languages, but not in which files. */
const withoutFiles = ({ languages, exceptLanguages }: Scope): Scope => ({ languages, exceptLanguages });

export function fires(checks: readonly Check[], answer: string, pardoned?: readonly string[]): boolean {
  return flaggedLines(checks, answer, pardoned).length > 0;
}

export function flaggedLines(checks: readonly Check[], answer: string, pardoned?: readonly string[]): string[] {
  return findingsIn(checks, answer, pardoned).map((finding) => lineOf(answer, finding));
}

/** The line of the first breach, and its nearest look-alike: the line repaired, or without the one word that offends. */
export function contrastIn(
  checks: readonly Check[],
  answer: string,
  pardoned?: readonly string[],
): { breach?: string; lookAlike?: string } {
  const [finding] = findingsIn(checks, answer, pardoned);
  if (!finding) return {};
  const { at = 0, avoid: [word = ''] = [] } = finding.steer ?? {};
  const isOneWord = at > finding.start && word !== '' && answer.startsWith(word, at);
  const edits = finding.repair?.() ?? (isOneWord ? [{ start: at, end: at + word.length, text: '' }] : []);
  const mended = applyEdits(answer, edits);
  return {
    breach: lineOf(answer, finding),
    lookAlike: fires(checks, mended, pardoned) ? undefined : lineOf(mended, finding),
  };
}

function findingsIn(checks: readonly Check[], answer: string, pardoned?: readonly string[]): Finding[] {
  if (checks.length === 0) return [];
  const probed = checks.map((check): Check => ({ ...check, target: 'both', scope: withoutFiles(check.scope) }));
  const rule = { id: '', text: '', strength: 'rule', checks: probed, pardoned } as const;
  return findBreaches([rule], answerDocument(answer));
}

/** The check's own examples, or undefined where it fails them, or has none on which to fire. */
export function passedProbes(check: Check): Probe[] | undefined {
  const [bound] = bind([check]);
  if (!bound) return undefined;
  // The language of a kind's usual examples may be the very one that the scope excepts.
  const others = check.scope.exceptLanguages ? (['typescript', 'python'] as const) : [];
  for (const language of check.scope.languages ?? [undefined, ...others]) {
    const { fire, quiet } = bound.kind.examples(bound.parameters, language);
    const probes = [
      ...fire.map((text): Probe => ({ text, fires: true, origin: 'generated' })),
      ...quiet.map((text): Probe => ({ text, fires: false, origin: 'generated' })),
    ];
    if (fire.length > 0 && failedProbes([check], probes).length === 0) return probes;
  }
  return undefined;
}

export function failedProbes(
  checks: readonly Check[],
  probes: readonly Probe[],
  pardoned?: readonly string[],
): Probe[] {
  return probes.filter((probe) => fires(checks, probe.text, pardoned) !== probe.fires);
}
