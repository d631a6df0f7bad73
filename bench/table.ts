// Prints a benchmark's measures as Markdown.
import type { Figure } from './statistics.ts';

export interface Measure {
  name: string;
  figure: Figure;
  /** Percent by default. */
  unit?: '×' | ' ms' | ' MB' | ' nats' | '';
  bar?: string;
}

export function row({ name, figure: { value, low, high, n }, unit, bar = '' }: Measure): string {
  const fixed = (number: number) => number.toFixed(unit === '' ? 3 : unit === '×' || unit === ' nats' ? 2 : 1);
  return `| ${[name, fixed(value) + (unit ?? '%'), `${fixed(low)} to ${fixed(high)}`, n, bar].join(' | ')} |`;
}

export function table(measures: readonly Measure[]): string {
  return ['| Measure | Result | 95% interval | n | Bar |', '|---|---|---|---|---|', ...measures.map(row)].join('\n');
}
