// Runs rules over a document.
import { type Check, inScope } from './check.ts';
import { badExamples, discusses } from './document/bad-examples.ts';
import type { CodeBlock, Document } from './document/document.ts';
import { kindNamed } from './families/families.ts';
import type { Breach, InForce, Kind } from './kind.ts';

/** A directive, as far as the gate knows it. */
export interface Rule {
  id: string;
  text: string;
  strength: 'rule' | 'scar';
  checks: readonly Check[];
  /** Pieces of code that the user said it was wrong to flag. */
  pardoned?: readonly string[];
}

export interface Finding extends Breach {
  rule: Rule;
}

export interface BoundCheck {
  check: Check;
  kind: Kind;
  parameters: unknown;
}

/** A growing answer is checked after each word, so each check is read once. */
const bindings = new WeakMap<Check, BoundCheck[]>();

/** A check that this version cannot read is left out. */
export function bind(checks: readonly Check[]): BoundCheck[] {
  return checks.flatMap((check) => {
    const known = bindings.get(check);
    if (known) return known;
    const kind = kindNamed(check.kind);
    const parsed = kind?.schema.safeParse(check.parameters);
    const bound = kind && parsed?.success ? [{ check, kind, parameters: parsed.data }] : [];
    bindings.set(check, bound);
    return bound;
  });
}

export const keywordsOf = (rule: Pick<Rule, 'checks'>): string[] =>
  bind(rule.checks).flatMap(({ kind, parameters }) => kind.keywords(parameters));

/** In the order of the text. `only` runs one of the rules; `onRule` hears of a rule before each of its checks runs. */
export function findBreaches(
  rules: readonly Rule[],
  document: Document,
  { only, onRule }: { only?: Rule; onRule?: (rule: Rule) => void } = {},
): Finding[] {
  const target = document.kind === 'answer' ? 'answers' : 'files';
  const running = rules
    .filter((rule) => rule.strength === 'scar' || !document.question || !discusses(document.question, keywordsOf(rule)))
    .flatMap((rule) => bind(rule.checks).map((bound) => ({ ...bound, rule })))
    .filter(({ check }) => check.target === 'both' || check.target === target)
    .filter(({ rule, kind, parameters }) => rule.strength === 'scar' || !kind.givesWay?.(parameters, document.question))
    .map((each) => ({ ...each, blocks: blocksFor(each, document) }))
    .filter(({ check, blocks }) => !check.scope.within || blocks.length > 0);
  const excused = badExamples(document);
  const inForce: InForce = (wanted, block) =>
    running
      .filter(({ kind, blocks }) => kind === wanted && blocks.includes(block))
      .map(({ parameters }) => wanted.schema.parse(parameters));
  return running
    .filter(({ rule }) => !only || rule === only)
    .flatMap(({ rule, kind, parameters, blocks }) => {
      onRule?.(rule);
      const siblings = running
        .filter(
          (other) =>
            other.kind === kind && (blocks.length === 0 || other.blocks.some((block) => blocks.includes(block))),
        )
        .map((other) => other.parameters);
      return kind.find(parameters, { ...document, blocks }, siblings, inForce).map((breach) => ({ ...breach, rule }));
    })
    .flatMap((finding) => asWritten(finding, document))
    .filter(({ start }) => !excused.some((span) => span.start <= start && start < span.end))
    .filter((finding) => !finding.rule.pardoned?.includes(lineOf(document.text, finding)))
    .sort((a, b) => a.start - b.start);
}

/** The ending that is made up for cut code breaks no rule and cannot be edited, and what belongs in it is not missing. */
function asWritten(finding: Finding, { blocks }: Document): Finding[] {
  const last = blocks.at(-1);
  if (!last || finding.start < last.start) return [finding];
  if (!last.closed) return [{ ...finding, end: Math.min(finding.end, last.end) }];
  if (!last.cut || !last.root || last.spanOf(last.root).end <= last.end) return [finding];
  const edits = finding.repair?.() ?? [];
  const isToCome = edits.length > 0 && edits.every(({ start }) => start >= last.end);
  if (isToCome || finding.start >= last.end || (finding.steer?.at ?? 0) > last.end) return [];
  const repair = edits.some(({ end }) => end > last.end) ? undefined : finding.repair;
  const fill = finding.fill && finding.fill.at <= last.end ? finding.fill : undefined;
  return [{ ...finding, end: Math.min(finding.end, last.end), repair, fill }];
}

function blocksFor({ check, kind, parameters }: BoundCheck, { blocks, loose }: Document): CodeBlock[] {
  const all = loose && kind.judgesFragments?.(parameters) ? [...blocks, ...loose()] : blocks;
  return all.filter((block) => inScope(check.scope, block));
}

/** The first line that a breach touches, trimmed. */
export function lineOf(text: string, { start }: { start: number }): string {
  const end = text.indexOf('\n', start);
  return text.slice(text.lastIndexOf('\n', start - 1) + 1, end < 0 ? undefined : end).trim();
}
