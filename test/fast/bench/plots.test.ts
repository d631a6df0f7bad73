// The benchmarks' plots, read back as documents.
import { DOMParser } from 'linkedom';
import { expect, it } from 'vitest';
import { barPlot, linePlot } from '../../../bench/plots/index.ts';

const read = (svg: string) => new DOMParser().parseFromString(svg, 'image/svg+xml');
const y = { label: 'Failed', percent: true };
const bars = (...values: number[]) => values.map((value, index) => ({ group: `Phase ${index}`, value }));

it('draws a line for each series, a band where there are bounds, and says in words what it shows', () => {
  const points = [20, 10, 30].map((x) => ({ x, y: 1 - x / 100 }));
  const banded = points.map((point) => ({ ...point, low: point.y - 0.1, high: point.y + 0.05 }));
  const series = [
    { name: '<script>', points },
    { name: 'Gate', points: banded },
  ];
  const reference = { value: 0.08, label: 'Target' };
  const plot = read(linePlot({ title: 'A & <B>', x: { label: 'Prompt' }, y, series, reference }));
  expect(plot.querySelector('script')).toBeNull();
  expect(plot.querySelector('title').textContent).toBe('A & <B>');
  expect(plot.querySelectorAll('[aria-label=line] path')).toHaveLength(2);
  expect(plot.querySelectorAll('[aria-label=area] path')).toHaveLength(1);
  expect(plot.querySelector('desc').textContent).toContain(
    'Gate: 90% (80% to 95%) at 10, to 70% (60% to 75%) at 30. Target: 8%.',
  );
});

it('stands bars side by side or on each other, at heights in proportion', () => {
  const series = [0.2, 0.4].map((value) => ({ name: `${value}`, bars: bars(value) }));
  const drawn = (stacked: boolean) =>
    [...read(barPlot({ title: 'Bars', y, series, stacked })).querySelectorAll('[aria-label=bar] rect')].map((bar) =>
      ['x', 'y', 'height'].map((name) => Number(bar.getAttribute(name))),
    );
  const [[left, , short], [right, , tall]] = drawn(false);
  expect(right).toBeGreaterThan(left);
  expect(tall / short).toBeCloseTo(2);
  const [[lowerX, lowerTop], [upperX, upperTop, upperHeight]] = drawn(true);
  expect(upperX).toBe(lowerX);
  expect(upperTop + upperHeight).toBeCloseTo(lowerTop);
});

it('keeps one axis around a missing value, and refuses more series than it has colours', () => {
  const svg = barPlot({ title: 'Gap', y, series: [{ name: 'One', bars: bars(0.1, Number.NaN, 0.3) }] });
  expect(svg).not.toContain('NaN');
  expect(svg.match(/>0%</g)).toHaveLength(1);
  const series = Array.from({ length: 9 }, (_, index) => ({ name: `${index}`, bars: bars(1) }));
  expect(() => barPlot({ title: 'Crowd', y, series })).toThrow('at most 8 series');
});
