// Turns a row of a GGUF tensor into numbers, for the types in which output matrices are stored.
import { GGMLQuantizationType } from '@huggingface/gguf';

export interface RowFormat {
  blockWeights: number;
  blockBytes: number;
  /** Reads the block at byte `at` into `row`, from the place `to` on. */
  decode(data: DataView, at: number, row: Float32Array, to: number): void;
}

function half(data: DataView, at: number): number {
  const bits = data.getUint16(at, true);
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size = exponent === 0 ? fraction * 2 ** -24 : ((1024 + fraction) * (1 << exponent)) / 2 ** 25;
  return bits & 0x8000 ? -size : size;
}

const unblocked = (blockBytes: number, read: (data: DataView, at: number) => number): RowFormat => ({
  blockWeights: 1,
  blockBytes,
  decode(data, at, row, to) {
    row[to] = read(data, at);
  },
});

const { F32, F16, Q8_0, Q6_K } = GGMLQuantizationType;

export const rowFormats: Partial<Record<number, RowFormat>> = {
  [F32]: unblocked(4, (data, at) => data.getFloat32(at, true)),
  [F16]: unblocked(2, half),
  // A scale, then a signed byte for each weight.
  [Q8_0]: {
    blockWeights: 32,
    blockBytes: 34,
    decode(data, at, row, to) {
      const scale = half(data, at);
      for (let index = 0; index < 32; index++) row[to + index] = scale * data.getInt8(at + 2 + index);
    },
  },
  // 128 bytes of low nibbles, 64 of high bit pairs, a signed byte to scale each 16 weights, and the block's scale.
  [Q6_K]: {
    blockWeights: 256,
    blockBytes: 210,
    decode(data, at, row, to) {
      const blockScale = half(data, at + 208);
      for (let first = 0; first < 256; first += 16) {
        const [side, quarter, column] = [first >> 7, (first >> 5) & 3, first & 31];
        const lows = at + side * 64 + (quarter & 1) * 32 + column;
        const highs = at + 128 + side * 32 + column;
        const scale = blockScale * data.getInt8(at + 192 + (first >> 4));
        for (let index = 0; index < 16; index++) {
          const low = (data.getUint8(lows + index) >> (quarter & 2 ? 4 : 0)) & 15;
          const high = (data.getUint8(highs + index) >> (quarter * 2)) & 3;
          row[to + first + index] = scale * ((low | (high << 4)) - 32);
        }
      }
    },
  },
};
