// Does the shell make a frozen model better over 100 prompts? The method and criteria are in docs/long-run.md.
import type { Engine } from '../../src/model/engine.ts';
import { dictatedEngine } from '../dictated-engine.ts';
import type { Bench, Benchmark } from '../harness.ts';
import { measuresOf, type Runs, runsIn } from './analysis.ts';
import type { Open } from './desk.ts';
import { type Condition, conditions, type Item, play } from './play.ts';
import { plotsOf } from './plots.ts';
import { type Project, promptsInProject, type Step, stepsOf } from './project.ts';
import { projects } from './projects/projects.ts';
import { playRecall, type RecallItem } from './recall.ts';
import { steadyEngine } from './steady-engine.ts';

const parts = [...(Object.keys(conditions) as Condition[]), 'recall'] as const;
const firstProject = 'larder';
const quickPrompts = 25;

export const benchmark: Benchmark = {
  description: '100 prompts and four restarts with a scripted user: the plain model against each layer of the shell',
  async run(bench) {
    const { name, project, chosen } = selection(bench.options.only);
    const steps = stepsOf(project).slice(0, bench.size(promptsInProject, quickPrompts));
    const runs: Runs = {};
    const recall: RecallItem[] = [];
    for (const part of chosen) {
      if (part === 'recall') recall.push(...(await recallOf(bench, project, steps)));
      else {
        const onItem = (item: Item) => bench.progress(progressLine(item, steps.length));
        runs[part] = await withEngine(bench, await bench.sharedEngine(), (open) =>
          play({ condition: part, steps, tastes: project.tastes, open, onItem }),
        );
      }
    }
    const plots = plotsOf(runs, `${bench.options.model}, ${steps.length} prompts of the project "${name}"`);
    return {
      measures: measuresOf(runs, recall),
      items: [...runsIn(runs).flatMap(({ items }) => items), ...recall],
      plots: Object.fromEntries(Object.entries(plots).map(([plot, svg]) => [`long-run-${name}-${plot}`, svg])),
    };
  },
};

/** `only` may name one project and any parts. Any project but the first is by default only there to confirm the bars. */
export function selection(only: readonly string[]) {
  const [name = firstProject, ...others] = only.filter((word) => !parts.some((part) => part === word));
  const project = projects[name];
  if (!project || others.length > 0) {
    throw new Error(`--only takes one of ${Object.keys(projects).join(', ')}, and any of ${parts.join(', ')}.`);
  }
  const named = parts.filter((part) => only.includes(part));
  const usual = name === firstProject ? parts : (['plain', 'all'] as const);
  return { name, project, chosen: named.length > 0 ? named : usual };
}

function withEngine<Result>(bench: Bench, engine: Engine, work: (open: Open) => Promise<Result>): Promise<Result> {
  return bench.withRestarts((open) => work((now) => open({ engine: steadyEngine(engine), now })));
}

/** The real model is asked only what lessons and sleep ask of it. A short run keeps the cases whose facts it gives. */
async function recallOf(bench: Bench, project: Project, steps: readonly Step[]): Promise<RecallItem[]> {
  const engine: Engine = {
    ...dictatedEngine(() => 'OK.'),
    extract: async (request, signal) => (await bench.sharedEngine()).extract(request, signal),
  };
  const said = steps.flatMap(({ ask, before = [] }) => [ask, ...before.flatMap(Object.values)]).join('\n');
  const cases = project.recall.filter(({ wanted }) => said.search(wanted) >= 0);
  const items: RecallItem[] = [];
  for (const consolidated of [false, true]) {
    bench.progress(`recall, ${consolidated ? 'with' : 'without'} consolidation`);
    items.push(...(await withEngine(bench, engine, (open) => playRecall(steps, cases, consolidated, open))));
  }
  return items;
}

const progressLine = ({ condition, number, category, failed, missed }: Item, total: number) =>
  `${condition} ${number}/${total} ${category}: ${[failed ? 'failed' : 'passed', ...missed].join('; ')}`;
