// The hot index: a Vectra index for each segment, held in memory, so that no scan holds the thread for long.
// Left alone, Vectra rewrites its whole file on each insert, and not atomically.
import { type FileStorage, type IndexCodec, type IndexData, LocalIndex } from 'vectra';
import type { Segment } from './index-file.ts';
import { pace } from './pacing.ts';

export interface Neighbour {
  sequence: number;
  cosine: number;
}

export interface Search {
  vector: Float32Array;
  count: number;
  leastCosine: number;
}

const indexes = new WeakMap<Segment, LocalIndex>();
/** A segment that has only grown keeps its buffer, and so its earlier items. */
const itemsInBuffer = new WeakMap<object, IndexData['items']>();
const noMetadata = {};

// Vectra declares number[], but only reads by index; typed arrays take half the memory.
const asVector = (vector: Float32Array) => vector as unknown as number[];

export const nearestFirst = (neighbours: Neighbour[]) => neighbours.sort((a, b) => b.cosine - a.cosine);

/** Exact. A result costs Vectra more than a comparison, so a segment is first asked for little more than its share. */
export async function nearestHot(segments: readonly Segment[], search: Search): Promise<Neighbour[]> {
  const { vector, count, leastCosine } = search;
  const total = segments.reduce((sum, { hot }) => sum + hot.length, 0);
  // Plain numbers, since thousands of objects that outlive a few steps would stay until a full collection.
  const found = new Map<Segment, { sequences: number[]; cosines: number[] }>();
  const ask = async (segment: Segment, wanted: number) => {
    await pace();
    const results = await indexOf(segment).queryItems(asVector(vector), '', wanted);
    const cosines = results.map(({ score }) => score);
    found.set(segment, { sequences: results.map(({ item }) => Number.parseInt(item.id, 10)), cosines });
    return cosines;
  };
  const leastWanted = () => {
    const all = new Float64Array([...found.values()].flatMap(({ cosines }) => cosines));
    return (
      all
        .filter((cosine) => cosine >= leastCosine)
        .sort()
        .at(-count) ?? leastCosine
    );
  };

  for (const segment of segments.filter(({ hot }) => hot.length > 0)) {
    await ask(segment, 16 + Math.ceil((1.25 * count * segment.hot.length) / total));
  }
  const cutoff = leastWanted();
  for (let [segment, { cosines }] of found) {
    while (cosines.length < Math.min(count, segment.hot.length) && (cosines.at(-1) ?? 0) >= cutoff) {
      cosines = await ask(segment, 2 * cosines.length);
    }
  }
  const neighbours = [...found.values()].flatMap(({ sequences, cosines }) =>
    cosines
      .map((cosine, place) => ({ sequence: sequences[place] ?? 0, cosine }))
      .filter(({ cosine }) => cosine >= cutoff),
  );
  return nearestFirst(neighbours).slice(0, count);
}

/** Starts with its items in one step, through the codec, because Vectra's batch insert is quadratic. */
function indexOf(segment: Segment): LocalIndex {
  const known = indexes.get(segment);
  if (known) return known;
  const { hot, vectors, dimensions } = segment;
  const earlier = itemsInBuffer.get(vectors.buffer);
  const items = hot.map(
    (sequence, place) =>
      earlier?.[place] ?? {
        // Ids must differ, and a long memory has several vectors.
        id: `${sequence} ${place}`,
        metadata: noMetadata,
        vector: asVector(vectors.subarray(place * dimensions, (place + 1) * dimensions)),
        norm: 1,
      },
  );
  itemsInBuffer.set(vectors.buffer, items);
  // Loading and querying call only these parts of the two interfaces.
  const storage: Partial<FileStorage> = { pathExists: async () => true, readFile: async () => Buffer.alloc(0) };
  const codec: Partial<IndexCodec> = {
    deserializeIndex: (): IndexData => ({ version: 1, metadata_config: {}, items }),
  };
  const index = new LocalIndex('', 'index', storage as FileStorage, codec as IndexCodec);
  indexes.set(segment, index);
  return index;
}
