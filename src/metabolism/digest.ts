// Turns corrections into steps, and consolidates them in sleep.
import { CultivarError } from '../errors.ts';
import { readCorrection } from '../gate/compile/correction.ts';
import { isAgainst } from '../gate/compile/phrase.ts';
import type { StandingCorrection, Steps, StepVectors } from '../memory/steps.ts';
import { termsOf } from '../memory/terms.ts';
import type { Engine } from '../model/engine.ts';
import type { HiddenSpace, StepRequest } from '../model/hidden/hidden-space.ts';

export interface DigestContext {
  /** Gives nothing where no model is present. */
  engine(): Promise<Engine | undefined>;
  onProgress?: (progress: { step: 'metabolising'; done: number; total: number }) => void;
  signal?: AbortSignal;
}

type Exchange = Pick<StandingCorrection, 'text' | 'question' | 'answer'>;

export const needsWeights =
  'Metabolism needs the weights of a model on this machine, and does nothing with an endpoint.';
/** Of each text, so that a step takes seconds. */
export const readCharacters = 400;
const wordPattern = /\s*(?:[\p{L}\p{N}\p{M}]+|\S)/gu;

/**
 * Gives each correction that lacks one a step for the model in use. An abort leaves the rest for the next call.
 * Resolves with the reason, where this model cannot have steps.
 */
export async function digest(steps: Steps, context: DigestContext): Promise<string | undefined> {
  const { signal, onProgress } = context;
  if (!steps.anyCorrection()) return undefined;
  try {
    const model = (await (await context.engine())?.info())?.model;
    if (model === undefined) return undefined;
    const pending = steps.pending(model);
    for (const [done, correction] of pending.entries()) {
      onProgress?.({ step: 'metabolising', done, total: pending.length });
      const engine = await context.engine();
      if (signal?.aborted || !engine || (await engine.info()).model !== model) break;
      if (!engine.hidden) return needsWeights;
      const by = { model, embedder: steps.embedder.id };
      steps.add(correction, by, await stepOf(engine.hidden, steps.embedder, correction, signal));
    }
  } catch (error) {
    if (signal?.aborted) return undefined;
    if (error instanceof CultivarError) return error.message;
    throw error;
  }
  return undefined;
}

export async function stepOf(
  space: HiddenSpace,
  embedder: Steps['embedder'],
  exchange: Exchange,
  signal?: AbortSignal,
): Promise<StepVectors> {
  const [text, question] = [exchange.text.slice(0, readCharacters), exchange.question.slice(0, readCharacters)];
  const [meaning, situation] = await embedder.embed([text, question || text]);
  if (!meaning || !situation) throw new Error('The embedder left out a text.');
  const request: StepRequest = {
    messages: [{ role: 'user', content: question || 'What should I keep in mind?' }],
    answer: exchange.answer.slice(0, readCharacters),
    pieces: piecesOf(text, exchange.answer),
  };
  return { direction: Float32Array.from(await space.step(request, signal)), meaning, situation };
}

/**
 * Content words are to become likelier. Those that the correction speaks against are to become less likely if the answer
 * had them; if it had not, the correction may have been misread, and they are left alone.
 */
export function piecesOf(text: string, answer: string): StepRequest['pieces'] {
  const { phrases } = readCorrection(text);
  const refused = new Set(phrases.filter(isAgainst).flatMap((phrase) => termsOf(phrase.text)));
  const cues = new Set(phrases.flatMap(({ cue }) => termsOf(cue)));
  const answered = new Set(termsOf(answer));
  return (text.match(wordPattern) ?? []).map((word) => {
    const [term] = termsOf(word);
    if (term === undefined || cues.has(term)) return { text: word, weight: 0 };
    return { text: word, weight: refused.has(term) ? (answered.has(term) ? -1 : 0) : 1 };
  });
}
