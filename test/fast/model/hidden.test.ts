// Reading an output matrix from a file, the step that a correction gives, and when a drift rests.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GGMLQuantizationType } from '@huggingface/gguf';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { naturalGradient } from '../../../src/model/hidden/natural-gradient.ts';
import { OutputMatrix } from '../../../src/model/hidden/output-matrix.ts';
import { Pull } from '../../../src/model/hidden/pull.ts';
import { rowFormats } from '../../../src/model/hidden/row-formats.ts';
import { temporaryFolder } from '../../support/partner.ts';

const { F32, F16, Q8_0, Q6_K, Q2_K } = GGMLQuantizationType;
const seeded = { seed: 1, numRuns: 30 };
const whole = (min: number, max: number, length: number) =>
  fc.array(fc.integer({ min, max }), { minLength: length, maxLength: length });
/** A quarter, as a half-precision float. */
const quarter = [0x00, 0x34];

function decoded(type: number, bytes: number[]): number[] {
  const row = new Float32Array(rowFormats[type].blockWeights);
  expect(bytes).toHaveLength(rowFormats[type].blockBytes);
  rowFormats[type].decode(new DataView(Uint8Array.from(bytes).buffer), 0, row, 0);
  return [...row];
}

function matrixOf(rows: number[][], more = {}): OutputMatrix {
  const path = join(temporaryFolder(), 'model.gguf');
  writeFileSync(path, Buffer.concat([Buffer.alloc(7), Buffer.from(Float32Array.from(rows.flat()).buffer)]));
  const place = { dimensions: [rows[0].length, rows.length], ggmlType: F32, fileOffset: 7, filePart: 1 };
  return new OutputMatrix(path, [
    { ...place, name: 'token_embd.weight', fileOffset: 0 },
    { ...place, name: 'output.weight', ...more },
  ]);
}

it('reads half precision, the smallest and the largest too', () => {
  const halves = [quarter, [0x00, 0xc1], [0x01, 0x00], [0xff, 0x7b]];
  expect(halves.flatMap((bytes) => decoded(F16, bytes))).toEqual([0.25, -2.5, 2 ** -24, 65504]);
});

it('reads any Q8_0 block', () => {
  fc.assert(
    fc.property(whole(-128, 127, 32), (weights) => {
      expect(decoded(Q8_0, [...quarter, ...weights])).toEqual(weights.map((weight) => weight / 4));
    }),
    seeded,
  );
});

it('reads any Q6_K block', () => {
  fc.assert(
    fc.property(whole(0, 63, 256), whole(-128, 127, 16), (levels, scales) => {
      const [lows, highs] = [[], []];
      for (const side of [0, 1]) {
        for (let column = 0; column < 32; column++) {
          const [a, b, c, d] = [0, 32, 64, 96].map((start) => levels[128 * side + start + column]);
          lows[64 * side + column] = (a & 15) | ((c & 15) << 4);
          lows[64 * side + column + 32] = (b & 15) | ((d & 15) << 4);
          highs[32 * side + column] = (a >> 4) | ((b >> 4) << 2) | ((c >> 4) << 4) | ((d >> 4) << 6);
        }
      }
      const weights = levels.map((level, at) => (scales[at >> 4] / 4) * (level - 32));
      expect(decoded(Q6_K, [...lows, ...highs, ...scales, ...quarter])).toEqual(weights);
    }),
    seeded,
  );
});

it('projects a drift over every slice, in logits whatever the size of the rows', async () => {
  const rows = Array.from({ length: 2560 }, (_, at) => [at < 1280 ? 35 : 25, 9]);
  const matrix = matrixOf(rows);
  expect([...(await matrix.logits([3, 1]))]).toEqual(rows.map((_, at) => (at < 1280 ? 3 : -3)));
  expect([...(await matrix.logits([3, 1], [2559, 0]))]).toEqual([-3, 3]);
  await expect(matrix.logits([1, 2, 3])).rejects.toThrow(/another model/);
});

it('refuses a type that it cannot read, and a file that is cut short', async () => {
  expect(() => matrixOf([[1]], { ggmlType: Q2_K })).toThrow(/stored as Q2_K.*F32, F16, Q8_0, Q6_K/);
  await expect(matrixOf([[1]], { fileOffset: 9 }).rows([0])).rejects.toThrow(/cut short/);
});

it('steps toward a wanted token, and spares a direction in which the expected tokens differ', async () => {
  const others = Array.from({ length: 60 }, () => [0, 0, 0]);
  const matrix = matrixOf([[1, 1, 0], [0, 1, 0], [0, -1, 0], ...others]);
  const expected = new Map([1, 2].map((token) => [token, 0.5]));
  const [toward, spared] = await naturalGradient(matrix, [{ token: 0, expected, weight: 1 }]);
  expect(toward).toBeGreaterThan(3 * spared);
  expect((await naturalGradient(matrix, [{ token: 0, expected, weight: -1 }]))[0]).toBeCloseTo(-toward);
  expect([...(await naturalGradient(matrix, [{ token: 0, expected, weight: 0 }]))]).toEqual([0, 0, 0]);
});

it('limits a pull, and rests it for twice as long after each favoured token', () => {
  const pull = new Pull(Float32Array.of(0, 50));
  expect(pull.logits[1]).toBeLessThan(10);
  const written = [];
  while (written.length < 100) written.push(pull.actsAfter(written) ? 1 : 0);
  expect(written.flatMap((token, at) => (token ? [at] : []))).toEqual([0, 13, 38, 87]);
});
