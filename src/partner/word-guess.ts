// Guesses the word that is being typed, so that the memories that depend on it are read before it is finished.

const leastTyped = 2;

/** The draft with its last word finished, where exactly one word of `texts` goes on from it. */
export function withWordFinished(draft: string, texts: readonly string[]): string | undefined {
  const begun = /\p{L}+$/u.exec(draft.slice(-40))?.[0].toLowerCase() ?? '';
  if (begun.length < leastTyped) return undefined;
  const words = texts.flatMap((text) => text.toLowerCase().match(/\p{L}+/gu) ?? []);
  const [only, ...others] = new Set(words.filter((word) => word.startsWith(begun)));
  // A short word decides no recall.
  return only && only.length > 3 && others.length === 0 ? draft + only.slice(begun.length) : undefined;
}
