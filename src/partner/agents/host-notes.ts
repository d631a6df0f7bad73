// The notes by which the hook finds a running host. They lie in the store's folder, and only the user can read them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn } from '../../memory/store-files.ts';

export interface HostNote {
  /** A socket, or on Windows a named pipe. */
  path: string;
  secret: string;
}

const noteName = /^host-(\d+)-[\da-f]+\.json$/;

/** `name` is in hexadecimal digits. */
export const hostNotePath = (storeFolder: string, name: string) =>
  join(storeFolder, `host-${process.pid}-${name}.json`);

/** Every note that can be read, including those of hosts that were killed. */
export function hostNotes(storeFolder: string): (HostNote & { file: string; running: boolean })[] {
  return namesIn(storeFolder).flatMap((name) => {
    const [file, pid] = [join(storeFolder, name), noteName.exec(name)?.[1]];
    const note = pid === undefined ? undefined : readNote(file);
    return note ? [{ ...note, file, running: isRunning(Number(pid)) }] : [];
  });
}

export const listeningHosts = (storeFolder: string): HostNote[] =>
  hostNotes(storeFolder).filter(({ running }) => running);

function readNote(file: string): HostNote | undefined {
  try {
    const { path, secret } = JSON.parse(readFileSync(file, 'utf8')) as Record<string, unknown>;
    return typeof path === 'string' && typeof secret === 'string' ? { path, secret } : undefined;
  } catch {
    return undefined;
  }
}

/** Signal 0 is not sent; it only tests for a process of this user. */
function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
