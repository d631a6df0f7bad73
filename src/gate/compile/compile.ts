// Compiles a correction into the checks that pass their probes, with no model.
import { setImmediate } from 'node:timers/promises';
import type { Check, Probe } from '../check.ts';
import { families } from '../families/families.ts';
import { fires, passedProbes } from '../probes.ts';
import type { Correction } from './correction.ts';

export interface Compiled {
  /** None: the correction stays advice. */
  checks: Check[];
  probes: Probe[];
}

const maxChecks = 24;

export function compile(correction: Correction): Compiled {
  return proven(distinct(families.flatMap((family) => family.compile(correction))));
}

/** Like `compile`, but the event loop turns before each family, and before and after the probes. */
export async function compileInSteps(correction: Correction): Promise<Compiled> {
  const candidates: Check[] = [];
  for (const family of families) {
    await setImmediate();
    candidates.push(...family.compile(correction));
  }
  await setImmediate();
  return setImmediate(proven(distinct(candidates)));
}

const distinct = (checks: readonly Check[]) =>
  [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()].slice(0, maxChecks);

/** Keeps the checks that pass their own probes. A look-alike for one check is dropped if it breaks another. */
export function proven(candidates: readonly Check[]): Compiled {
  const passed = candidates.flatMap((check) => {
    const probes = passedProbes(check);
    return probes ? [{ check, probes }] : [];
  });
  const checks = passed.map(({ check }) => check);
  const probes = passed.flatMap(({ probes }) => probes);
  return {
    checks,
    probes: checks.length > 1 ? probes.filter((probe) => probe.fires || !fires(checks, probe.text)) : probes,
  };
}
