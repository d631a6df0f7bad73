// Checks on commands: one that is banned, a flag that is required, and a pipe that is banned.
import { z } from 'zod';
import { type Breach, type Examples, fenced, type Kind } from '../../kind.ts';
import { type Command, commandsIn, operandsOf, shells } from './commands.ts';
import { hasFlag, isFlag, matches, type Pattern, patternSchema, programOf, sampleOf } from './pattern.ts';
import { canSwap, swap } from './swaps.ts';

const spoken = (pattern: Pattern) => pattern.join(' ');

/** The line as it would be run; then as a comment and as a quoted string, after any lines that are allowed. */
export function shellExamples(line: string, ...allowed: string[]): Examples {
  const mentioned = [`# ${line}\npwd`, `: '${line.replaceAll("'", '')}'`];
  return { fire: [fenced('shell', line)], quiet: [...allowed, ...mentioned].map((code) => fenced('shell', code)) };
}

const bannedSchema = z.object({
  banned: patternSchema,
  instead: patternSchema.optional(),
  /** Forms of it that stay allowed. */
  except: z.array(patternSchema).optional(),
  /** Banned only where no argument follows the pattern's own. */
  bare: z.boolean().optional(),
  /** Allowed from a Python virtual environment, or after one is activated. */
  outsideVenv: z.boolean().optional(),
});
export type BannedCommand = z.infer<typeof bannedSchema>;

function isBanned({ banned, instead, except = [], bare }: BannedCommand, command: Command): boolean {
  if (!matches(banned, command) || except.some((pattern) => matches(pattern, command))) return false;
  if (instead?.[1] === '-m' && command.wrapper?.startsWith('python')) return false;
  if (instead && instead.length > 1 && instead[0] === command.wrapper && instead[1] !== '-m') return false;
  if (!bare) return true;
  const own = banned.filter((word) => !isFlag(word)).length - 1;
  return operandsOf(command).length <= own && !command.words.some(({ value }) => /^(?:-[mk]|--filter)/.test(value));
}

export const bannedCommand: Kind<BannedCommand> = {
  name: 'command',
  schema: bannedSchema,
  find: (parameters, document) =>
    commandsIn(document)
      .filter((command) => isBanned(parameters, command))
      .filter(
        ({ name }) => !parameters.outsideVenv || !/\bactivate\b|env\/bin\//.test(document.text.slice(0, name.end)),
      )
      .map((command): Breach => {
        const { banned, instead } = parameters;
        const { start, end } = command;
        const edits = instead && swap(command, banned, instead, document.text);
        const flag = command.words.find((word) => banned.some((each) => isFlag(each) && word.value === each));
        const culprit = flag ?? command.words.findLast(({ value }) => banned.includes(value)) ?? command.name;
        const steer =
          instead && programOf(instead)
            ? { at: start, force: spoken(instead) }
            : { at: culprit.start, avoid: [culprit.value] };
        const message = `${bannedCommand.describe(parameters)}.`;
        return { start, end, message, steer, ...(edits && { repair: () => edits }) };
      }),
  describe: ({ banned, instead, except, bare, outsideVenv }) =>
    `Never ${programOf(banned) ? 'run' : 'pass'} ${spoken(banned)}${bare ? ' without arguments' : ''}` +
    (outsideVenv ? ' outside a virtual environment' : '') +
    `${except ? `, except ${except.map(spoken).join(' or ')}` : ''}${instead ? `; use ${spoken(instead)}` : ''}`,
  examples: ({ banned }) => shellExamples(sampleOf(banned)),
  displaces: (newer, older) =>
    spoken(newer.banned) === spoken(older.banned) ||
    (newer.instead !== undefined && spoken(newer.instead) === spoken(older.banned)) ||
    (older.instead !== undefined && spoken(older.instead) === spoken(newer.banned)),
  keywords: ({ banned }) => [spoken(banned), ...banned.filter(isFlag)],
  judgesFragments: () => true,
  mendsItself: ({ banned, instead }) => instead !== undefined && banned[0] !== 'grep' && canSwap(banned, instead),
};

const requiredSchema = z.object({ command: patternSchema, anyOf: patternSchema });

/** Asking a program about itself needs no flag, and neither does what has no namespace. */
function isExempt(command: Command, anyOf: Pattern): boolean {
  const words = command.words.map(({ value }) => value);
  if (/^(?:--help|--version|help|version)$/.test(words[0] ?? '') || words.includes('--help')) return true;
  if (command.program !== 'kubectl' || !anyOf.some((flag) => /^(?:-n|--namespace)$/.test(flag))) return false;
  const [verb = '', resource = ''] = operandsOf(command).map(({ value }) => value);
  return (
    hasFlag(command, '-A') || /^(?:config|cluster-info)$/.test(verb) || /^(?:ns|namespaces?|nodes?)$/.test(resource)
  );
}

export const requiredFlag: Kind<z.infer<typeof requiredSchema>> = {
  name: 'required-flag',
  schema: requiredSchema,
  find: (parameters, document) =>
    commandsIn(document)
      .filter((command) => matches(parameters.command, command) && !isExempt(command, parameters.anyOf))
      .filter((command) => !parameters.anyOf.some((flag) => hasFlag(command, flag)))
      .map(({ start, end, name, words }) => {
        const at = (words.findLast(({ value }) => parameters.command.includes(value)) ?? name).end;
        const message = `${requiredFlag.describe(parameters)}.`;
        return { start, end, message, steer: { at, force: ` ${parameters.anyOf[0]}` } };
      }),
  describe: ({ command, anyOf }) => `Always pass ${anyOf.join(' or ')} to ${spoken(command)}`,
  examples: ({ command, anyOf }) => shellExamples(`${spoken(command)} app`, `${spoken(command)} app ${anyOf[0]}`),
  displaces: (newer, older) =>
    spoken(newer.command) === spoken(older.command) && newer.anyOf.some((flag) => older.anyOf.includes(flag)),
  keywords: ({ anyOf }) => anyOf,
  judgesFragments: () => true,
  mendsItself: () => false,
};

/** `into` absent: any shell or interpreter that would run what it is fed. */
const pipeSchema = z.object({ from: patternSchema, into: z.string().optional() });

function runsInput(command: Command): boolean {
  const words = command.words.map(({ value }) => value);
  const [script] = operandsOf(command);
  const takesInput =
    !script || /^(?:[<$]\(|\/dev\/stdin)/.test(script.value) || words.includes('-s') || words[0] === '-';
  const interpreter = /^(?:python[\d.]*|node|perl|ruby|source|\.)$/.test(command.program) && !words.includes('-m');
  return command.wrapper === 'eval' || ((shells.includes(command.program) || interpreter) && takesInput);
}

export const bannedPipe: Kind<z.infer<typeof pipeSchema>> = {
  name: 'pipe',
  schema: pipeSchema,
  find: (parameters, document) =>
    commandsIn(document)
      .filter(({ fedBy }) => fedBy.some((program) => parameters.from.includes(program)))
      .filter((command) => (parameters.into ? command.program === parameters.into : runsInput(command)))
      .map(({ start, end }) => {
        const lineStart = document.text.lastIndexOf('\n', start) + 1;
        const pipe = document.text.lastIndexOf('|', start);
        const steer =
          pipe < lineStart || parameters.into
            ? { at: lineStart, avoid: [document.text.slice(lineStart, end)] }
            : { at: pipe, force: '> ' };
        return { start, end, message: `${bannedPipe.describe(parameters)}.`, steer };
      }),
  describe: ({ from, into }) => `Never pipe ${from.join(' or ')} into ${into ?? 'a shell'}`,
  examples: ({ from, into }) => shellExamples(`${from[0]} "$source" | ${into ?? 'sh'}`, `${from[0]} "$source" > saved`),
  displaces: (newer, older) => newer.into === older.into && older.from.every((each) => newer.from.includes(each)),
  keywords: ({ from }) => from,
  judgesFragments: () => true,
  mendsItself: () => false,
};
