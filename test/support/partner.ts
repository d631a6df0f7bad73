// A partner on a real store in a temporary folder, with scripted models. It is closed and removed when the test ends.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { storeFolder, workspaceRoot } from '../../src/memory/location.ts';
import { createPartner } from '../../src/partner/local-partner.ts';
import { hashingEmbedder, ScriptedEngine } from './scripted-engine.ts';

export const checkerPath = fileURLToPath(new URL('checker-from-source.mjs', import.meta.url));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'cultivar-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function testPartner({
  home = temporaryFolder(),
  workspace = null,
  answers = [],
  engine = new ScriptedEngine(answers),
  embedder = hashingEmbedder(),
  settings = {},
  now = Date.now,
  trusted = () => true,
  surroundings = undefined,
  servesHook = false,
} = {}) {
  const root = workspace === null ? null : workspaceRoot(workspace);
  const models = {
    folder: join(home, 'models'),
    embedder,
    engine: async () => engine,
    fetch: async () => join(home, 'models', 'scripted.gguf'),
    present: async () => true,
    list: async () => [],
    diagnose: async () => [],
  };
  const partner = createPartner({
    workspace: root,
    storeFolder: storeFolder(home, root),
    models,
    checkerPath,
    trusted,
    surroundings,
    servesHook,
    settings,
    now,
    log() {},
  });
  onTestFinished(() => partner.close());
  return { partner, engine, home, models };
}
