// The intents that a sentence can have, and how weights turn its features into their odds.

export const intents = [
  /** States something lasting about the project. */
  'fact',
  /** A lasting wish about answers. */
  'rule',
  /** Neither asks nor lasts: a symptom, a reason for asking, small talk. */
  'scene',
  /** Asks for what only the user could have told. */
  'project',
  /** Asks for knowledge, advice or a command that a stranger could give. */
  'general',
  'code',
  /** Asks for arithmetic on numbers that the message gives. */
  'sum',
  /** Asks to draft, sum up or explain a text. */
  'text',
  /** Asks what the user has said of how to answer. */
  'wishes',
  /** Asks what the partner is or has done. */
  'self',
  /** Means nothing without the last answer. */
  'more',
] as const;
export type Intent = (typeof intents)[number];

/** Multinomial logistic regression. `weights` has one row for each feature and a column for each intent. */
export function oddsOf(features: readonly number[], weights: ArrayLike<number>, scale = 1): number[] {
  const scores = intents.map((_, column) =>
    features.reduce((sum, row) => sum + (weights[row * intents.length + column] ?? 0), 0),
  );
  const best = Math.max(...scores);
  const raised = scores.map((score) => Math.exp((score - best) * scale));
  const total = raised.reduce((sum, each) => sum + each, 0);
  return raised.map((each) => each / total);
}
