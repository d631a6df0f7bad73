// Reads the matrix that turns a model's final hidden state into logits from its file, a slice at a time.
import { type FileHandle, open } from 'node:fs/promises';
import { GGMLQuantizationType } from '@huggingface/gguf';
import { CultivarError } from '../../errors.ts';
import { partsOf } from '../library/gguf-names.ts';
import { type RowFormat, rowFormats } from './row-formats.ts';
import { difference, dot, meanOf, norm, type Vector } from './vectors.ts';

export interface TensorPlace {
  name: string;
  /** The length of a row, then the number of rows. */
  dimensions: readonly (number | bigint)[];
  ggmlType: number;
  fileOffset: number | bigint;
  /** Counted from 1. */
  filePart: number;
}

/** Rows from all over the vocabulary. */
export interface Sample {
  rows: Vector[];
  centre: Vector;
  /** A row's mean distance from the centre. A drift is divided by it, so that its length is in logits in any model. */
  spread: number;
}

const sampleSize = 512;
const sliceRows = 1024;

export class OutputMatrix {
  readonly width: number;
  readonly #height: number;
  readonly #path: string;
  readonly #start: number;
  readonly #format: RowFormat;
  readonly #rowBytes: number;
  #sample?: Sample;

  /** A model without an output tensor uses its table of token embeddings as one. */
  constructor(modelPath: string, tensors: readonly TensorPlace[]) {
    const named = (wanted: string) => tensors.find(({ name }) => name === wanted);
    const tensor = named('output.weight') ?? named('token_embd.weight');
    const format = tensor && rowFormats[tensor.ggmlType];
    if (!tensor || !format) {
      const name = (type: number | string) => GGMLQuantizationType[Number(type)] ?? 'an unknown type';
      const found = tensor ? `is stored as ${name(tensor.ggmlType)}` : 'was not found';
      const readable = Object.keys(rowFormats).map(name).join(', ');
      const message = `This model's output matrix ${found}, and metabolism reads only ${readable}. Choose another quantisation, such as Q4_K_M.`;
      throw new CultivarError('bad-model', message);
    }
    this.width = Number(tensor.dimensions[0]);
    this.#height = Number(tensor.dimensions[1]);
    this.#path = partsOf(modelPath)[tensor.filePart - 1] ?? modelPath;
    this.#start = Number(tensor.fileOffset);
    this.#format = format;
    this.#rowBytes = (this.width / format.blockWeights) * format.blockBytes;
  }

  rows(tokens: readonly number[]): Promise<Vector[]> {
    return this.#withFile(async (file) => {
      const rows: Vector[] = [];
      for (const token of tokens) {
        rows.push(this.#decode(await this.#read(file, token, 1), 0, new Float32Array(this.width)));
      }
      return rows;
    });
  }

  async sample(): Promise<Sample> {
    if (this.#sample) return this.#sample;
    const size = Math.min(sampleSize, this.#height);
    const rows = await this.rows(
      Array.from({ length: size }, (_, at) => Math.floor(((at + 0.5) * this.#height) / size)),
    );
    const centre = meanOf(rows);
    const spread = rows.reduce((sum, row) => sum + norm(difference(row, centre)), 0) / size;
    this.#sample = { rows, centre, spread };
    return this.#sample;
  }

  /** What a drift adds to the logit of each token: of those given, or else of all. The average token gets nothing. */
  async logits(drift: readonly number[], tokens?: readonly number[]): Promise<Float32Array> {
    if (drift.length !== this.width) {
      throw new CultivarError('bad-model', 'The drift was learned on another model of this name. Reset metabolism.');
    }
    const vector = Float32Array.from(drift);
    const { centre, spread } = await this.sample();
    const average = dot(centre, vector);
    const logit = (row: Vector) => (dot(row, vector) - average) / spread;
    if (tokens) return Float32Array.from(await this.rows(tokens), logit);
    return this.#withFile(async (file) => {
      const [logits, row] = [new Float32Array(this.#height), new Float32Array(this.width)];
      for (let first = 0; first < this.#height; first += sliceRows) {
        const count = Math.min(sliceRows, this.#height - first);
        const slice = await this.#read(file, first, count);
        for (let index = 0; index < count; index++) logits[first + index] = logit(this.#decode(slice, index, row));
      }
      return logits;
    });
  }

  #decode(slice: DataView, index: number, row: Vector): Vector {
    const { blockWeights, blockBytes, decode } = this.#format;
    for (let to = 0, at = index * this.#rowBytes; to < this.width; to += blockWeights, at += blockBytes) {
      decode(slice, at, row, to);
    }
    return row;
  }

  async #read(file: FileHandle, first: number, count: number): Promise<DataView> {
    const slice = new DataView(new ArrayBuffer(count * this.#rowBytes));
    const { bytesRead } = await file.read(slice, 0, slice.byteLength, this.#start + first * this.#rowBytes);
    if (bytesRead === slice.byteLength) return slice;
    throw new CultivarError('bad-model', `${this.#path} is cut short. Download it again, or choose another model.`);
  }

  async #withFile<Result>(work: (file: FileHandle) => Promise<Result>): Promise<Result> {
    const file = await open(this.#path);
    return work(file).finally(() => file.close());
  }
}
