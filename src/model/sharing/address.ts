// Where the hosts of one user meet a shared model, and the secret by which they know each other.
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { link, lstat, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { hasCudaBinary } from '../flavour.ts';
import type { ModelSetup } from '../model-keeper.ts';

/** A socket's path may have 103 bytes on macOS, and 107 on Linux. A longer one is silently cut. */
const longestSocketPath = 103;
const nameLength = 16;

export interface Sharing {
  /** Hosts that name one folder share their models. It is made for the user alone. */
  folder: string;
  /** The built `model-server.mjs`. */
  serverPath: string;
}

export interface Address {
  /** A socket, or on Windows a named pipe. */
  path: string;
  /** What servers lock while they take `path`. */
  lock: string;
  /** Differs for every user, model, setting and build. */
  secret: string;
}

/** Rejects when no folder can be had that only this user can enter. */
export async function addressOf(sharing: Sharing, setup: ModelSetup): Promise<Address> {
  const folder = await privateFolder(sharing.folder);
  const { model, workerPath, backend, threads } = setup;
  const { size, mtimeMs } = await stat(model.path);
  const build = await Promise.all([workerPath, sharing.serverPath].map(async (path) => digest(await readFile(path))));
  const key = [hostname(), model, size, mtimeMs, backend, threads, build, hasCudaBinary(workerPath)];
  const secret = digest(JSON.stringify([await folderSecret(folder), key]));
  const name = digest(secret).slice(0, nameLength);
  const path = process.platform === 'win32' ? `\\\\.\\pipe\\cultivar-${name}` : join(folder, name);
  return { path, lock: join(folder, name), secret };
}

const digest = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');

/** A folder whose path is too long gets a stand-in under /tmp, which unlike TMPDIR is the same for every host. */
export function socketFolder(wanted: string): string {
  const fits = process.platform === 'win32' || Buffer.byteLength(wanted) + 1 + nameLength <= longestSocketPath;
  return fits ? wanted : `/tmp/cultivar-${process.getuid?.()}-${digest(wanted).slice(0, nameLength)}`;
}

/** Makes the folder, or its stand-in, and rejects unless only this user can enter it. */
export async function privateFolder(wanted: string): Promise<string> {
  const folder = socketFolder(wanted);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const found = await lstat(folder);
  // Windows has no modes: there the user's profile keeps the secret, and the secret keeps the pipe.
  const own = process.platform === 'win32' || (found.uid === process.getuid?.() && (found.mode & 0o077) === 0);
  if (!found.isDirectory() || !own) throw new Error(`${folder} is not a folder that only you can enter`);
  return folder;
}

/** A link appears whole or not at all, so hosts that start together read the same secret. */
async function folderSecret(folder: string): Promise<string> {
  const path = join(folder, 'secret');
  const existing = await readFile(path, 'utf8').catch(() => undefined);
  if (existing) return existing;
  const draft = `${path}-${randomUUID()}`;
  await writeFile(draft, randomBytes(32).toString('hex'), { mode: 0o600 });
  await (existing === '' ? rm(path, { force: true }) : Promise.resolve());
  await link(draft, path).catch(() => {});
  await rm(draft);
  return readFile(path, 'utf8');
}
