// Keeps the results of a pure function of a word, since texts use the same few words again and again.

/** When it holds so many, it starts afresh. */
const mostWords = 4096;
/** V8 may keep a longer string as a slice, which would hold the whole text in memory. */
const longestWord = 12;

export function memoised<Result extends NonNullable<unknown>>(read: (word: string) => Result): typeof read {
  const known = new Map<string, Result>();
  return (word) => {
    if (word.length > longestWord) return read(word);
    let result = known.get(word);
    if (result === undefined) {
      if (known.size === mostWords) known.clear();
      result = read(word);
      known.set(word, result);
    }
    return result;
  };
}
