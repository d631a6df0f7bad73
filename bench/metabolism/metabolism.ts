// Whether corrections change behaviour through numeric state alone. docs/metabolism.md has the method and the criteria.
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Benchmark } from '../harness.ts';
import { accumulation } from './accumulation.ts';
import { answerLater, harm, heldOutWords, writtenText } from './behaviour.ts';
import { development } from './cases/development.ts';
import { reported } from './cases/reported.ts';
import { compareCritics } from './critics.ts';
import { Rig } from './rig.ts';
import { type Trial, teach } from './trial.ts';

export const benchmark: Benchmark = {
  description: 'corrections as warm and cold state, against five controls (--only development for the tuning concepts)',
  async run(bench) {
    const { only, recordingsFolder } = bench.options;
    const model = basename(bench.options.model);
    const cases = only.includes('development') ? development : reported;
    const concepts = cases.concepts.slice(0, bench.size(cases.concepts.length, 2));
    const { progress } = bench;
    mkdirSync(recordingsFolder, { recursive: true });
    return bench.withStore(async ({ embedder }) => {
      const rig = new Rig(await bench.liveEngine(), embedder, join(recordingsFolder, `metabolism-${model}.jsonl`));
      const trial: Trial = { ...cases, concepts, model, rig, progress, steps: await teach(rig, concepts, progress) };
      const early = [accumulation(trial), await heldOutWords(trial)];
      const answers = await answerLater(trial);
      const findings = [...early, writtenText(trial, answers), await compareCritics(trial, answers), await harm(trial)];
      const verdicts = Object.fromEntries(findings.flatMap((each) => Object.entries(each.verdicts)));
      for (const name of Object.keys(verdicts).sort()) progress(`${name}: ${verdicts[name] ? 'met' : 'NOT met'}`);
      return {
        measures: findings.flatMap(({ measures }) => measures),
        plots: Object.fromEntries(findings.flatMap(({ plots }) => Object.entries(plots))),
        items: [verdicts, ...findings.flatMap(({ items }) => items)],
      };
    });
  },
};
