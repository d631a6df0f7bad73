// `cultivar mcp`: serves one workspace over standard input and output, which carry nothing but the protocol.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ErrorCode, isJSONRPCNotification, isJSONRPCRequest, type RequestId } from '@modelcontextprotocol/sdk/types.js';
import { ZodError } from 'zod';
import { describeError } from '../errors.ts';
import { hasMemory } from '../partner/has-memory.ts';
import { openPartner } from '../partner/open-partner.ts';
import { embedders, type Partner } from '../partner/partner.ts';
import { createServer } from './server.ts';

const log = (line: string) => void process.stderr.write(`${line}\n`);

function chosenWorkspace(): string {
  const { values } = parseArgs({
    options: { workspace: { type: 'string' }, model: { type: 'string' }, json: { type: 'boolean' } },
    allowPositionals: true,
  });
  const folder = values.workspace ?? (process.env.CLAUDE_PROJECT_DIR || '.');
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return resolve(folder);
  throw new Error(`There is no folder "${folder}". Give --workspace a folder that exists.`);
}

/** Calls `then` once the input has ended and every request has its answer, as a script that pipes them in expects. */
function whenDrained(transport: Transport, then: () => void): void {
  const waiting = new Set<unknown>();
  const settle = (id?: unknown) => {
    waiting.delete(id);
    if (process.stdin.readableEnded && waiting.size === 0) then();
  };
  const send = transport.send.bind(transport);
  transport.onmessage = (message) => {
    if (isJSONRPCRequest(message)) waiting.add(message.id);
    else if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled')
      settle(message.params?.requestId);
  };
  transport.send = (message) => send(message).finally(() => settle((message as { id?: RequestId }).id));
  process.stdin.on('end', settle);
}

async function serve(): Promise<void> {
  const workspace = chosenWorkspace();
  const embedder = embedders.find((id) => id === process.env.CULTIVAR_EMBEDDER);
  const distFolder = fileURLToPath(new URL('.', import.meta.url));
  let opened: Promise<Partner> | undefined;
  const open = () => {
    const settings = embedder ? { embedder } : {};
    opened ??= openPartner({ workspace, distFolder, settings, downloads: null, servesHook: true, log });
    return opened.catch((error: unknown) => {
      opened = undefined;
      throw error;
    });
  };
  const server = createServer(open);
  const stop = async () => {
    await opened?.then((partner) => partner.close()).catch((error: unknown) => log(describeError(error)));
    process.exit();
  };

  const transport: Transport = new StdioServerTransport();
  // The SDK drops a line that it cannot read, which would leave its sender waiting.
  transport.onerror = (error) => {
    const code = error instanceof SyntaxError ? ErrorCode.ParseError : ErrorCode.InvalidRequest;
    if (!(error instanceof SyntaxError || error instanceof ZodError)) return log(describeError(error));
    const message = 'That line is no JSON-RPC 2.0 message. Send one JSON object on each line.';
    void transport.send({ jsonrpc: '2.0', error: { code, message } });
  };
  transport.onclose = stop;
  whenDrained(transport, stop);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
  process.stdout.on('error', stop);
  await server.connect(transport);
  // The hook may come before any tool is called. A store that will not open is reported by the first that is.
  if (hasMemory(workspace)) await open().catch(() => {});
}

await serve().catch((error: unknown) => {
  log(describeError(error));
  process.exitCode = 2;
});
