// A plot of bars, grouped or stacked.
import { axisFx, barY, ruleX, ruleY } from '@observablehq/plot';
import { type Bounds, bounded, colourOf, draw, type Figure, ink, paper, plotWidth, spoken } from './figure.ts';

export interface Bar extends Bounds {
  /** What the bar stands above. Groups are drawn in the order in which they first occur. */
  group: string;
  value: number;
}

export interface BarPlot extends Figure {
  x?: { label: string };
  /** At most eight. Bars with bounds get whiskers, unless they are stacked. */
  series: { name: string; bars: Bar[] }[];
  /** By default a group's bars stand side by side. */
  stacked?: boolean;
}

/** Returns the text of an SVG file. A value that is not a number leaves a gap. */
export function barPlot(figure: BarPlot): string {
  const { series, stacked = false } = figure;
  const keys = series.map(({ name }, index) => ({ name, colour: colourOf(index) }));
  const all = series.flatMap(({ bars }, index) =>
    bars.map((bar) => ({ ...bar, place: stacked ? 0 : index, colour: colourOf(index) })),
  );
  // A group with no bar at all would split the plot in two, each with an axis.
  const drawn = all.map((bar) => (Number.isFinite(bar.value) ? bar : { ...bar, value: 0 }));
  const groups = [...new Set(all.map(({ group }) => group))];
  const whiskers = stacked ? [] : bounded(drawn);
  const marks = [
    axisFx({
      anchor: 'bottom',
      label: figure.x?.label ?? null,
      labelOffset: 56,
      lineWidth: plotWidth / groups.length / 14,
    }),
    barY(drawn, { fx: 'group', x: 'place', y: 'value', fill: 'colour', stroke: paper }),
    ruleY([0]),
    ruleX(whiskers, { fx: 'group', x: 'place', y1: 'low', y2: 'high', stroke: ink, marker: 'tick' }),
  ];
  const values = series.map(({ name, bars }) => {
    const measured = bars.filter(({ value }) => Number.isFinite(value));
    return `${name}: ${measured.map((bar) => `${bar.group} ${spoken(bar.value, bar, figure.y)}`).join(', ') || 'no data'}.`;
  });
  return draw(figure, keys, [`${figure.y.label}.`, ...values].join(' '), marks, {
    marginBottom: 64,
    fx: { domain: groups, padding: 0 },
    x: { type: 'band', axis: null, paddingInner: 0, paddingOuter: stacked ? 0.25 : 0.5 },
    color: { type: 'identity' },
  });
}
