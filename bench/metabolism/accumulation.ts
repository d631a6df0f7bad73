// C1 and C4: whether cold state compounds, and what addresses its replay.
import { termsOf } from '../../src/memory/terms.ts';
import { conceptsOf, leastCluster, type Replay, replayByVector, type Step } from '../../src/metabolism/state.ts';
import { difference, meanOf, norm, unit, type Vector } from '../../src/model/hidden/vectors.ts';
import { linePlot } from '../plots/index.ts';
import { share } from '../statistics.ts';
import type { Measure } from '../table.ts';
import { average, bootstrap, slope } from './inference.ts';
import { corrections, type Findings, randomDirection, type Trial } from './trial.ts';

/** Case, order, endings and stop words do not change it. */
const keyOf = ({ text }: Step) => [...new Set(termsOf(text))].sort().join(' ');

export const replays = {
  'by vector': replayByVector,
  off: () => undefined,
  'by hash': (step, bank) => {
    const same = bank.filter((other) => keyOf(other) === keyOf(step));
    return same.length >= leastCluster ? unit(meanOf(same.map(({ direction }) => direction))) : undefined;
  },
  // No fair rival: it fires when the product's does, and the hash chooses the direction too.
  'with a direction from the hash': (step, bank) =>
    replayByVector(step, bank) && randomDirection(keyOf(step), step.direction.length),
} satisfies Record<string, Replay>;

/** The length of the sum over the sum of the lengths. */
const indexOf = (moves: readonly Vector[]) => norm(meanOf(moves)) / average(moves.map(norm));

/** Each taught concept is followed in the state that took most of its corrections, whatever else that took. */
function coursesOf({ steps, concepts }: Trial, replay: Replay) {
  const states = conceptsOf(steps, replay);
  return concepts.map((concept) => {
    const own = steps.filter((step) => step.concept === concept);
    const held = (state: { steps: Step[] }) => own.filter((step) => state.steps.includes(step)).length;
    const state = states.reduce((best, each) => (held(each) > held(best) ? each : best));
    const zero = new Float32Array(state.cold.length);
    const colds = Array.from({ length: corrections + 1 }, (_, count) => {
      const last = steps.findLast((step) => step.number <= count && state.steps.includes(step));
      return (last && state.course[state.steps.indexOf(last)]?.cold) ?? zero;
    });
    return {
      concept: concept.name,
      lengths: colds.map(norm),
      index: indexOf(colds.slice(1).map((cold, at) => difference(cold, colds[at] ?? zero))),
      rawIndex: indexOf(own.map(({ direction }) => direction)),
      together: own.map((step) => state.steps.includes(step)),
      strangers: state.steps.length - held(state),
      fired: own.slice(leastCluster - 1).map((step) => state.course[state.steps.indexOf(step)]?.replayed ?? false),
    };
  });
}

export function accumulation(trial: Trial): Findings {
  const summary = (name: keyof typeof replays) => {
    const courses = coursesOf(trial, replays[name]);
    const slopes = courses.map(({ lengths }) => slope(lengths));
    const index = bootstrap(
      courses.map((course) => course.index),
      average,
    );
    return { name, courses, slopes, index, fired: share(courses.flatMap(({ fired }) => fired)) };
  };
  const all = [
    summary('by vector'),
    summary('off'),
    summary('by hash'),
    summary('with a direction from the hash'),
  ] as const;
  const [vector, off, hash, hashed] = all;
  const rise = bootstrap(vector.slopes, average);
  const pairs = vector.slopes.map((on, at) => ({ on, off: off.slopes[at] ?? 0 }));
  const without = bootstrap(
    pairs,
    (some) => (100 * average(some.map((it) => it.off))) / average(some.map((it) => it.on)),
  );
  const raw = bootstrap(vector.courses, (some) => average(some.map(({ rawIndex }) => rawIndex)));
  const measures: Measure[] = [
    { name: 'Corrections in their concept’s state', figure: share(vector.courses.flatMap(({ together }) => together)) },
    { name: 'C1 slope of the cold norm', figure: rise, unit: '', bar: '> 0' },
    { name: 'C1 index of cold’s steps', figure: vector.index, unit: '', bar: '≥ 0.6' },
    { name: 'C1 slope with replay off, of that with it', figure: without, bar: '≤ 25%' },
    { name: 'Index of the corrections’ own steps', figure: raw, unit: '' },
    { name: 'C4 replay by vector fires', figure: vector.fired, bar: '> 50%' },
    { name: 'C4 replay by hash fires', figure: hash.fired },
    { name: 'C4 index with replay by hash', figure: hash.index, unit: '', bar: '< 0.6' },
    { name: 'Index where the hash gives the direction too', figure: hashed.index, unit: '' },
  ];
  const series = all.map(({ name, courses }) => ({
    name: `Replay ${name}`,
    points: Array.from({ length: corrections + 1 }, (_, x) => {
      const { value, low, high } = bootstrap(courses, (some) => average(some.map(({ lengths }) => lengths[x] ?? 0)));
      return { x, y: value, low, high };
    }),
  }));
  return {
    measures,
    verdicts: {
      C1: rise.low > 0 && vector.index.value >= 0.6 && without.value <= 25,
      C4: vector.fired.low > 50 && hash.index.value < 0.6,
      'Not refuted by an index below 0.3': vector.index.value >= 0.3,
    },
    plots: {
      'metabolism-cold': linePlot({
        title: 'Cold state as corrections add up',
        subtitle: `${trial.model}, ${trial.concepts.length} concepts, 95% intervals`,
        x: { label: 'Corrections' },
        y: { label: 'Length of cold' },
        series,
      }),
    },
    items: all.flatMap(({ name, courses }) => courses.map((course) => ({ replay: name, ...course }))),
  };
}
