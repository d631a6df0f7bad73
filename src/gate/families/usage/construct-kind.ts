// The check that bans a construct from the tables in constructs/.
import { z } from 'zod';
import type { CodeBlock } from '../../document/document.ts';
import { type Breach, fenced, type Kind } from '../../kind.ts';
import { blocksIn, insideFunction, unfinished } from './code/blocks.ts';
import { isIn, placed, placeNames } from './code/places.ts';
import { attributeConstructs } from './constructs/attributes.ts';
import { compiledConstructs } from './constructs/compiled.ts';
import type { Construct } from './constructs/construct.ts';
import { pythonConstructs } from './constructs/python.ts';
import { scriptConstructs } from './constructs/script.ts';
import { scriptStyleConstructs } from './constructs/script-style.ts';
import { sharedConstructs } from './constructs/shared.ts';
import { statementConstructs } from './constructs/statements.ts';
import { styleConstructs } from './constructs/styles.ts';
import { webAndShellConstructs } from './constructs/web-and-shell.ts';

export const constructs: readonly Construct[] = [
  ...scriptConstructs,
  ...scriptStyleConstructs,
  ...styleConstructs,
  ...pythonConstructs,
  ...compiledConstructs,
  ...webAndShellConstructs,
  ...sharedConstructs,
  ...statementConstructs,
  ...attributeConstructs,
];

const named = (name: string) => constructs.filter((construct) => construct.name === name);

const schema = z.object({
  name: z.string().refine((name) => named(name).length > 0),
  /** Whether the construct's own exception is allowed. */
  excepting: z.boolean().optional(),
  /** Functions in which it stays allowed. */
  exceptIn: z.array(z.string()).optional(),
  onlyIn: z.enum(placeNames).optional(),
});
type ConstructRule = z.infer<typeof schema>;

export const constructKind: Kind<ConstructRule> = {
  name: 'construct',
  schema,
  find: (rule, document) =>
    named(rule.name).flatMap((construct) =>
      blocksIn(document, construct.languages).flatMap((block) =>
        breachesOf(construct, construct.showsAtOpening ? block.soFar : block, rule),
      ),
    ),
  describe,
  examples({ name, onlyIn }, wanted) {
    const construct = named(name).find(({ languages }) => !wanted || languages.includes(wanted));
    const language = wanted ?? construct?.languages[0];
    if (!construct || !language) return { fire: [], quiet: [] };
    const [fire, quiet] = construct.examples;
    return {
      fire: [fenced(language, onlyIn ? placed(fire, onlyIn, language) : fire)],
      quiet: [fenced(language, quiet)],
    };
  },
  displaces: (newer, older) =>
    newer.name === older.name ||
    named(newer.name).some(({ opposite }) => opposite === older.name) ||
    named(older.name).some(({ opposite }) => opposite === newer.name),
  keywords: ({ name }) => [name.replace(/(?<=[a-rt-z])s$/, '')],
  judgesFragments: () => true,
  mendsItself: ({ name }) => name === 'interface{}',
};

function describe({ name, excepting, onlyIn, exceptIn = [] }: ConstructRule): string {
  const exceptions = [excepting && named(name)[0]?.exception?.name, ...exceptIn.map((each) => `in ${each}`)].filter(
    Boolean,
  );
  return `Never use ${name}${onlyIn ? ` in ${onlyIn}` : ''}${exceptions.length > 0 ? `, except ${exceptions.join(' and ')}` : ''}`;
}

export function breachesOf(construct: Construct, block: CodeBlock, rule: ConstructRule): Breach[] {
  const { where, exception, rewrite, force } = construct;
  const matcher = rule.excepting && exception ? { all: [construct.rule], not: exception.rule } : construct.rule;
  return (block.root?.findAll({ rule: matcher }) ?? [])
    .filter((node) => !unfinished(block, node) && (where?.(node) ?? true) && !insideFunction(node, rule.exceptIn))
    .filter((node) => !rule.onlyIn || isIn(node, rule.onlyIn))
    .map((node) => {
      const span = block.spanOf(node);
      const text = rewrite?.(node);
      return {
        ...span,
        message: `${describe(rule)}.`,
        repair: text === undefined ? undefined : () => [{ ...span, text }],
        steer: force ? { at: span.start, force: typeof force === 'string' ? force : force(node) } : undefined,
      };
    });
}
