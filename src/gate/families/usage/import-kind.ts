// The check that bans or requires an import.
import { z } from 'zod';
import type { CodeBlock } from '../../document/document.ts';
import type { Language } from '../../document/language.ts';
import { type Breach, fenced, type Kind, type Steer } from '../../kind.ts';
import { blocksIn, isScript, kindOf, partsOf, programLanguages } from './code/blocks.ts';
import { dotted, type Import, importsOf } from './code/imports.ts';
import { referencesTo } from './code/references.ts';
import { customaryAliases, isLibrary, packagesOf } from './phrasing/vocabulary.ts';

const schema = z.object({
  /** `root` bans the module itself and allows its submodules. */
  rule: z.enum(['banned', 'root', 'required']),
  module: z.string().regex(/^[\w@$.~][\w@$./:~-]{0,199}$/),
  /** One name from the module, where the rule is only about that. */
  member: z.string().regex(/^\w+$/).optional(),
  instead: z.string().optional(),
  /** Submodules that stay allowed. */
  except: z.array(z.string()).optional(),
});
export type ImportRule = z.infer<typeof schema>;

const collectionMember =
  /^\.(?:append|extend|push|pop|add|length|size|map|filter|forEach|items|keys|values|sort|clear|len|iter|to[A-Z]\w*)\b/;

export const importKind: Kind<ImportRule> = {
  name: 'import',
  schema,
  find: (rule, document) =>
    blocksIn(document, programLanguages).flatMap((block) => (rule.rule === 'required' ? missing : banned)(rule, block)),
  describe,
  examples(rule, named) {
    const language = named ?? likelyLanguage(rule.module);
    const statement = statementFor(rule, language);
    if (!statement) return { fire: [], quiet: [] };
    const comment = fenced(language, `${language === 'python' ? '#' : '//'} ${statement}\nrun()`);
    if (rule.rule === 'required')
      return { fire: [fenced(language, 'run()'), comment], quiet: [fenced(language, `${statement}\n\nrun()`)] };
    const longer = statementFor({ ...rule, module: `my_${rule.module.replace(/\W/g, '_')}_notes` }, language) ?? '';
    return {
      fire: [fenced(language, statement)],
      quiet: [comment, fenced(language, longer), `This does not need \`${rule.module}\`.`],
    };
  },
  displaces: (newer, older) =>
    (newer.module === older.module && newer.member === older.member) ||
    (older.rule === 'banned' && newer.instead === older.module),
  keywords: ({ module, member }) => [member ?? module],
  judgesFragments: ({ rule }) => rule !== 'required',
  mendsItself: ({ rule }) => rule === 'required',
};

function describe({ rule, module, member, instead, except }: ImportRule): string {
  const subject = member ? `${member} from ${module}` : module;
  if (rule === 'required') return `Always import ${subject}`;
  if (rule === 'root') return `Import from the submodules of ${module}, never from its root`;
  return `Never import ${subject}${except ? `, except ${except.join(' and ')}` : ''}${instead ? `; use ${instead}` : ''}`;
}

function banned(rule: ImportRule, block: CodeBlock): Breach[] {
  const message = `${describe(rule)}.`;
  const found = importsOf(block).filter((each) => covers(rule, each, block.language));
  if (found.length > 0)
    return found.map((each) => ({ ...block.spanOf(each.node), message, steer: steerFrom(each, rule, block) }));
  return rule.rule === 'banned' && !rule.member
    ? unimportedUses(rule.module, block).map((span) => ({ ...span, message }))
    : [];
}

function covers({ rule, module, member, except, instead }: ImportRule, found: Import, language: Language): boolean {
  if (rule === 'root') return found.module === module;
  const whole = dotted(found.module).toLowerCase();
  const paths = [
    whole,
    ...found.bindings.flatMap((each) => (each.member ? `${whole}.${each.member.toLowerCase()}` : [])),
  ];
  const isExcepted = (path: string) => except?.some((each) => `${path}.`.startsWith(`${dotted(each).toLowerCase()}.`));
  if (isExcepted(whole) || (paths.length > 1 && paths.slice(1).every(isExcepted))) return false;
  // Go and Java packages are known by a name in the middle of their path, and a project's modules by the end of theirs.
  const anywhere =
    ((language === 'go' && /^\w+\.\w+\//.test(found.module)) || language === 'java') && isLibrary(module);
  const local = /^(?:\.|[@~]\/|crate::)/.test(found.module) && !isLibrary(module);
  return packagesOf(module)
    .filter((name) => name !== instead)
    .some((name) => {
      const bare = dotted(member ? `${name}.${member}` : name)
        .toLowerCase()
        .replace(/^\.+/, '');
      const wanted = language === 'rust' || language === 'python' ? bare.replaceAll('-', '_') : bare;
      const within = anywhere || local || (name.includes('/') && /^\w+\.\w+\/|^[.@~]/.test(found.module));
      return paths.some((path) => (within ? `.${path}.`.includes(`.${wanted}.`) : `${path}.`.startsWith(`${wanted}.`)));
    });
}

/** A fragment may use a library and leave out its import. A name that the fragment binds is its own. */
function unimportedUses(module: string, block: CodeBlock): { start: number; end: number }[] {
  const bound = new Set(importsOf(block).flatMap(({ bindings }) => bindings.map(({ local }) => local)));
  const alias = customaryAliases.get(module);
  const names = [module, ...(alias && (/^[a-z]/.test(alias) || isScript(block.language)) ? [alias] : [])];
  return names.flatMap((name) => {
    if (bound.has(name) || !/^[\w$]+$/.test(name) || !block.code.includes(name)) return [];
    const uses = referencesTo(block, name).filter(({ qualified }) => !qualified);
    const tokens =
      block.root?.findAll({ rule: { kind: 'identifier', regex: `^${name.replaceAll('$', '\\$')}$` } }) ?? [];
    const asLibrary = uses.filter(
      ({ after, called }) =>
        (called && isScript(block.language)) || (/^::\w|^(?:\.\w+)+\(/.test(after) && !collectionMember.test(after)),
    );
    return asLibrary.length >= tokens.length ? asLibrary.map(({ start, end }) => ({ start, end })) : [];
  });
}

function steerFrom({ node }: Import, { instead }: ImportRule, block: CodeBlock): Steer {
  const at = block.spanOf(node).start;
  if (!instead || !isLibrary(instead) || /call/.test(kindOf(node))) return { at, avoid: [node.text()] };
  if (block.language === 'python') return { at, force: `import ${instead}` };
  if (block.language === 'rust') return { at, force: `use ${instead.replaceAll('-', '_')}` };
  const statement = isScript(block.language) && statementFor({ rule: 'required', module: instead }, block.language);
  return statement ? { at, force: statement } : { at, avoid: [node.text()] };
}

function missing(rule: ImportRule, block: CodeBlock): Breach[] {
  const statement = statementFor(rule, block.language);
  const present = importsOf(block).some(({ module, bindings }) => {
    if (module !== rule.module) return false;
    if (rule.member) return bindings.some(({ member }) => member === rule.member);
    return block.language !== 'python' || bindings.some(({ member }) => !member);
  });
  if (present || !statement || !block.closed || partsOf(block.root).length === 0) return [];
  const { at, indent } = importPlace(block, rule.module);
  const lineEnd = block.code.indexOf('\n', at - block.start);
  const newline = block.code.includes('\r\n') ? '\r\n' : '\n';
  const text = `${at === block.end ? newline : ''}${indent}${statement}${newline}`;
  const end = lineEnd < 0 ? block.end : block.start + lineEnd;
  return [{ start: at, end, message: `${describe(rule)}.`, repair: () => [{ start: at, end: at, text }] }];
}

/** The start of the first line after whatever must come before imports: a docstring, a package, `__future__`. */
function importPlace(block: CodeBlock, module: string): { at: number; indent: string } {
  const leads = (node: ReturnType<typeof partsOf>[number]) =>
    /^(?:package_|hash_bang|inner_attribute)/.test(kindOf(node)) ||
    (kindOf(node) === 'future_import_statement' && module !== '__future__') ||
    (kindOf(node) === 'expression_statement' && kindOf(node.child(0)) === 'string');
  const first = partsOf(block.root).find((node) => !leads(node));
  if (!first) return { at: block.end, indent: '' };
  const offset = first.range().start.index;
  const lineStart = block.code.slice(0, offset).lastIndexOf('\n') + 1;
  const indent = /^[ \t]*/.exec(block.code.slice(lineStart, offset))?.[0] ?? '';
  return { at: block.start + lineStart, indent };
}

function statementFor({ module, member }: ImportRule, language: Language): string | undefined {
  if (language === 'python')
    return member ? `from ${module} import ${member}` : `import ${module.replaceAll('-', '_')}`;
  if (language === 'go') return `import _ "${module}"`;
  if (language === 'rust') return `use ${module.replaceAll('-', '_')}${member ? `::${member}` : ''};`;
  if (language === 'java') return `import ${module}.${member ?? '*'};`;
  if (!isScript(language)) return undefined;
  const local = module === 'react' ? 'React' : module.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase());
  return `import ${member ? `{ ${member} }` : local} from '${module}';`;
}

function likelyLanguage(module: string): Language {
  if (module.includes('::')) return 'rust';
  if (/^\w+\.\w+\//.test(module)) return 'go';
  if (/^(?:javax?|org|com)\./.test(module)) return 'java';
  return /^\w[\w.]*$/.test(module) && !isLibrary(module, 'script') ? 'python' : 'typescript';
}
