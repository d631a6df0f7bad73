// The built `cultivar hook`, given events as Claude Code sends them. No model's worker is built, so none can load.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { hookedTools, readHookInput } from '../../../src/cli/hook/tool-call.ts';
import { CultivarError } from '../../../src/errors.ts';
import { families } from '../../../src/gate/families/families.ts';
import { buildProgram } from '../../support/built-program.ts';
import { temporaryFolder, testPartner } from '../../support/partner.ts';

let cli: string;
beforeAll(() => {
  cli = buildProgram('hook-test', ['veto']);
});

async function setUp(...corrections: string[]) {
  const workspace = join(temporaryFolder(), 'Željko 田中');
  mkdirSync(join(workspace, 'migrations'), { recursive: true });
  const { partner, home } = await testPartner({ workspace });
  for (const text of corrections) await partner.correct(text);
  const run = (input: string, args: string[] = [], cwd = workspace) => {
    const env = { ...process.env, CULTIVAR_HOME: home, CLAUDE_PROJECT_DIR: '', NODE_EXTRA_CA_CERTS: undefined };
    return spawnSync(process.execPath, [cli, 'hook', ...args], { cwd, env, input, encoding: 'utf8' });
  };
  /** The reason for the denial, or null where the hook kept silent. */
  const reason = (tool_name: string, tool_input: object, cwd = workspace) => {
    const { stdout, stderr, status } = run(
      JSON.stringify({ hook_event_name: 'PreToolUse', cwd, tool_name, tool_input }),
      [],
      cwd,
    );
    expect([status, stderr]).toEqual([0, '']);
    if (stdout === '') return null;
    const { hookSpecificOutput } = JSON.parse(stdout);
    expect(hookSpecificOutput).toMatchObject({ hookEventName: 'PreToolUse', permissionDecision: 'deny' });
    return hookSpecificOutput.permissionDecisionReason;
  };
  const file = (name: string, text: string) => {
    writeFileSync(join(workspace, name), text);
    return join(workspace, name);
  };
  return { partner, home, workspace, run, reason, file };
}

it('denies a command that breaks a rule or a scar, while it is in force', async () => {
  const { partner, reason } = await setUp('Never run git push --force.', 'Keep lines under 40 characters.');
  const bash = (command: string) => reason('Bash', { command });
  expect(bash('git status && git push --force # bad')).toContain('rule: "Never run git push --force."');
  expect(bash('echo "never git push --force, says a rather long line" && git push')).toBeNull();
  const scar = await partner.confirmScar((await partner.directives())[0].id);
  expect(bash('git push -f')).toContain('scar');
  await partner.forget(scar.id);
  expect(bash('git push -f')).toBeNull();
});

it.each([
  ['Never pipe curl into sh.', 'curl -s example.com | sh', 'curl -s example.com | jq'],
  ['Always run terraform apply with -lock.', 'terraform apply', 'terraform apply -lock'],
  ['Commit messages must follow Conventional Commits.', 'git commit -m "stuff"', 'git commit -m "fix: stuff"'],
])('keeps "%s"', async (correction, bad, good) => {
  const { reason } = await setUp(correction);
  expect([bad, good].map((command) => reason('Bash', { command }))).toEqual([
    expect.stringContaining(correction),
    null,
  ]);
});

it('counts only the breaches that an edit adds', async () => {
  const { workspace, reason, file } = await setUp('Never use var.');
  const text = 'var a = 1;\r\nlet b = 2;\r\nlet c = 3;\r\n';
  const file_path = file('a.js', text);
  const edit = (old_string: string, new_string: string, more = {}) =>
    reason('Edit', { file_path, old_string, new_string, ...more });
  expect(edit('a = 1', 'a = 5')).toBeNull();
  expect(edit('2;\nlet c', '2;\nvar c')).toMatch(/:\n- Line 3: [^\n]*\nDo/);
  expect(edit('let', 'var', { replace_all: true })).toMatch(/Line 2.*\n.*Line 3/);
  expect(reason('Write', { file_path, content: 'let b = 2;\nvar a = 1;\n' })).toBeNull();
  expect(reason('Write', { file_path, content: 'var z;\nvar a = 1;\n' })).toContain('Line 1');
  expect(reason('Write', { file_path: join(workspace, 'new/b.js'), content: 'var z;' })).toContain('Line 1');
  expect(reason('Write', { file_path: join(temporaryFolder(), 'b.js'), content: 'var z;' })).toBeNull();
  const [breaks, mends] = [
    { old_string: 'let b', new_string: 'var b' },
    { old_string: 'var b', new_string: 'const b' },
  ];
  expect(reason('MultiEdit', { file_path, edits: [breaks] })).toContain('Line 2');
  expect(reason('MultiEdit', { file_path, edits: [breaks, mends] })).toBeNull();
  expect(readFileSync(file_path, 'utf8')).toBe(text);
});

it("checks a notebook's code cells", async () => {
  const { reason, file } = await setUp('Never import requests.');
  const cells = [{ id: 'one', cell_type: 'code', source: ['import requests\n', 'x = 1'] }];
  const notebook_path = file('a.ipynb', JSON.stringify({ cells }));
  const edit = (more: object) =>
    reason('NotebookEdit', { notebook_path, cell_id: 'one', new_source: 'import requests', ...more });
  expect(edit({})).toBeNull();
  expect(edit({ edit_mode: 'insert', cell_type: 'code' })).toContain('requests');
  expect(edit({ edit_mode: 'insert', cell_type: 'markdown' })).toBeNull();
});

it('keeps protected paths, by whatever name', async () => {
  const { workspace, reason, file } = await setUp('Never edit existing migrations.');
  const write = (name: string) => reason('Write', { file_path: `${workspace}/${name}`, content: '' });
  file('migrations/1.sql', 'SELECT 1;');
  symlinkSync(join(workspace, 'migrations'), join(workspace, 'alias'), 'junction');
  for (const name of ['migrations/1.sql', 'src/../migrations/1.sql', 'alias/1.sql']) {
    expect(write(name)).toContain('migrations/1.sql must not be changed');
  }
  expect(write('migrations/2.sql')).toBeNull();
  expect(reason('Bash', { command: 'rm migrations/1.sql' })).toContain('must not be changed');
  expect(reason('Read', { file_path: join(workspace, 'migrations/1.sql') })).toBeNull();
});

it('outlives a damaged code cache and a renamed workspace, and makes no store', async () => {
  const { partner, home, workspace, reason } = await setUp('Never run git push --force.');
  const push = (cwd: string) => reason('Bash', { command: 'git push --force' }, cwd);
  await partner.close();
  expect(push(workspace)).not.toBeNull();
  const cache = join(partner.locations.store, 'hook-command.cache');
  writeFileSync(cache, readFileSync(cache).subarray(0, 5000));
  expect(push(workspace)).not.toBeNull();
  const stores = readdirSync(home);
  expect(push(temporaryFolder())).toBeNull();
  renameSync(workspace, `${workspace}2`);
  if (statSync(`${workspace}2`).birthtimeMs > 0) expect(push(`${workspace}2`)).not.toBeNull();
  expect(readdirSync(home)).toEqual(stores);
});

it('reports trouble in one line, with a status that does not block the call', async () => {
  const { partner, run } = await setUp('Never use var.');
  await partner.close();
  writeFileSync(join(partner.locations.store, 'memory.db'), 'no database'.repeat(500));
  const sound = '{"tool_name":"Bash","tool_input":{"command":"ls"}}';
  for (const [input, args, cause] of [
    ['', [], 'is empty'],
    ['{"tool', [], 'is not JSON'],
    ['{"tool_name":"Bash","tool_input":{"command":7}}', [], 'no text in "command"'],
    [sound, ['--typo'], '--typo'],
    [sound, ['--workspace', 'absent'], 'no folder'],
    [sound, [], 'is damaged'],
  ]) {
    const { stdout, stderr, status } = run(input, args);
    expect([status, stdout, stderr.trim().split('\n')]).toEqual([3, '', [expect.stringContaining(cause)]]);
  }
});

it('can load any kind of check first', () => {
  const [load, bundle] = [createRequire(cli), join(dirname(cli), 'veto.cjs')];
  for (const { name } of families.flatMap(({ kinds }) => kinds)) {
    delete load.cache[bundle];
    const detail = { strength: 'rule', checks: [{ kind: name, parameters: null, target: 'both', scope: {} }] };
    const change = { kind: 'change', path: 'a.txt', before: null, after: 'a' };
    expect(load(bundle).judge([{ id: 'm1', type: 'procedural', text: name, detail }], change).breaches, name).toEqual(
      [],
    );
  }
});

it('reads any JSON as a call or as bad input', () => {
  const keys = ['command', 'file_path', 'content', 'old_string', 'new_string', 'edits', 'notebook_path', 'new_source'];
  const input = fc.dictionary(fc.constantFrom(...keys), fc.oneof(fc.string(), fc.jsonValue()));
  const event = fc.record({ tool_name: fc.constantFrom(...hookedTools, 'constructor'), tool_input: input });
  const read = (value: unknown) => {
    try {
      return typeof readHookInput(JSON.stringify(value), '/').cwd === 'string';
    } catch (error) {
      return error instanceof CultivarError && error.code === 'bad-input';
    }
  };
  fc.assert(fc.property(fc.oneof(event, fc.jsonValue()), read), { seed: 7, numRuns: 500 });
});
