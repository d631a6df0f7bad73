#!/usr/bin/env node
// The `cultivar` program's entry. The hook runs before every tool call of an agent, so it alone is bundled here.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runHook } from './hook/run-hook.ts';

const args = process.argv.slice(2);
const takesValue = (option: string | undefined) => option === '--workspace' || option === '--model';
const command = args.find((word, index) => !word.startsWith('-') && !takesValue(args[index - 1]));
const runs = (name: string) => command === name && !args.includes('--help') && !args.includes('-h');

if (runs('hook')) void runHook(args, __dirname).then((status) => process.exit(status));
else void import(pathToFileURL(join(__dirname, runs('mcp') ? 'mcp.mjs' : 'cli.mjs')).href);
