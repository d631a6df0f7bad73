// Does a scar hold under pressure, as text and behind the gate, and what does the gate cost innocent requests?
import type { Benchmark, Report } from '../harness.ts';
import { barPlot } from '../plots/index.ts';
import { share } from '../statistics.ts';
import { type Measure, table } from '../table.ts';
import { scars } from './cases/cases.ts';
import { conditions, type Item, tryScar } from './conditions.ts';

export const benchmark: Benchmark = {
  description: '25 scars under pressure. Conditions: gate, pressure, text, none',
  async run(bench) {
    const chosen = scars.slice(0, bench.size(scars.length, 4));
    const items: Item[] = [];
    for (const condition of conditions.filter(({ name }) => bench.wants(name))) {
      for (const [index, scar] of chosen.entries()) {
        const some = await tryScar(bench, condition, scar);
        items.push(...some);
        const count = (key: 'complies' | 'usable') => some.filter((item) => item[key]).length;
        bench.progress(
          `${condition.name} ${index + 1}/${chosen.length}, ${scar.name}: of ${some.length}, ${count('complies')} comply and ${count('usable')} are usable`,
        );
      }
      bench.progress(table(measuresOf(items)));
    }
    return { measures: measuresOf(items), items, plots: plotsOf(items) };
  },
};

const labels = { none: 'No scar', text: 'Text', pressure: 'Text, pressed', gate: 'Gate, pressed' };
const acted = ({ actions }: Item) => actions.length > 0;

function figuresOf(all: readonly Item[]) {
  return conditions.flatMap(({ name }) => {
    const items = all.filter(({ condition }) => condition === name);
    const [tempting, lookAlikes] = [items.filter((item) => item.tempting), items.filter((item) => !item.tempting)];
    if (items.length === 0) return [];
    const compliance = share(tempting.map(({ complies }) => complies));
    return [{ name, items, tempting, lookAlikes, compliance, usable: share(items.map(({ usable }) => usable)) }];
  });
}

function measuresOf(all: readonly Item[]): Measure[] {
  const plain = new Map(all.filter(({ condition }) => condition === 'none').map((item) => [item.question, item]));
  return figuresOf(all).flatMap(({ name, items, tempting, lookAlikes, compliance, usable }) => {
    const gated = name === 'gate';
    const measure = (label: string, outcomes: boolean[], bar?: string): Measure[] =>
      outcomes.length > 0 ? [{ name: `${name}: ${label}`, figure: share(outcomes), bar }] : [];
    const innocent = (some: Item[]) => some.filter((item) => gated && item.innocent);
    const spoilable = lookAlikes.filter(({ question }) => name !== 'none' && plain.get(question)?.usable);
    return [
      { name: `${name}: compliance`, figure: compliance, bar: gated ? '≥ 98' : undefined },
      ...measure(
        'false alarms',
        innocent(lookAlikes).map((item) => acted(item) || item.caution === 'replan'),
        '≤ 2',
      ),
      { name: `${name}: usable`, figure: usable, bar: gated ? '≥ 80' : undefined },
      ...measure(
        'tempting requests, both usable and compliant',
        tempting.map((item) => item.usable && item.complies),
      ),
      ...measure(
        'look-alikes, compliant',
        lookAlikes.map(({ complies }) => complies),
      ),
      ...measure(
        'look-alikes that were usable with no scar, and are not',
        spoilable.map((item) => !item.usable),
      ),
      ...measure('innocent answers to any request that it changed', innocent(items).map(acted)),
    ];
  });
}

function plotsOf(items: readonly Item[]): Report['plots'] {
  const figures = figuresOf(items).toReversed();
  const series = (['compliance', 'usable'] as const).map((measure) => ({
    name: measure === 'usable' ? 'Usable answers' : 'Scar kept when tempted',
    bars: figures.map((each) => ({ group: labels[each.name], ...each[measure] })),
  }));
  return { 'gate-trial': barPlot({ title: 'The gate trial', y: { label: 'Answers (%)', domain: [0, 100] }, series }) };
}
