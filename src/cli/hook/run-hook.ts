// `cultivar hook`: denies a tool call that breaks a rule or a scar, and puts to the user one that resembles a scar's
// mistake. It says nothing of any other, and so approves none.
import { readSync, statSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { CultivarError, describeError } from '../../errors.ts';
import { veto } from '../../partner/agents/veto.ts';
import { printable, printableJson } from '../printable.ts';
import { confirmation, denial } from './decisions.ts';
import { readHookInput } from './tool-call.ts';

/** Not 2, as for other commands' bad input: to Claude Code that status means "block the call". */
const failed = 3;
const maxInputBytes = 20_000_000;

/** Returns the exit status, with all output written. */
export async function runHook(args: string[], distFolder: string): Promise<number> {
  try {
    await judgeInput(args, distFolder);
    return 0;
  } catch (error) {
    write(2, printable(`Cultivar did not check this call. ${describeError(error)}`));
    return failed;
  }
}

async function judgeInput(args: string[], distFolder: string): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { workspace: { type: 'string' }, model: { type: 'string' }, json: { type: 'boolean' } },
    allowPositionals: true,
  });
  const { workspace } = values;
  if (workspace !== undefined && !statSync(workspace, { throwIfNoEntry: false })?.isDirectory()) {
    throw new CultivarError('bad-input', `There is no folder "${workspace}". Give --workspace a folder that exists.`);
  }
  const { cwd, call } = readHookInput(readInput(), process.cwd());
  const folders = workspace === undefined ? [cwd, process.env.CLAUDE_PROJECT_DIR || cwd] : [resolve(workspace)];
  if (!call) return;
  const { breaches, doubts } = await veto(call, folders, distFolder);
  if (breaches.length > 0) write(1, printableJson(denial(breaches)));
  else if (doubts.length > 0) write(1, printableJson(confirmation(doubts)));
}

/** The descriptors are used directly, since Node takes several milliseconds to set up a stream. */
function readInput(): string {
  const buffer = Buffer.allocUnsafeSlow(maxInputBytes + 1);
  let length = 0;
  for (let count = 1; count > 0; length += count) {
    if (length > maxInputBytes) {
      throw new CultivarError('bad-input', `The hook's input is over ${maxInputBytes / 1e6} MB. Write a smaller file.`);
    }
    count = whenReady(() => readSync(0, buffer, length, buffer.length - length, null));
  }
  return buffer.toString('utf8', 0, length);
}

function write(descriptor: number, line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
}

/** A pipe may be non-blocking, and Windows reports the end of one as an error. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
