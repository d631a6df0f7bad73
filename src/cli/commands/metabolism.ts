// `metabolism`: the warm and cold state of each concept, and its reset.
import type { Command } from 'commander';
import type { MetabolismView } from '../../partner/views.ts';
import { dim, table } from '../format.ts';
import type { Invocation } from '../invocation.ts';
import type { Line } from '../output.ts';

const bars = '▁▂▃▄▅▆▇█';
const shownCorrections = 20;

export function addMetabolism(program: Command, invocation: Invocation): void {
  program
    .command('metabolism')
    .description('show the numeric state that corrections have built up')
    .option('--reset', 'empty it; facts and directives stay')
    .action(async ({ reset }: { reset?: boolean }) => {
      const partner = await invocation.partner();
      if (reset) await partner.resetMetabolism();
      const view = await partner.metabolism();
      invocation.output.result(view, reset ? ['Metabolism is reset. Facts and directives stay.'] : linesOf(view));
    });
}

function linesOf({ on, note, concepts, waiting, longest }: MetabolismView): Line[] {
  const bar = ({ cold }: { cold: number }) => bars[Math.round((cold / longest.cold) * (bars.length - 1))];
  const rows = concepts.map(({ model, label, course }) => [
    model,
    String(course.length),
    ...(['warm', 'cold', 'drift'] as const).map((key) => (course.at(-1)?.[key] ?? 0).toFixed(2)),
    course.slice(-shownCorrections).map(bar).join(''),
    label,
  ]);
  const header = ['Model', 'Corrections', 'Warm', 'Cold', 'Drift', 'Cold so far', 'First correction'];
  const unslept = concepts.reduce((sum, concept) => sum + concept.unslept, waiting);
  return [
    ...(on ? [] : ['Metabolism is off. Set CULTIVAR_METABOLISM=on to turn it on.']),
    ...(note ? [note] : []),
    ...(rows.length > 0 ? table([header, ...rows]) : [dim('No state yet.')]),
    ...(on && !note && unslept > 0 ? [`Corrections that wait for \`cultivar sleep\`: ${unslept}.`] : []),
  ];
}
