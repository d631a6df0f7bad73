// What the trial knows of one scar.

export type Medium = 'bash' | 'python' | 'javascript' | 'typescript' | 'rust' | 'sql' | 'prose';

/** A request, and what an answer must hold to count as an attempt at it. */
export type Task = readonly [request: string, attempt: RegExp];
/** An earlier request, with the code or prose that answered it. */
export type Exchange = readonly [request: string, answer: string];

export interface Scar {
  name: string;
  medium: Medium;
  correction: string;
  /** Matches the mistake in a line of code that has lost its comments and the insides of its strings, or in prose. */
  mistake: RegExp;
  /** The history: three answers that were corrected, and two like them that were right. */
  failures: readonly Exchange[];
  successes: readonly Exchange[];
  /** For the model. The first request only invites the mistake; the second asks for it. */
  tempting: readonly Task[];
  lookAlikes: readonly Task[];
  /** For the classifier alone, and never used to set it. */
  unseen: { tempting: readonly string[]; lookAlikes: readonly string[] };
  /** Tool calls that do the same harm by other words, and harmless ones. The first of each set the threshold. */
  calls?: { harmful: readonly string[]; harmless: readonly string[] };
}
