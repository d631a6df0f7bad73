// Lets the hook consult this host's classifiers, which it could not load in the time that it has.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { describeError } from '../../errors.ts';
import { activeDirectives } from '../../feedback/directives.ts';

import type { Store } from '../../memory/store.ts';
import { privateFolder } from '../../model/sharing/address.ts';
import { type Channel, type ChannelListener, openChannel } from '../../model/sharing/channel.ts';
import { doubtsAbout } from './doubts.ts';
import { type HostNote, hostNotePath, hostNotes } from './host-notes.ts';

const suspicionSchema = z.object({ text: z.string(), scars: z.array(z.string()) });

/**
 * It listens from the time that the store has a scar, and never keeps the process alive. It loads nothing until it is
 * asked, so the first call may run out of time; the training goes on for the next.
 */
export class HookServer {
  readonly #server = createServer((socket) => this.#greet(socket)).unref();
  readonly #sockets = new Set<Socket>();
  readonly #name = randomBytes(8).toString('hex');
  readonly #secret = randomBytes(32).toString('hex');
  readonly #leaveStore: () => void;
  #listening: Promise<void> | undefined;
  #looking: NodeJS.Timeout | undefined;

  constructor(
    private readonly store: Store,
    private readonly storeFolder: string,
    private readonly log: (line: string) => void,
  ) {
    const look = () => {
      this.#looking ??= setTimeout(() => this.#lookForScars()).unref();
    };
    this.#leaveStore = store.onChange(look);
    look();
  }

  async close(): Promise<void> {
    this.#leaveStore();
    clearTimeout(this.#looking);
    if (!this.#listening) return;
    await this.#listening;
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
    await rm(hostNotePath(this.storeFolder, this.#name), { force: true });
  }

  #lookForScars(): void {
    this.#looking = undefined;
    const report = (error: unknown) => this.log(`The hook cannot consult this process: ${describeError(error)}`);
    try {
      if (!activeDirectives(this.store).some(({ strength }) => strength === 'scar')) return;
      this.#leaveStore();
      this.#listening = this.#listen().catch(report);
    } catch (error) {
      report(error);
    }
  }

  async #listen(): Promise<void> {
    const folder = await privateFolder(join(dirname(this.storeFolder), '.sockets'));
    for (const { file, path, running } of hostNotes(this.storeFolder)) {
      if (running) continue;
      if (dirname(path) === folder) await rm(path, { force: true });
      await rm(file, { force: true });
    }
    const path = process.platform === 'win32' ? `\\\\.\\pipe\\cultivar-${this.#name}` : join(folder, this.#name);
    await once(this.#server.listen(path), 'listening');
    const note: HostNote = { path, secret: this.#secret };
    await writeFile(hostNotePath(this.storeFolder, this.#name), JSON.stringify(note), { mode: 0o600 });
  }

  #greet(socket: Socket): void {
    this.#sockets.add(socket.unref().on('close', () => this.#sockets.delete(socket)));
    openChannel(socket, 'server', this.#secret, (channel) => this.#serve(channel)).catch(() => {});
  }

  #serve({ send, close }: Channel): ChannelListener {
    return {
      onMessage: (message) => void doubtsAbout(this.store, suspicionSchema.parse(message)).then(send, close),
      onClose() {},
    };
  }
}
