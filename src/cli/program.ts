// The `cultivar` program: parses the arguments, runs one command, and turns every failure into a line and a status.
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { CultivarError, describeError } from '../errors.ts';
import { addAsk } from './commands/ask.ts';
import { addChat } from './commands/chat.ts';
import { addCheck } from './commands/check.ts';
import { addCompare } from './commands/compare.ts';
import { addConnect } from './commands/connect.ts';
import { addDirectives } from './commands/directives.ts';
import { addExport } from './commands/export.ts';
import { addFeedback } from './commands/feedback.ts';
import { addImport } from './commands/import.ts';
import { addInsights } from './commands/insights.ts';
import { addMemory } from './commands/memory.ts';
import { addMetabolism } from './commands/metabolism.ts';
import { addModels } from './commands/models.ts';
import { addPrompt } from './commands/prompt.ts';
import { addProposals } from './commands/proposals.ts';
import { addRecovery } from './commands/recovery.ts';
import { addRules } from './commands/rules.ts';
import { addSearch } from './commands/search.ts';
import { addSkills } from './commands/skills.ts';
import { addSleep } from './commands/sleep.ts';
import type { Host } from './host.ts';
import { type GlobalOptions, Invocation } from './invocation.ts';
import { Output } from './output.ts';

/** In the order of `--help`. A new command is one file under commands/ and one entry here. */
const commands = [
  addAsk,
  addChat,
  addFeedback,
  addSearch,
  addCheck,
  addMemory,
  addImport,
  addRules,
  addExport,
  addSleep,
  addSkills,
  addDirectives,
  addProposals,
  addInsights,
  addMetabolism,
  addPrompt,
  addCompare,
  addConnect,
  addModels,
  addRecovery,
];

/** Never rejects. Resolves to the exit status once the partner is closed. */
export async function runProgram(host: Host): Promise<number> {
  const output = new Output(host, asksForJson(host.argv));
  let help = '';
  const program = new Command('cultivar')
    .description('A coding partner that runs on your machine, remembers your workspace, and takes a correction once.')
    .version(version)
    .option('--workspace <dir>', 'whose memory to use (default: the enclosing repository, else this folder)')
    .option('--model <id|path>', 'auto, an id from `cultivar models`, a GGUF file or a hub name')
    .option('--json', 'print one JSON object')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => {
        help += text;
      },
      writeErr: () => {},
    })
    .exitOverride();
  const invocation = new Invocation(host, output, () => program.opts<GlobalOptions>());
  for (const add of commands) add(program, invocation);

  try {
    await program.parseAsync(host.argv, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) invocation.fail(error);
    else if (error.exitCode !== 0) invocation.fail(usageError(error));
    else output.result(error.code === 'commander.version' ? { version } : { help }, [help.trimEnd()]);
  }
  return invocation.finish();
}

/** Decided before parsing, since a usage error has to be JSON too. */
function asksForJson(argv: readonly string[]): boolean {
  const end = argv.indexOf('--');
  return (end < 0 ? argv : argv.slice(0, end)).includes('--json');
}

function usageError(error: CommanderError): CultivarError {
  const cause =
    error.code === 'commander.help'
      ? 'Name a command, such as `cultivar chat`'
      : describeError(error)
          .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
          .replace(/\.$/, '');
  const unquoted = error.code === 'commander.excessArguments' && error.message.includes('Expected 1 ');
  const step = unquoted ? 'Put quotes around text that has spaces.' : 'See `cultivar --help`.';
  return new CultivarError('bad-input', `${cause}. ${step}`);
}
