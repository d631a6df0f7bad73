import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PieceBatches } from '../../../../src/model/worker/piece-batches.ts';

function batched(pieces, msEach) {
  const sent = [];
  let time = 0;
  const batches = new PieceBatches(
    (text) => sent.push(text),
    () => time,
  );
  for (const piece of pieces) {
    time += msEach;
    batches.add(piece);
  }
  batches.flush();
  return sent;
}

test('the start goes at once, then a few tokens at a time, and each line as it ends', () => {
  expect(batched([...'abcdefghijkl\nm'], 50)).toEqual([...'abcdefgh', 'ijk', 'l\n', 'm']);
});

test('a slow model has each token passed on', () => {
  expect(batched([...'abcdefghijkl'], 200)).toHaveLength(12);
});

test('nothing is lost, reordered or sent empty', () => {
  fc.assert(
    fc.property(fc.array(fc.string(), { maxLength: 40 }), fc.nat(300), (pieces, msEach) => {
      const sent = batched(pieces, msEach);
      expect(sent.join('')).toBe(pieces.join(''));
      expect(sent).not.toContain('');
    }),
    { seed: 1 },
  );
});
