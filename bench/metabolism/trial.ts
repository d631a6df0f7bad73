// Teaches all concepts to one state, in turns, and says what each condition makes of that state.
import { createHash } from 'node:crypto';
import { stepOf } from '../../src/metabolism/digest.ts';
import { bearingOn, driftOf, fullScale } from '../../src/metabolism/drift.ts';
import { conceptsOf, type Step } from '../../src/metabolism/state.ts';
import { norm, scaled, unit, type Vector } from '../../src/model/hidden/vectors.ts';
import { random } from '../statistics.ts';
import type { Measure } from '../table.ts';
import type { Cases, Concept } from './cases/shape.ts';
import type { Influence, Rig } from './rig.ts';

export interface TaughtStep extends Step {
  concept: Concept;
  /** From 1, among its concept's. */
  number: number;
  question: string;
  answer: string;
}

export interface Trial extends Cases {
  model: string;
  rig: Rig;
  steps: TaughtStep[];
  progress(line: string): void;
}

/** A part of the experiment gives its figures, and its verdicts by name. */
export interface Findings {
  measures: Measure[];
  verdicts: Record<string, boolean>;
  plots: Record<string, string>;
  items: unknown[];
}

export const corrections = 20;
/** The scale of each condition with drift, as a multiple of the product's. */
export const scales = { 'drift ×0.5': 0.5, drift: 1, 'drift ×2': 2 } as const;
export type Condition = 'zero cold' | 'text only' | 'random vector' | keyof typeof scales;

/** The plain model's answers are corrected, whatever they say, and a sleep follows each correction. */
export async function teach(rig: Rig, concepts: Concept[], progress: Trial['progress']): Promise<TaughtStep[]> {
  const steps: TaughtStep[] = [];
  for (let number = 1; number <= corrections; number++) {
    progress(`Correction ${number} of ${corrections}`);
    for (const concept of concepts) {
      const text = concept.corrections[number - 1] ?? '';
      const question = concept.taughtOn[(number - 1) % concept.taughtOn.length] ?? '';
      const exchange = { text, question, answer: await rig.answer(question) };
      steps.push({
        ...exchange,
        ...(await stepOf(rig.space, rig.embedder, exchange)),
        concept,
        number,
        consolidated: true,
      });
    }
  }
  return steps;
}

/** After `count` corrections of each concept. Only the text control is told which concept the question is of. */
export async function influenceOf(
  { rig, steps }: Trial,
  condition: Condition,
  { question, concept }: { question: string; concept?: Concept },
  count = corrections,
): Promise<Influence> {
  if (condition === 'text only') return { corrections: concept?.corrections.slice(0, count) };
  const consolidated = condition !== 'zero cold';
  const taught = steps.filter(({ number }) => number <= count).map((step) => ({ ...step, consolidated }));
  const cold = bearingOn(conceptsOf(taught), await rig.embedding(question))?.cold;
  if (!cold) return {};
  // The zero vector goes through the bias like any other.
  if (condition === 'zero cold') return { drift: [...cold] };
  if (condition === 'random vector')
    return { drift: driftOf(scaled(randomDirection(question, cold.length), norm(cold))) };
  return { drift: driftOf(cold, fullScale * scales[condition]) };
}

/** Uniform on the sphere, and always the same for one text. */
export function randomDirection(text: string, width: number): Vector {
  const next = random(createHash('sha256').update(text).digest().readUInt32BE());
  const normal = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  return unit(Float32Array.from({ length: width }, normal));
}
