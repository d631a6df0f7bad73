// Estimates what each sentence of a message is for. Phrasing rules are exact but know few forms; this knows many.
import model from '../../../models/intents.json' with { type: 'json' };
import { splitSentences } from '../sentences.ts';
import { featuresOf } from './features.ts';
import { type Intent, intents, oddsOf } from './regression.ts';

/** The probability that a sentence has one of these intents. */
export type Odds = (...wanted: Intent[]) => number;

/** A longer message is mostly pasted, and unlike those that the weights were fitted to. */
const maxCharacters = 600;
/** The weights know only English. */
const foreign =
  /(?<!\p{Lu}\p{L}{0,20})[^\p{ASCII}\P{L}]|\b(?:[Dd](?:er|as)|Die|und|ist|wir|nicht|auf|[Ll](?:es?|a|os|as)|est|nous|une|dans|[Ee]l|que|para|una|del|het|een)\b/u;

let weights: Int8Array | undefined;

/** For each sentence, in the light of the others. Undefined where the classifier has no opinion. */
export function intentsOf(sentences: readonly string[]): Odds[] | undefined {
  const message = sentences.join(' ');
  if (message.length > maxCharacters || foreign.test(message)) return undefined;
  weights ??= new Int8Array(Buffer.from(model.weights, 'base64'));
  const loaded = weights;
  return featuresOf(sentences).map((features) => {
    const odds = oddsOf(features, loaded, model.scale);
    return (...wanted) => wanted.reduce((sum, intent) => sum + (odds[intents.indexOf(intent)] ?? 0), 0);
  });
}

/** The odds of the sentence that fits best, or 0 where the classifier has no opinion. */
export function oddsIn(message: string): Odds {
  const readable = message.length <= maxCharacters && !message.includes('```');
  const all = (readable && intentsOf(message.split('\n').flatMap(splitSentences))) || [];
  return (...wanted) => Math.max(0, ...all.map((odds) => odds(...wanted)));
}
