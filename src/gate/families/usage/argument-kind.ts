// The check that requires or bans one argument of a call.
import { z } from 'zod';
import type { CodeBlock } from '../../document/document.ts';
import type { Language } from '../../document/language.ts';
import type { SyntaxNode } from '../../document/syntax-tree.ts';
import { type Breach, fenced, type Kind } from '../../kind.ts';
import { apiSchema, languageOfApi } from './call-kind.ts';
import { blocksIn, isScript, kindOf, literally, partsOf, programLanguages, unfinished } from './code/blocks.ts';
import { type Reference, usesOf } from './code/references.ts';

const schema = z.object({
  rule: z.enum(['required', 'banned']),
  name: z.string().regex(/^\w{1,60}$/),
  value: z.string().max(60).optional(),
  /** The calls that need it, or must not have it. A ban that names none holds for every call. */
  calls: z.array(apiSchema),
});
export type ArgumentRule = z.infer<typeof schema>;

/** Where an argument may be given by position, counted from 0. */
const positions = new Map([
  ['parseInt radix', 1],
  ['open encoding', 3],
  ['open mode', 1],
  ['read_text encoding', 0],
  ['write_text encoding', 1],
  ['urlopen timeout', 2],
  ['now tz', 0],
  ['fromtimestamp tz', 1],
  ['load Loader', 1],
]);

export const argumentKind: Kind<ArgumentRule> = {
  name: 'argument',
  schema,
  find: (rule, document) =>
    blocksIn(document, programLanguages).flatMap((block) => (rule.rule === 'banned' ? passed : omitted)(rule, block)),
  describe,
  examples({ rule, name, value, calls: [api = 'run'] }, named) {
    const language: Language =
      named ?? (/^(?:true|false)$/.test(value ?? '') || api === 'fetch' ? 'typescript' : languageOfApi(api));
    const call = `${api.startsWith('.') ? 'item' : ''}${api}`;
    const argument = language === 'python' ? `${name}=${value ?? 'chosen'}` : `{ ${name}: ${value ?? 'chosen'} }`;
    const first = positionOf(api, name) === 0 ? [] : ['"text"'];
    const given = name === 'radix' ? '10' : argument;
    const [having, lacking] = [[...first, given], first].map((list) => [
      fenced(language, `${call}(${list.join(', ')})`),
    ]);
    const [fire = [], quiet = []] = rule === 'banned' ? [having, lacking] : [lacking, having];
    return { fire, quiet };
  },
  displaces: (newer, older) =>
    newer.name === older.name &&
    (newer.rule === older.rule
      ? String(newer.calls) === String(older.calls) && (newer.rule === 'required' || newer.value === older.value)
      : newer.value === older.value),
  keywords: ({ name }) => [name],
  judgesFragments: () => true,
  mendsItself: () => false,
};

function describe({ rule, name, value, calls }: ArgumentRule): string {
  const argument = value ? `${name}=${value}` : name;
  const receivers = calls.length > 0 ? ` to ${calls.join(', ')}` : '';
  return rule === 'banned' ? `Never pass ${argument}${receivers}` : `Always pass ${argument}${receivers}`;
}

const positionOf = (api: string, name: string) => positions.get(`${api.split('.').at(-1)} ${name}`);
const plain = (value: string) => value.replace(/["'`]/g, '').toLowerCase();

/** Python's keyword arguments, and the fields of an options object or struct. */
function namedIn(scope: SyntaxNode | undefined, { name, value }: ArgumentRule, language: Language): SyntaxNode[] {
  const kind =
    language === 'python' ? 'keyword_argument' : language === 'go' ? 'keyed_element' : isScript(language) && 'pair';
  const found = kind ? (scope?.findAll({ rule: { kind, regex: `^["']?${literally(name)}["']?\\s*[=:]` } }) ?? []) : [];
  return found.filter((node) => value === undefined || plain(partsOf(node).at(-1)?.text() ?? '') === plain(value));
}

function argumentsOf({ token, qualified, called }: Reference): SyntaxNode | null | undefined {
  return called ? (qualified ? token.parent() : token)?.parent()?.field('arguments') : undefined;
}

function passed(rule: ArgumentRule, block: CodeBlock): Breach[] {
  if (!block.code.includes(rule.name)) return [];
  const lists = rule.calls.flatMap((api) => usesOf(block, api).flatMap((use) => argumentsOf(use) ?? []));
  const found = (rule.calls.length > 0 ? lists : [block.root]).flatMap((scope) => namedIn(scope, rule, block.language));
  return found.map((node) => {
    const span = block.spanOf(node);
    return { ...span, message: `${describe(rule)}.`, steer: { at: span.start, avoid: [node.text()] } };
  });
}

function omitted(rule: ArgumentRule, block: CodeBlock): Breach[] {
  if (block.language !== 'python' && !isScript(block.language)) return [];
  return rule.calls.flatMap((api) =>
    usesOf(block, api).flatMap((use): Breach[] => {
      const list = argumentsOf(use);
      if (!list?.text().endsWith(')') || (unfinished(block, list) && !block.code.endsWith('\n'))) return [];
      const given = partsOf(list);
      const last = given.at(-1);
      if (mayHold(given, api, rule, block.language)) return [];
      const { end } = block.spanOf(list);
      const at = last ? block.spanOf(last).end : end - 1;
      const opening =
        rule.name === 'radix'
          ? '10'
          : block.language === 'python'
            ? `${rule.name}=${rule.value ?? ''}`
            : `{ ${rule.name}:`;
      const steer =
        kindOf(last) === 'object' && last
          ? { at: block.spanOf(last).start + 1, force: ` ${rule.name}:` }
          : { at, force: `${last ? ', ' : ''}${opening}` };
      return [{ start: use.start, end, message: `${describe(rule)}.`, steer }];
    }),
  );
}

/** Whether the arguments hold the required one, could hold it unseen, or have no use for it. */
function mayHold(given: SyntaxNode[], api: string, rule: ArgumentRule, language: Language): boolean {
  const positional = given.filter((node) => kindOf(node) !== 'keyword_argument');
  const negates = (node: SyntaxNode) => rule.value === 'True' && node.field('value')?.text() === 'False';
  const holds = (node: SyntaxNode) =>
    /splat|spread/.test(kindOf(node)) ||
    node.text().split('.').at(-1) === rule.name ||
    (kindOf(node) === 'keyword_argument' && node.field('name')?.text() === rule.name && !negates(node)) ||
    (kindOf(node) === 'object' &&
      partsOf(node).some((part) => /^\.\.\./.test(part.text()) || part.text().split(/\W/)[0] === rule.name));
  const isBinary = (node: SyntaxNode) => /^(?:mode\s*=\s*)?["'][rwax+]*b[rwax+]*["']$/.test(node.text());
  if (rule.name === 'encoding' && given.slice(api.startsWith('.') ? 0 : 1).some(isBinary)) return true;
  if (positional.length > (positionOf(api, rule.name) ?? Number.POSITIVE_INFINITY)) return true;
  if (isScript(language) && given.length > 1 && kindOf(given.at(-1)) !== 'object') return true;
  return given.some(holds);
}
