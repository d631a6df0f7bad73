// The check that bans a function, method, macro, constructor or member.
import { z } from 'zod';
import type { CodeBlock } from '../../document/document.ts';
import type { Language } from '../../document/language.ts';
import { type Breach, fenced, type Kind, type Steer } from '../../kind.ts';
import { blocksIn, insideFunction, programLanguages } from './code/blocks.ts';
import { dotted, importsOf } from './code/imports.ts';
import { isIn, isOfReact, placed, placeNames } from './code/places.ts';
import { type Reference, usesOf } from './code/references.ts';

/** In the notation of `usesOf`. */
export const apiSchema = z
  .string()
  .max(200)
  .regex(/^(?:new |\.)?[A-Za-z_$][\w$]*(?:(?:\.|::)[\w$]+)*$/);

const schema = z.object({
  name: apiSchema,
  instead: z.string().optional(),
  /** Members that stay allowed, such as `console.error` under a ban on `console`. */
  except: z.array(z.string()).optional(),
  /** Functions in which it stays allowed. */
  exceptIn: z.array(z.string()).optional(),
  onlyIn: z.enum(placeNames).optional(),
  /** Banned only with such a literal as its first argument. */
  given: z.enum(['string', 'number']).optional(),
  /** A function of the same name is then another thing. */
  isMacro: z.boolean().optional(),
});
type CallRule = z.infer<typeof schema>;

const literals = {
  string: { opening: /^\(\s*["'`]/, sample: "'text'" },
  number: { opening: /^\(\s*\d/, sample: '500' },
};

export const callKind: Kind<CallRule> = {
  name: 'call',
  schema,
  find: (rule, document) => blocksIn(document, programLanguages).flatMap((block) => breachesOf(rule, block)),
  describe,
  examples({ name, onlyIn, given, isMacro }, named) {
    const language = named ?? (isMacro ? 'rust' : onlyIn && isOfReact(onlyIn) ? 'tsx' : languageOfApi(name));
    const call = `${name.startsWith('.') ? 'item' : ''}${name}${isMacro ? '!' : ''}(${given ? literals[given].sample : 'value'})`;
    const comment = language === 'python' ? '#' : '//';
    return {
      fire: [fenced(language, onlyIn ? placed(call, onlyIn, language) : call)],
      quiet: [fenced(language, `${comment} ${call}\nshow("${call}")`), `\`${call}\` is best avoided.`],
    };
  },
  displaces: (newer, older) => newer.name === older.name || newer.instead === older.name,
  keywords: ({ name }) => [name.replace(/^new |^\./, '')],
  judgesFragments: () => true,
  mendsItself: () => false,
};

function breachesOf(rule: CallRule, block: CodeBlock): Breach[] {
  const message = `${describe(rule)}.`;
  const uses = usesOf(block, rule.name);
  // After `from os.path import join`, only the import names `os.path`.
  const imports =
    uses.length === 0 && !rule.onlyIn && rule.name.includes('.')
      ? importsOf(block).filter(({ module }) => module === rule.name)
      : [];
  return [
    ...imports.map(({ node }) => ({ ...block.spanOf(node), message })),
    ...uses
      .filter((use) => !isExcepted(use, rule))
      .map((use) => ({ start: use.start, end: use.end, message, steer: steerFrom(use, rule, block) })),
  ];
}

export function languageOfApi(name: string): Language {
  if (name.includes('::')) return 'rust';
  if (/^(?:System|Thread)\./.test(name)) return 'java';
  if (/^[a-z]+\.[A-Z][a-z]/.test(name)) return 'go';
  return /[A-Z]|^(?:assert|console|document|process|window)\b/.test(name) ? 'typescript' : 'python';
}

function describe({ name, onlyIn, given, instead, except = [], exceptIn = [] }: CallRule): string {
  const exceptions = [...except, ...exceptIn.map((each) => `in ${each}`)].join(', ');
  return `Never use ${name}${given ? ` with a ${given}` : ''}${onlyIn ? ` in ${onlyIn}` : ''}${exceptions && `, except ${exceptions}`}${instead ? `; use ${instead}` : ''}`;
}

function isExcepted(
  { path, after, token }: Reference,
  { except = [], exceptIn, onlyIn, given, isMacro }: CallRule,
): boolean {
  if (given && !literals[given].opening.test(after)) return true;
  if ((onlyIn && !isIn(token, onlyIn)) || (isMacro && !after.startsWith('!'))) return true;
  const whole = `.${path}${dotted(/^(?:(?:\.|::)\w+)*/.exec(after)?.[0] ?? '')}.`;
  return (
    except.some((name) => whole.includes(`.${dotted(name).replace(/^\./, '')}.`)) || insideFunction(token, exceptIn)
  );
}

/** A method is swapped for another on the same receiver; anything else is rewritten from its start. */
function steerFrom(use: Reference, { name, instead }: CallRule, block: CodeBlock): Steer {
  const isMethod = use.qualified && !/\w(?:\.|::)/.test(name);
  const at = isMethod ? block.spanOf(use.token).start : use.start;
  const sameForm = instead !== undefined && isMethod === instead.startsWith('.') && !use.constructed;
  if (sameForm && apiSchema.safeParse(instead).success) return { at, force: instead.replace(/^\./, '') };
  return { at, avoid: [block.code.slice(at - block.start, use.end - block.start)] };
}
