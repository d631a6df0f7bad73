// Writes the small store that test/fast/memory/formats.test.ts opens, in the current format.
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { backUpAtOnce } from '../../src/memory/backups.ts';
import { formatVersion } from '../../src/memory/migrations.ts';
import { backupsIn, recordPath } from '../../src/memory/store-files.ts';
import { createPartner } from '../../src/partner/local-partner.ts';
import { hashingEmbedder, ScriptedEngine } from './scripted-engine.ts';

const storeFolder = mkdtempSync(join(tmpdir(), 'cultivar-fixture-'));
const engine = new ScriptedEngine(['It is RabbitMQ.']);
const partner = createPartner({
  workspace: null,
  storeFolder,
  models: {
    folder: storeFolder,
    embedder: hashingEmbedder(),
    engine: async () => engine,
    fetch: async () => '',
    present: async () => false,
    list: async () => [],
    diagnose: async () => [],
  },
  checkerPath: 'test/support/checker-from-source.mjs',
  settings: {},
  now: () => Date.UTC(2026, 0, 1),
  log: console.error,
});

await partner.remember('The queue is RabbitMQ');
await partner.remember('The pool size is 10');
await partner.correct('The pool size is 20');
await partner.undo((await partner.remember('The cache is Redis')).id);
await partner.correct('Never use var');
await partner.rate((await partner.ask({ question: 'Which queue do we use?' })).id, 5);
await partner.close();

// A backup is the whole record in one file. The store's own may date from the middle of a slow run.
backUpAtOnce(recordPath(storeFolder), Date.now());
const target = `test/fixtures/format-${formatVersion}.db`;
copyFileSync(backupsIn(storeFolder)[0]?.path ?? 'no backup', target);
rmSync(storeFolder, { recursive: true });
console.log(`Wrote ${target}`);
