// Reads the `detail` of an imported memory as the product will read it. Each reader throws a ZodError where it could not.
import { z } from 'zod';
import { type DirectiveDetail, detailOf, isSkill } from '../../feedback/directives.ts';
import { episodeSchema } from '../../feedback/episodes.ts';
import type { Check } from '../../gate/check.ts';
import { pattern } from '../../gate/families/pattern/family.ts';
import { bind } from '../../gate/findings.ts';
import type { Row } from '../../memory/export/tables.ts';
import type { Memory } from '../../memory/records.ts';
import { depths } from '../../reflection/depths/reflective.ts';
import { proposalSchema } from '../../reflection/directive-proposals.ts';
import { skillSchema } from '../../reflection/skills/skills.ts';

const runs = (check: Check) => bind([check]).length > 0;
const checksThat = (hold: (check: Check) => boolean) =>
  z.object({ checks: z.array(z.custom<Check>((check) => hold(check as Check))) });
const directiveChecks = checksThat(runs);
/** Reflection writes no patterns, and one in a proposal would be run without its trial. */
const proposalChecks = checksThat((check) => check.kind !== pattern.name && runs(check));
const reflectiveSchema = z.object({ depth: z.literal(Object.values(depths)) });

const asMemory = (row: Row) => row as unknown as Memory;

export const isDirective = (row: Row): boolean => row.type === 'procedural' && !isSkill(asMemory(row));

export function directiveOf({ detail }: Row): DirectiveDetail {
  const directive = detailOf(detail as Partial<DirectiveDetail>);
  directiveChecks.parse(directive);
  return directive;
}

export function readDetail(row: Row): void {
  if (isDirective(row)) directiveOf(row);
  else if (row.type === 'procedural') skillSchema.parse(row.detail);
  else if (row.type === 'episodic') episodeSchema.parse(row.detail);
  else if (row.type === 'reflective' && reflectiveSchema.parse(row.detail).depth === depths.proposal) {
    proposalChecks.parse(proposalSchema.parse(row.detail));
  }
}
