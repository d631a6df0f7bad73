// npm run bench -- NAME [--quick] [--json]: runs one benchmark and prints its figures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { describeError } from '../src/errors.ts';
import { defaultModelsFolder } from '../src/model/library/library.ts';
import { benchmark as activation } from './activation/activation.ts';
import { benchmark as corrections } from './corrections.ts';
import { benchmark as durability } from './durability/durability.ts';
import { benchmark as factconsolidation } from './factconsolidation.ts';
import { benchmark as facts } from './facts.ts';
import { benchmark as gateClassifier } from './gate-trial/classifier.ts';
import { benchmark as gateTrial } from './gate-trial/gate-trial.ts';
import { Bench, type Benchmark } from './harness.ts';
import { benchmark as hook } from './hook.ts';
import { benchmark as ifeval } from './ifeval/ifeval.ts';
import { benchmark as intents } from './intents/intents.ts';
import { benchmark as locomo } from './locomo.ts';
import { benchmark as longRun } from './long-run/long-run.ts';
import { benchmark as memorycode } from './memorycode/memorycode.ts';
import { benchmark as metabolism } from './metabolism/metabolism.ts';
import { benchmark as provenance } from './provenance/provenance.ts';
import { benchmark as reflection } from './reflection/reflection.ts';
import { benchmark as soak } from './speed/soak.ts';
import { benchmark as speed } from './speed/speed.ts';
import { benchmark as store } from './store/store.ts';
import { benchmark as synthesis } from './synthesis/synthesis.ts';
import { table } from './table.ts';
import { benchmark as tasks } from './tasks/tasks.ts';
import { benchmark as workspace } from './workspace.ts';

const benchmarks: Record<string, Benchmark> = {
  activation,
  corrections,
  factconsolidation,
  facts,
  durability,
  'gate-classifier': gateClassifier,
  'gate-trial': gateTrial,
  hook,
  ifeval,
  intents,
  locomo,
  'long-run': longRun,
  memorycode,
  metabolism,
  provenance,
  reflection,
  soak,
  speed,
  store,
  synthesis,
  tasks,
  workspace,
};

const usage = `Usage: npm run bench -- NAME [--quick] [--json] [--only CONDITION]... [--count N] [--model ID] [--threads N]
                          [--shared DIR] [--recordings DIR] [--plots DIR]

${Object.entries(benchmarks)
  .map(([name, { description }]) => `  ${name.padEnd(20)}${description}`)
  .join('\n')}`;

async function main(): Promise<void> {
  const root = process.cwd();
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      quick: { type: 'boolean', default: false },
      plots: { type: 'string' },
      json: { type: 'boolean', default: false },
      only: { type: 'string', multiple: true, default: [] },
      count: { type: 'string' },
      model: { type: 'string', default: 'smollm2-1.7b' },
      threads: { type: 'string', default: '0' },
      shared: { type: 'string', default: join(root, '..', 'shared') },
      recordings: { type: 'string', default: join(defaultModelsFolder(), '..', 'bench') },
    },
  });
  const [name = ''] = positionals;
  const benchmark = benchmarks[name];
  if (!benchmark) throw new Error(usage);
  const recordingsFolder = resolve(values.recordings);
  const bench = new Bench({
    ...{ root, recordingsFolder, model: values.model, quick: values.quick, only: values.only },
    distFolder: import.meta.dirname,
    sharedFolder: resolve(values.shared),
    threads: Number(values.threads),
    count: values.count === undefined ? undefined : Number(values.count),
  });
  const { measures, items, plots = {} } = await benchmark.run(bench).finally(() => bench.close());
  const itemsPath = join(recordingsFolder, `${[name, ...values.only].join('-')}.json`);
  mkdirSync(recordingsFolder, { recursive: true });
  writeFileSync(itemsPath, JSON.stringify(items, null, 1));
  bench.progress(`Each item is in ${itemsPath}`);
  for (const [plotName, svg] of Object.entries(plots)) {
    const folder = resolve(values.plots ?? recordingsFolder);
    const path = join(folder, `${plotName}.svg`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, svg);
    bench.progress(`Drew ${path}`);
  }
  console.log(values.json ? JSON.stringify({ name, model: values.model, measures }) : table(measures));
}

main().catch((error: unknown) => {
  console.error(error instanceof Error && error.message === usage ? usage : describeError(error));
  process.exitCode = 2;
});
