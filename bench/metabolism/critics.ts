// C3: the drift critic against critics that see only strings, on the same episodes and with the same learner.
import { termsOf } from '../../src/memory/terms.ts';
import { featuresOf, trainCritic } from '../../src/metabolism/critic.ts';
import { bearingOn } from '../../src/metabolism/drift.ts';
import { conceptsOf } from '../../src/metabolism/state.ts';
import { likeness, termSet } from '../../src/reflection/likeness.ts';
import type { Measure } from '../table.ts';
import type { Answered } from './behaviour.ts';
import { areaUnderCurve, bootstrap } from './inference.ts';
import { asAsked } from './scoring.ts';
import type { Findings, Trial } from './trial.ts';

const critics = ['drift', 'overlap', 'overlap and words'] as const;
type Critic = (typeof critics)[number];
const folds = 4;
/** The string critics look at the corrections of this many of the likest questions, as many as a concept has. */
const nearest = 20;

/** The answer's length, its likeness to corrected questions and answers, and how much it has of the corrections' words. */
function overlapOf({ steps }: Trial, { question, answer }: Answered): number[] {
  const [asked, said] = [termSet(question), termSet(answer)];
  const near = steps
    .map((step) => ({ ...step, likeness: likeness(asked, termSet(step.question)) }))
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, nearest);
  const wishedBy = (some: readonly { text: string; question: string }[]) => {
    const wished = some.flatMap((step) => termsOf(step.text).filter((term) => !termsOf(step.question).includes(term)));
    const counts = [...said].map((term) => (asked.has(term) ? 0 : wished.filter((each) => each === term).length));
    return [counts.reduce((sum, count) => sum + count, 0), Math.max(0, ...counts), counts.filter(Boolean).length];
  };
  return [
    said.size / 10,
    near[0]?.likeness ?? 0,
    Math.max(...near.map((step) => likeness(said, termSet(step.answer)))),
    ...[...wishedBy(near), ...wishedBy(steps)].map(Math.log1p),
  ];
}

/** An episode is judged by critics that were trained on the answers to other questions. */
export async function compareCritics(trial: Trial, answers: readonly Answered[]): Promise<Findings> {
  trial.progress('Critics');
  const distinct = [...new Map(answers.map((each) => [`${each.question}\n${each.answer}`, each])).values()];
  const vocabulary = [...new Set(distinct.flatMap(({ answer }) => termsOf(answer)))];
  const concepts = conceptsOf(trial.steps);
  const episodes: { question: string; fold: number; corrected: boolean; features: Record<Critic, number[]> }[] = [];
  for (const each of distinct) {
    const { question, answer, concept } = each;
    const bearing = bearingOn(concepts, await trial.rig.embedding(question));
    // As in the product, the critic sees no answer on which no concept bears.
    if (!bearing) continue;
    const [overlap, said] = [overlapOf(trial, each), termSet(answer)];
    const features = {
      drift: await featuresOf(trial.rig.space, bearing.error, answer),
      overlap,
      'overlap and words': [...overlap, ...vocabulary.map((term) => Number(said.has(term)))],
    };
    const fold = concept.askedLater.indexOf(question) % folds;
    episodes.push({ question, fold, corrected: !asAsked(answer, concept), features });
  }
  const judged = critics.flatMap((critic) =>
    Array.from({ length: folds }, (_, fold) => {
      const examples = episodes.map((each) => ({ ...each, features: each.features[critic] }));
      const risk = trainCritic(examples.filter((each) => each.fold !== fold));
      return examples
        .filter((each) => each.fold === fold)
        .map(({ question, corrected, features }) => ({ critic, question, corrected, risk: risk(features) }));
    }).flat(),
  );
  const byQuestion = [...new Set(episodes.map(({ question }) => question))].map((question) =>
    judged.filter((each) => each.question === question),
  );
  type Groups = readonly (typeof judged)[];
  const area = (critic: Critic) => (some: Groups) => areaUnderCurve(some.flat().filter((it) => it.critic === critic));
  const rival = area('overlap')(byQuestion) >= area('overlap and words')(byQuestion) ? 'overlap' : 'overlap and words';
  const figureOf = (statistic: (some: Groups) => number) => ({
    ...bootstrap(byQuestion, statistic),
    n: episodes.length,
  });
  const margin = figureOf((some) => area('drift')(some) - area(rival)(some));
  return {
    measures: [
      ...critics.map((critic): Measure => ({ name: `C3 AUC: ${critic}`, figure: figureOf(area(critic)), unit: '' })),
      { name: 'C3 AUC: drift less the better string critic', figure: margin, unit: '', bar: '> 0' },
    ],
    verdicts: { C3: margin.low > 0 },
    plots: {},
    items: judged,
  };
}
