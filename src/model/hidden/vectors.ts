// Arithmetic on vectors of one length.

export type Vector = Float32Array;

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

export const norm = (vector: Vector) => Math.sqrt(dot(vector, vector));

export const scaled = (vector: Vector, factor: number): Vector => vector.map((each) => each * factor);

/** Adds `factor` times `term` to `sum` itself, and returns it. */
export function addTo(sum: Vector, term: Vector, factor = 1): Vector {
  for (let index = 0; index < sum.length; index++) sum[index] = (sum[index] ?? 0) + factor * (term[index] ?? 0);
  return sum;
}

export const difference = (a: Vector, b: Vector): Vector => addTo(a.slice(), b, -1);

/** Zero stays zero. */
export const unit = (vector: Vector): Vector => scaled(vector, 1 / (norm(vector) || 1));

/** The same direction, no longer than `longest`. */
export const bounded = (vector: Vector, longest: number): Vector => scaled(vector, Math.min(1, longest / norm(vector)));

export function meanOf(vectors: readonly Vector[]): Vector {
  const zero: Vector = new Float32Array(vectors[0]?.length ?? 0);
  return vectors.reduce((mean, each) => addTo(mean, each, 1 / vectors.length), zero);
}
