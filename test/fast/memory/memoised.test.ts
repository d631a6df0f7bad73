// The results that are kept for words.
import { expect, it, vi } from 'vitest';
import { memoised } from '../../../src/memory/memoised.ts';

it('reads a word once, even where the result is empty', () => {
  const read = vi.fn((word: string) => word.slice(3));
  const rest = memoised(read);
  expect(['the', 'queue', 'the', 'queue'].map((word) => rest(word))).toEqual(['', 'ue', '', 'ue']);
  expect(read).toHaveBeenCalledTimes(2);
});

it('keeps neither a long word, nor words without end', () => {
  const read = vi.fn((word: string) => word.length);
  const lengthOf = memoised(read);
  lengthOf('first');
  for (let number = 0; number < 10_000; number++) lengthOf(String(number));
  read.mockClear();
  for (const word of ['first', 'internationalisation', 'internationalisation']) lengthOf(word);
  expect(read).toHaveBeenCalledTimes(3);
});
