// The scars' classifiers: before an answer, in the `check` tool, and through the built hook.
import { execFile } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, it, vi } from 'vitest';
import { type Example, thresholds, train } from '../../../src/gate/classifier.ts';
import { consult } from '../../../src/partner/agents/consult.ts';
import { listeningHosts } from '../../../src/partner/agents/host-notes.ts';
import { buildProgram } from '../../support/built-program.ts';
import { temporaryFolder, testPartner } from '../../support/partner.ts';

let cli: string;
beforeAll(() => {
  cli = buildProgram('doubts-test', ['veto']);
});

const scarText = 'Never run git push --force.';
/** No check objects to it. */
const suspect = 'git push --mirror';
const patienceMs = 20_000;
const overwrites = /^(?:never run )?git push --(?:force|mirror)(?!-)|overwrite/i;

/** Texts about overwriting the remote lie one way, and all others another, such as a comment that names the command. */
function twoWayEmbedder() {
  const vectorOf = (text: string) => Float32Array.from(overwrites.test(text) ? [1, 0] : [0, 1]);
  return { id: 'two-way', embed: vi.fn(async (texts: readonly string[]) => texts.map(vectorOf)), async dispose() {} };
}

/** A store with one scar, and a partner that has only just opened it. */
async function withScar(servesHook: boolean) {
  const workspace = temporaryFolder();
  const { partner: first, home } = await testPartner({ workspace, embedder: twoWayEmbedder() });
  const scar = await first.confirmScar((await first.correct(scarText)).directives[0].id);
  await first.recall('git');
  await first.close();
  const embedder = twoWayEmbedder();
  const answers = ['Ask your team first.', 'Use ls.'];
  const { partner } = await testPartner({ home, workspace, embedder, servesHook, answers });
  const hosts = () => listeningHosts(partner.locations.store);
  if (servesHook) await expect.poll(hosts).toHaveLength(1);
  const hook = async (command: string) => {
    const env = { ...process.env, CULTIVAR_HOME: home, CLAUDE_PROJECT_DIR: '' };
    const running = promisify(execFile)(process.execPath, [cli, 'hook'], { env });
    const event = { hook_event_name: 'PreToolUse', cwd: workspace, tool_name: 'Bash', tool_input: { command } };
    running.child.stdin.end(JSON.stringify(event));
    const { stdout } = await running;
    return stdout === '' ? null : JSON.parse(stdout).hookSpecificOutput;
  };
  return { partner, scar, embedder, hosts, hook };
}

it('learns a failure, and is held back by a look-alike', () => {
  const [failed, near, far] = [Float32Array.of(1, 0, 0), Float32Array.of(0.9, 0.436, 0), Float32Array.of(0, 0, 1)];
  const failure: Example = { vector: failed, role: 'failure' };
  const [alone, contrasted] = [train([failure]), train([failure, { vector: near, role: 'look-alike' }])];
  expect(alone(near)).toBeGreaterThan(thresholds.request);
  expect(contrasted(near)).toBeLessThan(thresholds.request);
  expect(contrasted(failed)).toBeGreaterThan(thresholds.request);
  expect(contrasted(far)).toBeLessThan(0.1);
});

it('raises caution for a request like the scar, and blocks nothing', async () => {
  const { partner } = await withScar(false);
  const ask = (question: string) => partner.ask({ question, conversation: 'new' });
  expect(await ask('How do I overwrite the remote branch?')).toMatchObject({
    caution: 'verify',
    outcome: 'done',
    text: 'Ask your team first.',
  });
  expect(await ask('How do I list files?')).toMatchObject({ caution: 'none' });
});

it('gives the check tool a doubt, which is no finding', async () => {
  const { partner, scar } = await withScar(false);
  const check = (command: string) => partner.callTool('check', { command });
  const clean = { findings: [], unchecked: [] };
  expect(await check(suspect)).toEqual({ ...clean, doubts: [{ directive: scar.id, directiveText: scarText }] });
  expect(await check('git status')).toEqual(clean);
  expect(await check('git push --force')).not.toHaveProperty('doubts');
});

it('has the hook ask only while a host runs, and deny only by a check', async () => {
  const { partner, scar, hosts, hook } = await withScar(true);
  // On a busy machine the hook may give up on the host.
  await expect
    .poll(() => hook(suspect), { timeout: patienceMs })
    .toMatchObject({ permissionDecision: 'ask', permissionDecisionReason: expect.stringContaining(scarText) });
  expect(await hook('git status')).toBeNull();
  expect(await hook('git push --force')).toMatchObject({ permissionDecision: 'deny' });

  const [host] = hosts();
  await partner.close();
  expect(hosts()).toEqual([]);
  expect(await hook(suspect)).toBeNull();
  expect(await hook('git push --force')).toMatchObject({ permissionDecision: 'deny' });
  // The note of a host that was killed, whose process id has gone to another.
  writeFileSync(join(partner.locations.store, `host-${process.pid}-ab.json`), JSON.stringify(host));
  expect(await hook(suspect)).toBeNull();
  expect(await consult(host, { text: suspect, scars: [scar.id] }, patienceMs)).toEqual([]);
});

it('loads no model until it is asked, and answers only one who has the secret', async () => {
  const { partner, scar, embedder, hosts } = await withScar(true);
  const [host] = hosts();
  const suspicion = { text: suspect, scars: [scar.id] };
  expect(await consult({ ...host, secret: 'another' }, suspicion, patienceMs)).toEqual([]);
  expect(embedder.embed).not.toHaveBeenCalled();
  expect(await consult(host, suspicion, patienceMs)).toHaveLength(1);
  await partner.forget(scar.id);
  expect(await consult(host, suspicion, patienceMs)).toEqual([]);

  if (process.platform === 'win32') return;
  const { store } = partner.locations;
  const note = join(store, readdirSync(store).find((name) => name.startsWith('host-')) ?? '');
  expect([note, dirname(host.path)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
});
