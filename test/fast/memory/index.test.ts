// The index in segments: exact across them, with cold memories outside it, and written in the background.
import { existsSync, readdirSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Database } from '../../../src/memory/database.ts';
import { readIndexFile, writeIndexFile } from '../../../src/memory/index-file.ts';
import { buildSegment } from '../../../src/memory/segments.ts';
import { Store } from '../../../src/memory/store.ts';
import { Vectors } from '../../../src/memory/vectors.ts';
import { nearestHot } from '../../../src/memory/vectra-index.ts';
import { temporaryFolder } from '../../support/partner.ts';
import { hashingEmbedder } from '../../support/scripted-engine.ts';

const at = (angle) => [Math.cos(angle), Math.sin(angle)];

it('finds the nearest of all segments, however unevenly they hold them', async () => {
  const angles = fc.array(fc.array(fc.integer({ min: 0, max: 300 }), { maxLength: 120, size: 'max' }), {
    maxLength: 5,
  });
  await fc.assert(
    fc.asyncProperty(angles, fc.integer({ min: 1, max: 150 }), async (groups, count) => {
      const skewed = groups.map((group, place) => group.map((angle) => angle / (100 * (place + 1) ** 2)));
      const segments = skewed.map((group) => ({
        hot: group.map((_, index) => index),
        vectors: Float32Array.from(group.flatMap(at)),
        dimensions: 2,
      }));
      const found = await nearestHot(segments, { vector: Float32Array.of(1, 0), count, leastCosine: 0.25 });
      const all = skewed.flat().map((angle) => Math.fround(Math.cos(angle)));
      const expected = all.filter((cosine) => cosine >= 0.25).sort((a, b) => b - a);
      expect(found.map(({ cosine }) => cosine)).toEqual(expected.slice(0, count));
    }),
    { seed: 3, numRuns: 60 },
  );
});

it('holds a cold memory as a sketch, finds it on a strong match only, and takes it back once it is warm', async () => {
  const [folder, embedder] = [temporaryFolder(), hashingEmbedder()];
  let time = Date.UTC(2031, 0, 1, 12);
  const store = new Store({ folder, embedder, now: () => time, log() {} });
  const database = new Database(join(folder, 'memory.db'));
  const vectors = new Vectors(database, embedder, join(folder, 'other.bin'), expect.unreachable);
  onTestFinished(async () => {
    await vectors.save();
    database.close();
    await store.close();
  });
  const text = 'alpha bravo charlie delta echo foxtrot golf hotel india';
  const { id } = store.memories.add({ type: 'episodic', text, origin: 'observed', salience: 0.101, confidence: 1 });
  await store.embedPending();
  const finds = async (question) => {
    const [vector] = await embedder.embed([question]);
    return (await vectors.nearest({ vector, count: 5, leastCosine: 0.2 })).length > 0;
  };
  expect(await finds('alpha')).toBe(true);

  time += 86_400_000;
  expect((await store.beginDay()).cooled).toBe(1);
  expect([await finds('alpha'), await finds(text)]).toEqual([false, true]);
  await vectors.save();
  const [segment] = await readIndexFile(join(folder, 'other.bin'), `hashing ${id} 0`);
  expect(segment).toMatchObject({ hot: [], cold: [1] });

  store.warm([id]);
  expect(await finds('alpha')).toBe(true);
});

it('is written while the store stays open', async () => {
  const folder = temporaryFolder();
  const store = new Store({ folder, embedder: hashingEmbedder(), now: Date.now, log() {} });
  onTestFinished(() => store.close());
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  store.memories.add({ type: 'semantic', text: 'The queue is RabbitMQ', origin: 'told', salience: 1, confidence: 1 });
  await store.recall({ text: 'queue', types: ['semantic'], count: 1 });
  expect(existsSync(join(folder, 'index.bin'))).toBe(false);
  vi.advanceTimersByTime(10_000);
  vi.useRealTimers();
  await vi.waitFor(() => expect(existsSync(join(folder, 'index.bin'))).toBe(true), 20_000);
});

function openStore() {
  const folder = temporaryFolder();
  const store = new Store({ folder, embedder: hashingEmbedder(), now: Date.now, log() {} });
  const add = (text) => store.memories.add({ type: 'semantic', text, origin: 'told', salience: 1, confidence: 1 });
  return { folder, store, add };
}

it('grows a segment into what it would be if built afresh, and leaves the earlier ones as they were', async () => {
  const { folder, store, add } = openStore();
  const database = new Database(join(folder, 'memory.db'));
  onTestFinished(async () => {
    database.close();
    await store.close();
  });
  const build = (through, held?) => buildSegment(database, 'hashing', '', { after: 0, through }, held);
  const [grown, fresh] = [[], []];
  for (const [place, cooling] of [0, 0, 3, 0, 1, 0].entries()) {
    const { sequence } = add(`Service number ${place} is up`);
    await store.embedPending();
    database.run('UPDATE memories SET cold = 1 WHERE sequence = ?', cooling);
    grown.push(build(sequence, grown.at(-1)));
    fresh.push(build(sequence));
  }
  expect(grown).toEqual(fresh);
  expect(grown[3].vectors.buffer).toBe(grown[0].vectors.buffer);
});

it('clears away what a killed checkpoint left, and not what another is writing', async () => {
  const folder = temporaryFolder();
  for (const name of ['index.bin.killed.tmp', 'index.bin.busy.tmp']) writeFileSync(join(folder, name), 'half');
  utimesSync(join(folder, 'index.bin.killed.tmp'), 0, 0);
  await writeIndexFile(join(folder, 'index.bin'), []);
  expect(readdirSync(folder).sort()).toEqual(['index.bin', 'index.bin.busy.tmp']);
});

it('is taken back if something is forgotten as it is put in place', async () => {
  const folder = temporaryFolder();
  const wanted = [true, false];
  await writeIndexFile(join(folder, 'index.bin'), [], () => wanted.shift());
  expect(readdirSync(folder)).toEqual([]);
});

it.skipIf(process.platform === 'win32')('is not written for a record that has been replaced', async () => {
  const { folder, store, add } = openStore();
  add('The queue is RabbitMQ');
  await store.recall({ text: 'queue', types: ['semantic'], count: 1 });
  renameSync(join(folder, 'memory.db'), join(folder, 'damaged-1.db'));
  await store.close();
  expect(existsSync(join(folder, 'index.bin'))).toBe(false);
});

it('searches a grown segment in full, and the one that it grew from as before', async () => {
  const { folder, store, add } = openStore();
  const database = new Database(join(folder, 'memory.db'));
  onTestFinished(async () => {
    database.close();
    await store.close();
  });
  for (const text of ['The queue is up', 'The queue is slow']) add(text);
  await store.embedPending();
  const [vector] = await hashingEmbedder().embed(['The queue is slow']);
  const found = async (segment) =>
    (await nearestHot([segment], { vector, count: 5, leastCosine: 0 })).map(({ sequence }) => sequence);
  const first = buildSegment(database, 'hashing', '', { after: 0, through: 1 });
  expect(await found(first)).toEqual([1]);
  expect(await found(buildSegment(database, 'hashing', '', { after: 0, through: 2 }, first))).toEqual([2, 1]);
  expect(await found(first)).toEqual([1]);
});
