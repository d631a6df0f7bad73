// Runs rules over a document.
import { type Check, inScope } from './check.ts';
import { badExamples, discusses } from './document/bad-examples.ts';
import type { CodeBlock, Document } from './document/document.ts';
import { kindNamed } from './families/families.ts';
import type { Breach, Kind } from './kind.ts';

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
    .map((each) => ({ ...each, blocks: blocksFor(each, document) }))
    .filter(({ check, blocks }) => !check.scope.within || blocks.length > 0);
  const excused = badExamples(document);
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
      return kind.find(parameters, { ...document, blocks }, siblings).map((breach) => ({ ...breach, rule }));
    })
    .filter(({ start }) => !excused.some((span) => span.start <= start && start < span.end))
    .filter((finding) => !finding.rule.pardoned?.includes(lineOf(document.text, finding)))
    .sort((a, b) => a.start - b.start);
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
