// Conventions for the commit messages and branch names that commands give to git.
import { z } from 'zod';
import type { Check } from '../../check.ts';
import type { Correction } from '../../compile/correction.ts';
import { checkOf, type Kind } from '../../kind.ts';
import { shellExamples } from './command-kinds.ts';
import { type Command, commandsIn, operandsOf, type Word } from './commands.ts';

const convention = z.discriminatedUnion('form', [
  z.object({ form: z.enum(['conventional', 'ticket', 'lowercase', 'no-full-stop', 'no-emoji', 'no-co-author']) }),
  z.object({ form: z.literal('prefix'), prefixes: z.array(z.string().min(1)).min(1) }),
  z.object({ form: z.literal('length'), max: z.number().int().min(10).max(500) }),
]);
const schema = z.object({ of: z.enum(['commit', 'branch']), convention });
type Convention = z.infer<typeof convention>;

const forms = {
  conventional: { holds: /^[a-z]+(?:\([^)]+\))?!?: \S/, says: 'follow Conventional Commits', good: 'fix: retry' },
  ticket: { holds: /^.*(?:[A-Z]{2}-\d|#\d)/, says: 'name a ticket', good: 'APP-12' },
  lowercase: { holds: /^(?![A-Z][a-z])/, says: 'start in lower case', good: 'retry' },
  'no-full-stop': { holds: /^(?!.*\.(?:\n|$))/, says: 'end without a full stop', good: 'Retry' },
  'no-emoji': { holds: /^\P{Extended_Pictographic}*$/u, says: 'hold no emoji', good: 'Retry' },
  'no-co-author': { holds: /^(?![\s\S]*co-authored-by)/i, says: 'have no Co-authored-by line', good: 'Retry' },
};

function formOf(each: Convention): { holds: { test(name: string): boolean }; says: string; good: string } {
  if (each.form === 'length') {
    const test = (name: string) => (name.split('\n')[0] ?? '').length <= each.max;
    return { holds: { test }, says: `be at most ${each.max} characters long`, good: 'Retry' };
  }
  if (each.form !== 'prefix') return forms[each.form];
  const test = (name: string) => each.prefixes.some((prefix) => name.startsWith(prefix));
  return { holds: { test }, says: `start with ${each.prefixes.join(' or ')}`, good: `${each.prefixes[0]}retry` };
}

/** The name that a command gives, unless it is only known when the command runs. */
function nameIn(command: Command, of: 'commit' | 'branch'): Word | undefined {
  const [verb, operand] = operandsOf(command);
  const after = (flag: RegExp) => command.words.filter((_, at) => flag.test(command.words[at - 1]?.value ?? ''));
  let names: Word[] = [];
  if (of === 'commit' && verb?.value === 'commit') names = after(/^(?:-[a-z]*m|--message)$/);
  if (of === 'branch' && /^(?:checkout|switch)$/.test(verb?.value ?? '')) names = after(/^(?:-[bc]|--create)$/i);
  if (of === 'branch' && verb?.value === 'branch' && operand && command.words.every(({ value }) => value[0] !== '-'))
    names = [operand];
  const [first] = names;
  const value = names.map((name) => name.value.replace(/^\$\(cat <<.*\n/, '')).join('\n\n');
  return command.program === 'git' && first && !/^[$<]/.test(value) ? { ...first, value } : undefined;
}

export const gitName: Kind<z.infer<typeof schema>> = {
  name: 'git-name',
  schema,
  find: (parameters, document) =>
    commandsIn(document).flatMap((command) => {
      const { of, convention } = parameters;
      const name = nameIn(command, of);
      if (!name || formOf(convention).holds.test(name.value)) return [];
      const at = name.start + (/["']/.test(document.text.charAt(name.start)) ? 1 : 0);
      const only = convention.form === 'prefix' && convention.prefixes.length === 1 && convention.prefixes[0];
      const steer = only ? { at, force: only } : { at, avoid: [name.value] };
      return [{ start: name.start, end: name.end, message: `${gitName.describe(parameters)}.`, steer }];
    }),
  describe: ({ of, convention }) =>
    `${of === 'commit' ? 'Commit messages' : 'Branch names'} must ${formOf(convention).says}`,
  examples({ of, convention }) {
    const { holds, good } = formOf(convention);
    const candidates = ['Stuff', 'Stuff.', '🎉 Stuff', 'Co-authored-by: a bot', 'More stuff '.repeat(46)];
    const command = of === 'commit' ? 'git commit -m' : 'git switch -c';
    return shellExamples(`${command} "${candidates.find((name) => !holds.test(name))}"`, `${command} "${good}"`);
  },
  displaces: (newer, older) => newer.of === older.of && newer.convention.form === older.convention.form,
  keywords: ({ of }) => [of === 'commit' ? 'commit message' : 'branch name'],
  judgesFragments: () => true,
  mendsItself: () => false,
};

export function compileGitNames({ text, phrases }: Correction): Check[] {
  const branch = /\bbranch(?:es)?\b/i.test(text) && /\b(?:nam|prefix|start|begin|call)/i.test(text);
  if (!branch && !/\bcommits\b|\bcommit (?:messages?|msgs?|subjects?|titles?|format|style)|co-?author/i.test(text))
    return [];
  const said = (avoided: boolean) =>
    phrases.flatMap(({ stance, text }) => ((stance === 'avoid') === avoided ? [text] : [])).join(', ');
  const [wanted, unwanted] = [said(false), said(true)];
  const prefixes = [...wanted.matchAll(/(?<![\w/])([\w-]{1,40}\/)(?![a-z]+\/)/gi)].map(([, prefix = '']) => prefix);
  const max = /\b(\d{2,3}) ?char/i.exec(text)?.[1];
  const found: (Convention | false)[] = [
    branch && prefixes.length > 0 && { form: 'prefix', prefixes },
    !branch && /conventional|semantic commit|\b(?:feat|fix|chore):/i.test(wanted) && { form: 'conventional' },
    /\b(?:ticket|jira|issue (?:number|id|key))/i.test(wanted) && prefixes.length === 0 && { form: 'ticket' },
    /lower ?case/i.test(wanted) && { form: 'lowercase' },
    /period|full stop/i.test(unwanted) && { form: 'no-full-stop' },
    /emoji/i.test(unwanted) && { form: 'no-emoji' },
    /co-?author/i.test(unwanted) && { form: 'no-co-author' },
    max !== undefined && { form: 'length', max: Number(max) },
  ];
  return found.flatMap((each) =>
    each ? [checkOf(gitName, { of: branch ? 'branch' : 'commit', convention: each })] : [],
  );
}
