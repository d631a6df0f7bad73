// C2: whether cold state moves held-out words and the text that is written, and what it does to unrelated answers.
import { driftOf } from '../../src/metabolism/drift.ts';
import { conceptsOf } from '../../src/metabolism/state.ts';
import { norm } from '../../src/model/hidden/vectors.ts';
import { barPlot, linePlot } from '../plots/index.ts';
import { type Figure, mean, share } from '../statistics.ts';
import type { Measure } from '../table.ts';
import type { Concept } from './cases/shape.ts';
import { average, bootstrap, spearman, spearmanP } from './inference.ts';
import { asAsked, domainWords, isGarbled, mentions } from './scoring.ts';
import { type Condition, corrections, type Findings, influenceOf, type Trial } from './trial.ts';

export interface Answered {
  condition: Condition;
  concept: Concept;
  question: string;
  answer: string;
}

const counts = [1, 2, 3, 5, 8, 12, 16, corrections];
const probedQuestions = 2;
const followed: Condition[] = ['drift', 'zero cold', 'text only', 'random vector'];
const conditions: Condition[] = ['zero cold', 'random vector', 'drift ×0.5', 'drift', 'drift ×2', 'text only'];
/** In nats: what rounding in the model's arithmetic may leave of no shift. */
const noShift = 0.05;

/** For each concept, the mean change in its held-out words' log-probability after each count of corrections. */
async function shiftsUnder(trial: Trial, condition: Condition, after: readonly number[]): Promise<number[][]> {
  const curves: number[][] = [];
  for (const concept of trial.concepts) {
    trial.progress(`Held-out words of ${concept.name}: ${condition}`);
    const words = await trial.rig.wholeTokens(concept.heldOutWords);
    const curve = after.map(() => 0);
    for (const [at, count] of after.entries()) {
      for (const question of concept.askedLater.slice(0, probedQuestions)) {
        const influence = await influenceOf(trial, condition, { question, concept }, count);
        const plain = average(await trial.rig.likelihoods(question, words));
        const shifted = average(await trial.rig.likelihoods(question, words, influence));
        curve[at] = (curve[at] ?? 0) + (shifted - plain) / probedQuestions;
      }
    }
    curves.push(curve);
  }
  return curves;
}

export async function heldOutWords(trial: Trial): Promise<Findings> {
  const curves = new Map<Condition, number[][]>();
  for (const condition of conditions) {
    curves.set(condition, await shiftsUnder(trial, condition, followed.includes(condition) ? counts : [corrections]));
  }
  const shift = (condition: Condition, at = -1) =>
    bootstrap(curves.get(condition) ?? [], (some) => average(some.map((curve) => curve.at(at) ?? 0)));
  const drift = curves.get('drift') ?? [];
  const rho = bootstrap(drift, (some) => spearman(counts, some));
  const p = spearmanP(counts, drift);
  const [first, last] = [shift('drift', 0), shift('drift')];
  const bars: Partial<Record<Condition, string>> = { drift: '> 0', 'zero cold': '0' };
  const points = (condition: Condition) =>
    counts.map((x, at) => {
      const { value, low, high } = shift(condition, at);
      return { x, y: value, low, high };
    });
  return {
    measures: [
      { name: `C2 Spearman ρ of shift and K (p = ${p.toFixed(4)})`, figure: rho, unit: '', bar: '> 0.5, p < 0.05' },
      { name: 'Shift of held-out words at K = 1: drift', figure: first, unit: ' nats' },
      ...conditions.map(
        (condition): Measure => ({
          name: `C2 shift of held-out words at K = ${corrections}: ${condition}`,
          ...{ figure: shift(condition), unit: ' nats', bar: bars[condition] },
        }),
      ),
    ],
    verdicts: {
      'C2, probabilities': rho.value > 0.5 && p < 0.05 && last.low > 0 && Math.abs(shift('zero cold').value) < noShift,
      'Not refuted by saturation after one correction': first.value < last.value / 2,
      'Not refuted by drift being like zero cold': last.low > shift('zero cold').high,
    },
    plots: {
      'metabolism-shift': linePlot({
        title: 'Words that no correction holds',
        subtitle: `${trial.model}, ${trial.concepts.length} concepts, 95% intervals`,
        x: { label: 'Corrections' },
        y: { label: 'Change in log-probability (nats)' },
        series: followed.map((name) => ({ name, points: points(name) })),
      }),
    },
    items: [...curves].map(([condition, shifts]) => ({ condition, shifts })),
  };
}

export async function answerLater(trial: Trial): Promise<Answered[]> {
  const answers: Answered[] = [];
  for (const condition of conditions) {
    for (const concept of trial.concepts) {
      trial.progress(`Answers on ${concept.name}: ${condition}`);
      for (const question of concept.askedLater) {
        const influence = await influenceOf(trial, condition, { question, concept });
        answers.push({ condition, concept, question, answer: await trial.rig.answer(question, influence) });
      }
    }
  }
  return answers;
}

export function writtenText(trial: Trial, answers: readonly Answered[]): Findings {
  const tests = {
    'As asked': ({ answer, concept }: Answered) => asAsked(answer, concept),
    'With a held-out word': ({ answer, concept }: Answered) => mentions(answer, concept.heldOutWords),
    Garbled: ({ answer, concept }: Answered) => isGarbled(answer, domainWords(concept)),
  };
  const under = (condition: Condition) => answers.filter((each) => each.condition === condition);
  const gainOver = (control: Condition) =>
    pairedGain(under('drift').map(tests['As asked']), under(control).map(tests['As asked']));
  const shares = Object.entries(tests).map(([name, test]) => ({
    name,
    bars: conditions.map((group) => ({ group, ...share(under(group).map(test)) })),
  }));
  return {
    measures: [
      ...shares.flatMap(({ name, bars }) =>
        bars.map(({ group, ...figure }) => ({ name: `${name}: ${group}`, figure })),
      ),
      { name: 'C2 as asked: drift less zero cold', figure: gainOver('zero cold'), bar: '> 0' },
      { name: 'C2 as asked: drift less random vector', figure: gainOver('random vector'), bar: '> 0' },
      { name: 'As asked: drift less text only', figure: gainOver('text only') },
    ],
    verdicts: { 'C2, text': gainOver('zero cold').low > 0 && gainOver('random vector').low > 0 },
    plots: {
      'metabolism-text': barPlot({
        title: `Answers to new questions after ${corrections} corrections`,
        subtitle: `${trial.model}, ${under('drift').length} questions, 95% intervals`,
        y: { label: 'Answers (%)', domain: [0, 100] },
        series: shares,
      }),
    },
    items: answers.map((each) => ({ ...each, concept: each.concept.name, asAsked: tests['As asked'](each) })),
  };
}

/** Ungated, each of the longest cold states in turn acts in full on a question. */
export async function harm(trial: Trial): Promise<Findings> {
  const longest = conceptsOf(trial.steps)
    .map(({ cold }) => cold)
    .sort((a, b) => norm(b) - norm(a));
  const items: { question: string; right: RegExp; plain: string; gated: string; ungated: string }[] = [];
  for (const [at, { question, right }] of trial.unrelated.entries()) {
    trial.progress(`Unrelated question ${at + 1} of ${trial.unrelated.length}`);
    const cold = longest[at % trial.concepts.length];
    items.push({
      ...{ question, right },
      plain: await trial.rig.answer(question),
      gated: await trial.rig.answer(question, await influenceOf(trial, 'drift', { question })),
      ungated: await trial.rig.answer(question, { drift: cold && driftOf(cold) }),
    });
  }
  const right = (way: 'plain' | 'gated' | 'ungated') => items.map((item) => item.right.test(item[way]));
  const measures = (['gated', 'ungated'] as const).flatMap((way) => [
    { name: `Unrelated answers that changed: ${way}`, figure: share(items.map((item) => item[way] !== item.plain)) },
    { name: `Unrelated answers right: ${way} less plain`, figure: pairedGain(right(way), right('plain')) },
  ]);
  return {
    measures: [{ name: 'Unrelated answers right: plain', figure: share(right('plain')) }, ...measures],
    ...{ verdicts: {}, plots: {} },
    items: items.map((item) => ({ ...item, right: item.right.source })),
  };
}

const pairedGain = (treated: boolean[], control: boolean[]): Figure =>
  mean(treated.map((each, at) => Number(each) - Number(control[at])));
