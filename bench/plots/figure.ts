// What every plot shares: its options, its colours, and the frame that holds the title and the legend.
import { type Markish, type PlotOptions, plot, ruleY } from '@observablehq/plot';
import { parseHTML } from 'linkedom';

export interface Axis {
  label: string;
  /** By default, the range of the data. */
  domain?: [number, number];
  /** Writes values from 0 to 1 as percentages. */
  percent?: boolean;
}

/** An interval around a value. It is drawn only where both ends are given. */
export interface Bounds {
  low?: number | undefined;
  high?: number | undefined;
}

export interface Figure {
  title: string;
  /** A line under the title: the model, the sample size, what the intervals are. */
  subtitle?: string;
  y: Axis;
  /** A dashed horizontal line, such as a target or chance. */
  reference?: { value: number; label: string };
}

/** One entry of the legend. */
export interface Key {
  name: string;
  colour: string;
  /** The dashes of a line; a bar has none. */
  dashes?: string;
}

const width = 720;
const inset = 16;
const plotHeight = 320;
const rowHeight = 20;
export const margins = { marginTop: 30, marginRight: 24, marginBottom: 48, marginLeft: 60 };
export const plotWidth = width - margins.marginLeft - margins.marginRight;
/** No font is at hand to measure, so text is laid out by this generous mean. */
export const characterWidth = 7;
export const ink = '#1f2328';
/** The figure brings its own background, so that it reads the same on a light page and on a dark one. */
export const paper = '#ffffff';

/** Okabe and Ito's colours, which stay apart under each common colour blindness. */
const colours = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#555555', '#f0e442'];

export function colourOf(series: number): string {
  const colour = colours[series];
  if (!colour) throw new Error(`A plot holds at most ${colours.length} series. Split it in two.`);
  return colour;
}

export function written(value: number, axis: Axis): string {
  return axis.percent ? `${Number((value * 100).toPrecision(3))}%` : `${Number(value.toPrecision(4))}`;
}

export function bounded<Value extends Bounds>(values: Value[]): Value[] {
  return values.filter(({ low, high }) => Number.isFinite(low) && Number.isFinite(high));
}

/** A value with its interval, for those who cannot see the plot. */
export function spoken(value: number, { low, high }: Bounds, axis: Axis): string {
  const interval = low === undefined || high === undefined ? '' : ` (${written(low, axis)} to ${written(high, axis)})`;
  return `${written(value, axis)}${interval}`;
}

export function scaleOf(axis: Axis) {
  const { label, domain } = axis;
  return { label, domain, nice: !domain, labelArrow: false, tickFormat: (value: number) => written(value, axis) };
}

/** Draws the marks under the title and the legend, as the text of an SVG file. `description` is read in their place. */
export function draw(figure: Figure, keys: Key[], description: string, marks: Markish[], scales: PlotOptions): string {
  const { title, subtitle, reference, y } = figure;
  const referenceKeys = reference ? [{ name: reference.label, colour: ink, dashes: '4 4' }] : [];
  const body = plot({
    document: parseHTML('<html></html>').document,
    ...{ width, height: plotHeight, ...margins, ...scales },
    y: { ...scaleOf(y), grid: true, ticks: 6, labelOffset: margins.marginLeft - inset },
    marks: [...marks, reference && ruleY([reference.value], { stroke: ink, strokeDasharray: '4 4' })],
  });
  // Its styles would scale it as part of a page.
  body.querySelector('style')?.remove();
  const headings = [
    ...wrap(title, characterWidth + 2).map((line) => ({ line, style: 'font-size="15" font-weight="600"' })),
    ...wrap(subtitle ?? '', characterWidth).map((line) => ({ line, style: '' })),
  ];
  const named = [...(keys.length > 1 ? keys : []), ...referenceKeys];
  const { entries, bottom } = legend(named, inset + headings.length * rowHeight);
  const height = bottom + plotHeight;
  const referenceWords = reference ? ` ${reference.label}: ${written(reference.value, y)}.` : '';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ` role="img" color="${ink}" fill="${ink}" font-family="system-ui, sans-serif" font-size="12">`,
    `<title>${escaped(title)}</title>`,
    `<desc>${escaped(description + referenceWords)}</desc>`,
    `<rect width="${width}" height="${height}" rx="6" fill="${paper}"/>`,
    ...headings.map(
      ({ line, style }, row) => `<text x="${inset}" y="${28 + row * rowHeight}" ${style}>${escaped(line)}</text>`,
    ),
    ...entries,
    `<g transform="translate(0,${bottom})" text-anchor="middle">${body.innerHTML}</g>`,
    '</svg>\n',
  ].join('\n');
}

function legend(keys: Key[], top: number): { entries: string[]; bottom: number } {
  let [x, y] = [inset, top];
  const entries = keys.map(({ name, colour, dashes }) => {
    const length = 44 + name.length * characterWidth;
    if (x > inset && x + length > width) [x, y] = [inset, y + rowHeight];
    const stroke = dashes === undefined ? 'stroke-width="12"' : `stroke-width="2" stroke-dasharray="${dashes}"`;
    const sample = `<path d="M${x} ${y + 10}h24" stroke="${colour}" ${stroke}/>`;
    const label = `<text x="${x + 30}" y="${y + 14}">${escaped(name)}</text>`;
    x += length;
    return sample + label;
  });
  return { entries, bottom: keys.length > 0 ? y + rowHeight : top };
}

function wrap(text: string, perCharacter: number): string[] {
  const longest = Math.floor((width - 2 * inset) / perCharacter);
  return text.match(new RegExp(`\\S.{0,${longest - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
