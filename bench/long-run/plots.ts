// The long run's plots: score distributions, learning curves, and failure by category.
import { barPlot, linePlot } from '../plots/index.ts';
import { type Figure, mean, share } from '../statistics.ts';
import { failures, gains, mostFailures, type Runs, runsIn } from './analysis.ts';
import { categories, promptsInConversation } from './project.ts';

const bands: Record<string, (score: number) => boolean> = {
  '0 (task missed)': (score) => score === 0,
  'up to 0.5': (score) => score > 0 && score <= 0.5,
  'up to 0.75': (score) => score > 0.5 && score <= 0.75,
  'under 1': (score) => score > 0.75 && score < 1,
  '1 (all met)': (score) => score === 1,
};

const fractions = ({ value, low, high }: Figure) => ({ value: value / 100, low: low / 100, high: high / 100 });

/** One point for each conversation, at its last prompt. */
function curve(values: readonly number[]) {
  return Array.from({ length: Math.ceil(values.length / promptsInConversation) }, (_, index) => {
    const [from, to] = [index * promptsInConversation, Math.min(values.length, (index + 1) * promptsInConversation)];
    const { value, ...bounds } = fractions(mean(values.slice(from, to)));
    return { x: to, y: value, ...bounds };
  });
}

/** By the names that follow the project's in their files. */
export function plotsOf(runs: Runs, caption: string): Record<string, string> {
  const played = runsIn(runs);
  if (played.length === 0) return {};
  const { plain } = runs;
  const subtitle = `${caption}; 95% intervals`;
  const x = { label: 'Prompts so far (one point for each conversation)' };
  const ofPrompts = (label: string) => ({ label, percent: true, domain: [0, 1] as [number, number] });
  const plots: Record<string, string> = {
    scores: barPlot({
      ...{ title: 'Distribution of scores', subtitle, x: { label: 'Score' }, y: ofPrompts('Prompts') },
      series: played.map(({ label, items }) => ({
        name: label,
        bars: Object.entries(bands).map(([group, holds]) => ({
          group,
          ...fractions(share(items.map(({ score }) => holds(score)))),
        })),
      })),
    }),
    learning: linePlot({
      ...{ title: 'Score over the run', subtitle, x, y: { label: 'Mean score', domain: [0, 1] } },
      series: played.map(({ label, items }) => ({ name: label, points: curve(items.map(({ score }) => score)) })),
    }),
    categories: barPlot({
      ...{ title: 'Failure by category', subtitle, y: ofPrompts('Prompts failed') },
      reference: { value: mostFailures / 100, label: 'bar for the whole run' },
      series: played.map(({ label, items }) => ({
        name: label,
        bars: categories.map((group) => ({
          group,
          ...fractions(failures(items.filter(({ category }) => category === group))),
        })),
      })),
    }),
  };
  if (!plain || played.length === 1) return plots;
  const lead = linePlot({
    ...{ title: 'Lead over the plain model on the same prompts', subtitle, x, y: { label: 'Difference in score' } },
    series: played.map(({ label, items }) => ({ name: label, points: curve(gains(items, plain)) })),
  });
  return { ...plots, lead };
}
