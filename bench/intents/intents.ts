// How well is the intent of a sentence told, in voices that the weights have not seen? `--only train` writes the weights.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { intents, oddsOf } from '../../src/feedback/intent/regression.ts';
import type { Benchmark } from '../harness.ts';
import { share } from '../statistics.ts';
import { type Example, examplesIn, fit, packed } from './training.ts';

const folds = 4;

export const benchmark: Benchmark = {
  description: 'Facts, wishes, remarks and kinds of question, told apart in unseen voices',
  async run({ options, progress }) {
    const examples = examplesIn(join(options.root, 'bench/cases/messages'));
    if (options.only.includes('train')) {
      writeFileSync(join(options.root, 'models/intents.json'), `${JSON.stringify(packed(fit(examples)))}\n`);
      progress('Wrote models/intents.json.');
      return { measures: [], items: [] };
    }
    const voices = [...new Set(examples.map(({ voice }) => voice))];
    const foldOf = ({ voice }: Example) => voices.indexOf(voice) % folds;
    const items = Array.from({ length: folds }, (_, fold) => {
      progress(`fold ${fold + 1}/${folds}`);
      const weights = fit(examples.filter((each) => foldOf(each) !== fold));
      return examples
        .filter((each) => foldOf(each) === fold)
        .map(({ features, ...example }) => {
          const odds = oddsOf(features, weights);
          return { ...example, guess: intents[odds.indexOf(Math.max(...odds))] };
        });
    }).flat();
    const rightAmong = (some: typeof items) => share(some.map(({ intent, guess }) => intent === guess));
    const byIntent = intents.flatMap((each) => [
      { name: `${each}: found`, figure: rightAmong(items.filter(({ intent }) => intent === each)) },
      { name: `${each}: guesses that are right`, figure: rightAmong(items.filter(({ guess }) => guess === each)) },
    ]);
    return { measures: [{ name: 'Sentences given the right intent', figure: rightAmong(items) }, ...byIntent], items };
  },
};
