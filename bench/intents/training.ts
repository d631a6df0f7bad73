// Reads the labelled messages, and fits the weights of the classifier of intents to them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { featuresOf, rows } from '../../src/feedback/intent/features.ts';
import { type Intent, intents, oddsOf } from '../../src/feedback/intent/regression.ts';
import { random, shuffled } from '../statistics.ts';

export interface Example {
  /** The name of its file. Each was written in a voice of its own. */
  voice: string;
  message: string[];
  sentence: string;
  intent: Intent;
  features: number[];
}

const label = new RegExp(`(?:^| )\\[(${intents.join('|')})\\] `);
const epochs = 16;
const rate = 0.25;
/** Each step hides this share of the features, so that no weight rests on one word. */
const dropout = 0.45;

/** A line such as "[fact] Our CI is Buildkite. [general] What is a soft fail?" */
export function labelledIn(line: string): { intent: Intent; sentence: string }[] {
  const [start, ...parts] = line.split(label);
  if (start !== '' || parts.length === 0) throw new Error(`This line does not begin with a label: ${line}`);
  return parts.flatMap((part, index) =>
    index % 2 ? [] : { intent: part as Intent, sentence: parts[index + 1] ?? '' },
  );
}

export function examplesIn(folder: string): Example[] {
  return readdirSync(folder)
    .sort()
    .flatMap((file) =>
      readFileSync(join(folder, file), 'utf8')
        .split(/\r?\n/)
        .filter(Boolean)
        .flatMap((line) => {
          const labelled = labelledIn(line);
          const message = labelled.map(({ sentence }) => sentence);
          const [voice, features] = [file.replace(/\.txt$/, ''), featuresOf(message)];
          return labelled.map((each, index) => ({ ...each, voice, message, features: features[index] ?? [] }));
        }),
    );
}

/** Seeded gradient descent, with AdaGrad's step for each row. */
export function fit(examples: readonly Example[]): Float32Array {
  const chance = random(1);
  const weights = new Float32Array(rows * intents.length);
  const squares = new Float32Array(rows).fill(1);
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { features, intent } of shuffled(examples, epoch + 1)) {
      const kept = features.filter(() => chance() >= dropout);
      const errors = oddsOf(kept, weights).map((odds, column) => odds - Number(intents[column] === intent));
      const size = errors.reduce((sum, error) => sum + error * error, 0);
      for (const row of kept) {
        squares[row] = (squares[row] ?? 0) + size;
        const step = rate / Math.sqrt(squares[row] ?? 1);
        for (let column = 0; column < intents.length; column++) {
          const cell = row * intents.length + column;
          weights[cell] = (weights[cell] ?? 0) - step * (errors[column] ?? 0);
        }
      }
    }
  }
  return weights.map((weight) => weight * (1 - dropout));
}

/** As `models/intents.json` holds them: one signed byte each. */
export function packed(weights: Float32Array): { scale: number; weights: string } {
  const scale = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / 127;
  const bytes = Int8Array.from(weights, (weight) => Math.round(weight / scale));
  return { scale, weights: Buffer.from(bytes.buffer).toString('base64') };
}
