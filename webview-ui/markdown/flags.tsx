// Marks, in an answer, the claims that nothing supports, and says why after each.
import type { Nodes } from 'mdast';
import type { ComponentChildren } from 'preact';
import { flaggedName, flagLabels } from '../../src/partner/remarks.ts';
import type { Claim } from '../../src/partner/views.ts';
import { Icon } from '../controls/icon.tsx';
import type { Block } from './parse.ts';

/** The part of one node that a flagged claim covers. */
interface Stretch {
  /** In the node's value, if it is text. Any other node is marked whole. */
  from: number;
  to: number;
  /** Set on a claim's last stretch. */
  reason: string | null;
}

export type Flags = ReadonlyMap<Nodes, readonly Stretch[]>;

export const reasonFor = (claim: Claim) =>
  claim.flag && [flagLabels[claim.flag], flaggedName(claim)].filter(Boolean).join(': ');

export function flagsIn({ node, source, offset }: Block, claims: readonly Claim[]): Flags {
  const flags = new Map<Nodes, Stretch[]>();
  const within = (each: Nodes, { start, end }: Claim) => offset + startOf(each) < end && offset + endOf(each) > start;
  for (const claim of claims.filter(({ flag }) => flag !== null)) {
    const leaves = leavesOf(node, (each) => within(each, claim));
    for (const leaf of leaves) {
      const written = source.slice(startOf(leaf), endOf(leaf));
      const place = (at: number) =>
        leaf.type === 'text' ? placeIn(leaf.value, written, at - offset - startOf(leaf)) : 0;
      const reason = leaf === leaves.at(-1) ? reasonFor(claim) : null;
      flags.set(leaf, [...(flags.get(leaf) ?? []), { from: place(claim.start), to: place(claim.end), reason }]);
    }
  }
  return flags;
}

/** `drawn` is how the node looks unmarked. */
export function withFlags(node: Nodes, drawn: ComponentChildren, flags: Flags): ComponentChildren {
  const stretches = flags.get(node);
  if (!stretches) return drawn;
  if (node.type === 'text') {
    const parts = stretches.map(({ from, to, reason }, index) => [
      node.value.slice(stretches[index - 1]?.to ?? 0, from),
      <mark class="flagged">{node.value.slice(from, to)}</mark>,
      label(reason),
    ]);
    return [parts, node.value.slice(stretches.at(-1)?.to)];
  }
  const labels = stretches.map(({ reason }) => label(reason));
  if (node.type !== 'code') return [<mark class="flagged">{drawn}</mark>, labels];
  return (
    <div class="flagged-block">
      {drawn}
      {labels}
    </div>
  );
}

function label(reason: string | null): ComponentChildren {
  if (reason === null) return null;
  return (
    <span class="flag-label" role="note">
      <Icon name="warning" />
      {reason}
    </span>
  );
}

const startOf = (node: Nodes) => node.position?.start.offset ?? 0;
const endOf = (node: Nodes) => node.position?.end.offset ?? 0;

/** In order, and without recursion, since nesting has no limit. A link counts as one leaf. */
function leavesOf(root: Nodes, wanted: (node: Nodes) => boolean): Nodes[] {
  const [leaves, waiting]: [Nodes[], Nodes[]] = [[], [root]];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (!wanted(node)) continue;
    if ('children' in node && node.type !== 'link') waiting.push(...node.children.toReversed());
    else leaves.push(node);
  }
  return leaves;
}

/** Carries a place in text as it was written over to its value, which lacks escapes, indentation and quote marks. */
function placeIn(value: string, written: string, at: number): number {
  if (at >= written.length) return value.length;
  let place = 0;
  for (let index = 0; index < at; index++) {
    const entity = written[index] === '&' && /^&#?\w{1,32};/.exec(written.slice(index, index + 35))?.[0];
    if (entity && !value.startsWith(entity, place)) [index, place] = [index + entity.length - 1, place + 1];
    else if (written[index] === value[place]) place++;
  }
  return place;
}
