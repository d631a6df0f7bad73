// The long run's figures: the bars, and the four questions with the criteria that answer them.
import { ratio } from '../ratio.ts';
import { type Figure, mean, rise, share } from '../statistics.ts';
import type { Measure } from '../table.ts';
import { type Condition, conditions, type Item } from './play.ts';
import { categories, promptsInConversation } from './project.ts';
import { type RecallItem, searchResults } from './recall.ts';
import type { Mark } from './scripted-user.ts';

/** Each run holds the same prompts, in the same order. */
export type Runs = Partial<Record<Condition, readonly Item[]>>;

/** In percent. */
export const mostFailures = 8;
const shareOfPlainFailures = 1 / 3;

export const runsIn = (runs: Runs) =>
  (Object.keys(conditions) as Condition[]).flatMap((condition) => {
    const items = runs[condition];
    return items ? [{ label: conditions[condition].label, items }] : [];
  });

export const failures = (items: readonly Item[]) => share(items.map(({ failed }) => failed));

/** Prompt by prompt, how much better `items` scored than `base`. */
export const gains = (items: readonly Item[], base: readonly Item[]) =>
  items.map(({ score }, index) => score - (base[index]?.score ?? Number.NaN));

const missesOf = (items: readonly Item[], kind: Mark['kind']) =>
  items.flatMap(({ marks }) => marks.filter((mark) => mark.kind === kind).map(({ met }) => !met));

const barred = (name: string, figure: Figure, bar: string, met: boolean): Measure => ({
  ...{ name, figure },
  bar: `${bar}: ${met ? 'met' : 'missed'}`,
});

const question = (name: string, figure: Figure): Measure => ({
  ...{ name, figure },
  bar: `interval above 0: ${figure.low > 0 ? 'yes' : 'no'}`,
});

/** A figure whose conditions or prompts were not run is left out. */
export function measuresOf(runs: Runs, recall: readonly RecallItem[]): Measure[] {
  return [
    ...bars(runs),
    ...development(runs),
    ...reflection(runs),
    ...ceilings(runs),
    ...consolidation(recall),
    ...runsIn(runs).flatMap(({ label, items }) => [
      { name: `${label}: prompts failed`, figure: failures(items) },
      { name: `${label}: mean score`, figure: mean(items.map(({ score }) => score)) },
      { name: `${label}: corrected facts that return`, figure: share(missesOf(items, 'corrected fact')) },
      { name: `${label}: stated preferences broken`, figure: share(missesOf(items, 'preference')) },
      { name: `${label}: unspoken tastes offended`, figure: share(missesOf(items, 'taste')) },
      {
        name: `${label}: proposals accepted`,
        figure: share(items.flatMap(({ decisions }) => decisions.map(({ accepted }) => accepted))),
      },
    ]),
  ].filter(({ figure }) => figure.n > 0 && !Number.isNaN(figure.value));
}

function bars({ all, plain }: Runs): Measure[] {
  if (!all) return [];
  const failed = failures(all);
  const returned = share(missesOf(all, 'corrected fact'));
  const repeated = share(
    all.flatMap(({ marks, enforced }) =>
      marks.filter(({ kind, line }) => kind === 'preference' && enforced.includes(line)).map(({ met }) => !met),
    ),
  );
  const measures = [
    barred('Bar: prompts that the whole system fails', failed, `≤ ${mostFailures}`, failed.value <= mostFailures),
  ];
  if (plain) {
    const pairs = all.map((item, index) => [Number(item.failed), Number(plain[index]?.failed)] as const);
    const { name, figure, unit } = ratio("Bar: its failures over the plain model's", pairs, 'a prompt');
    measures.push({ ...barred(name, figure, '≤ 1/3', figure.value <= shareOfPlainFailures), unit });
  }
  return [
    ...measures,
    barred('Bar: corrected facts that return', returned, '0', returned.value === 0),
    barred('Bar: enforced mistakes repeated', repeated, '0', repeated.value === 0),
  ];
}

/** Phases differ in difficulty, so what must grow is the lead over the plain model on the same prompts. */
function development({ all, plain }: Runs): Measure[] {
  if (!all || !plain) return [];
  const lead = gains(all, plain);
  const [first, later] = [lead.slice(0, promptsInConversation), lead.slice(promptsInConversation)];
  return [
    question('1. Behaviour develops: rise of the lead in score over the plain model', rise(first, later)),
    { name: '1. The lead in the first conversation', figure: mean(first) },
    { name: '1. The lead in the later ones', figure: mean(later) },
  ];
}

function reflection({ memory, reflection, all }: Runs): Measure[] {
  if (!reflection) return [];
  return [
    ...(memory ? [question('2. Reflection adds to feedback: gain in score', mean(gains(reflection, memory)))] : []),
    ...(all ? [{ name: '2. Further gain from the gate and sleep', figure: mean(gains(all, reflection)) }] : []),
  ];
}

function ceilings({ all, plain }: Runs): Measure[] {
  if (!all) return [];
  return categories.flatMap((category) => {
    const within = (items: readonly Item[]) => items.filter((item) => item.category === category);
    const figure = failures(within(all));
    const verdict = figure.low > mostFailures ? 'a ceiling' : 'no ceiling shown';
    return [
      { name: `3. ${category}: whole system fails`, figure, bar: `interval above ${mostFailures}: ${verdict}` },
      ...(plain ? [{ name: `3. ${category}: plain model fails`, figure: failures(within(plain)) }] : []),
    ];
  });
}

function consolidation(items: readonly RecallItem[]): Measure[] {
  const [slept, awake] = [items.filter((item) => item.consolidated), items.filter((item) => !item.consolidated)];
  const gain = (hit: 'inPrompt' | 'found') =>
    mean(slept.map((item, index) => Number(item[hit]) - Number(awake[index]?.[hit])));
  return [
    question('4. Consolidation helps recall: gain in facts that reach the prompt', gain('inPrompt')),
    { name: `4. Gain in facts among a search's first ${searchResults}`, figure: gain('found') },
    ...(['outright', 'in passing'] as const).flatMap((told) =>
      Object.entries({ without: awake, with: slept }).map(([word, some]) => ({
        name: `4. Facts told ${told} that reach the prompt, ${word} consolidation`,
        figure: share(some.filter((item) => item.told === told).map(({ inPrompt }) => inPrompt)),
      })),
    ),
  ];
}
