// Keeps the index of vectors in step with the record: it is rebuilt when missing, damaged or behind.
import { rm } from 'node:fs/promises';
import pLimit from 'p-limit';
import { describeError } from '../errors.ts';
import { cosineOf, type Embedder } from '../model/embedder.ts';
import type { Database } from './database.ts';
import { coldChanges } from './fading.ts';
import { deletions } from './forgetting.ts';
import { floatsOf, readIndexFile, type Segment, writeIndexFile } from './index-file.ts';
import { pace } from './pacing.ts';
import { buildSegment, coldMarkOf, segmentSpan } from './segments.ts';
import { NearestSketches } from './sketches.ts';
import { type Neighbour, nearestFirst, nearestHot, type Search } from './vectra-index.ts';

/** How long after the index has changed it is written. */
const checkpointDelayMs = 10_000;
/** So many cold memories, the nearest by their sketches, are compared in full. */
const coldShortlist = 100;
/** A cold memory that is further than this can match strongly only by its words, and is found by those. */
const coldCosine = 0.5;

interface Loaded {
  stamp: string;
  embedderId: string;
  segments: Segment[];
  /** The value of `coldChanges` that the segments agree with. */
  coldChanges?: number;
  unsaved?: boolean;
}

export class Vectors {
  private loaded: Loaded | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly inTurn = pLimit(1);
  private readonly writing = pLimit(1);

  constructor(
    private readonly database: Database,
    private readonly embedder: Embedder,
    private readonly path: string,
    private readonly log: (line: string) => void,
  ) {}

  /** Retired memories are among the results, and so is a long memory, once for each chunk that is near. */
  nearest(search: Search): Promise<Neighbour[]> {
    return this.inTurn(async () => {
      const segments = await this.catchUp();
      const cold = await this.nearestCold(segments, search);
      return nearestFirst([...(await nearestHot(segments, search)), ...cold]).slice(0, search.count);
    });
  }

  /** One for each chunk of a memory's text. */
  of(sequence: number): Float32Array[] {
    const held = this.hotVectorsOf(sequence);
    if (held.length > 0) return held;
    return this.database
      .column<Uint8Array>('SELECT vector FROM vectors WHERE embedder = ? AND sequence = ?', this.embedder.id, sequence)
      .map(floatsOf);
  }

  /** Drops the index and its file, which may hold the vector of something forgotten. */
  discard(): Promise<void> {
    return this.inTurn(() => {
      this.loaded = undefined;
      return this.writing(() => rm(this.path, { force: true }));
    });
  }

  /** Waits for running work, then writes the index if it has changed. */
  save(): Promise<void> {
    return this.inTurn(() => this.checkpoint());
  }

  /** Views of the index, which cost less than copies from the record. */
  private hotVectorsOf(sequence: number): Float32Array[] {
    const segments = this.loaded?.embedderId === this.embedder.id ? this.loaded.segments : [];
    const segment = segments[Math.floor((sequence - 1) / segmentSpan)];
    if (!segment) return [];
    const { hot, vectors, dimensions } = segment;
    const first = hot.indexOf(sequence);
    const length = first < 0 ? 0 : hot.lastIndexOf(sequence) - first + 1;
    return Array.from({ length }, (_, chunk) =>
      vectors.subarray((first + chunk) * dimensions, (first + chunk + 1) * dimensions),
    );
  }

  private async nearestCold(segments: readonly Segment[], { vector, leastCosine }: Search): Promise<Neighbour[]> {
    const shortlist = new NearestSketches(vector, coldShortlist);
    for (const { cold, sketches } of segments) {
      await pace();
      shortlist.consider(cold, sketches);
    }
    return shortlist
      .sequences()
      .flatMap((sequence) => this.of(sequence).map((chunk) => ({ sequence, cosine: cosineOf(chunk, vector) })))
      .filter(({ cosine }) => cosine >= Math.max(coldCosine, leastCosine));
  }

  private async catchUp(): Promise<readonly Segment[]> {
    const { database } = this;
    const [{ id }, stamp] = [this.embedder, this.stamp()];
    if (this.loaded?.stamp !== stamp)
      this.loaded = { stamp, embedderId: id, segments: await readIndexFile(this.path, stamp) };
    const loaded = this.loaded;
    const changes = coldChanges(database);
    const latest = database.number('SELECT max(sequence) FROM vectors WHERE embedder = ?', id);
    for (let place = 0; place * segmentSpan < latest; place++) {
      await pace();
      const span = { after: place * segmentSpan, through: Math.min(latest, (place + 1) * segmentSpan) };
      const held = loaded.segments[place];
      const whole = held?.through === span.through;
      if (whole && (changes === loaded.coldChanges || held.coldMark === coldMarkOf(database, span))) continue;
      loaded.segments[place] = buildSegment(database, id, stamp, span, held);
      // A last segment that has only grown is not worth a checkpoint.
      if (!held || span.through < latest) loaded.unsaved = true;
    }
    loaded.coldChanges = changes;
    if (loaded.unsaved) this.timer ??= setTimeout(() => void this.checkpoint(), checkpointDelayMs).unref();
    return loaded.segments;
  }

  /** Queries go on meanwhile. A failure costs only the next start's time. */
  private checkpoint(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.writing(async () => {
      const { loaded } = this;
      // A record that a restore has put in this one's place has the same stamp, and other memories.
      const current = () => !this.database.isReplaced() && loaded?.stamp === this.stamp();
      if (!loaded?.unsaved || !current()) return;
      loaded.unsaved = false;
      await writeIndexFile(this.path, [...loaded.segments], current);
    }).catch((error) => this.log(`The index was not saved: ${describeError(error)}`));
  }

  /** The first memory's id tells this record from one that has replaced it. */
  private stamp(): string {
    const [first] = this.database.column<string>('SELECT id FROM memories ORDER BY sequence LIMIT 1');
    return `${this.embedder.id} ${first} ${deletions(this.database)}`;
  }
}
