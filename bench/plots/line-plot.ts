// A plot of lines, such as learning curves.
import { areaY, dot, line } from '@observablehq/plot';
import { type Axis, type Bounds, bounded, colourOf, draw, type Figure, scaleOf, spoken, written } from './figure.ts';

export interface Point extends Bounds {
  x: number;
  y: number;
}

export interface LinePlot extends Figure {
  x: Axis;
  /** At most eight. Points with bounds get a band. */
  series: { name: string; points: Point[] }[];
}

/** Lines differ in more than colour. */
const dashPatterns = ['none', '8 3', '2 3', '8 3 2 3'];
const mostDots = 25;

/** Returns the text of an SVG file. A point that is not a number leaves a gap. */
export function linePlot(figure: LinePlot): string {
  const lines = figure.series.map(({ name, points }, index) => ({
    name,
    points: points.toSorted((a, b) => a.x - b.x),
    colour: colourOf(index),
    dashes: dashPatterns[index % dashPatterns.length],
  }));
  const marks = [
    lines.map(({ points, colour }) =>
      areaY(bounded(points), { x: 'x', y1: 'low', y2: 'high', fill: colour, fillOpacity: 0.15 }),
    ),
    lines.map(({ points, colour, dashes }) => [
      line(points, { x: 'x', y: 'y', stroke: colour, strokeWidth: 2, strokeDasharray: dashes, strokeLinecap: 'butt' }),
      dot(points.length <= mostDots ? points : [], { x: 'x', y: 'y', fill: colour, r: 3 }),
    ]),
  ];
  const at = (point: Point) => `${spoken(point.y, point, figure.y)} at ${written(point.x, figure.x)}`;
  const courses = lines.map(({ name, points }) => {
    const ends = points
      .filter(({ y }) => Number.isFinite(y))
      .filter((_, index, all) => index % (all.length - 1 || 1) === 0);
    return `${name}: ${ends.map(at).join(', to ') || 'no data'}.`;
  });
  const description = [`${figure.y.label} by ${figure.x.label}.`, ...courses].join(' ');
  return draw(figure, lines, description, marks, {
    x: { ...scaleOf(figure.x), labelAnchor: 'center', labelOffset: 38 },
  });
}
