// Constructs of TypeScript, JavaScript and JSX.
import { builtinModules } from 'node:module';
import { scriptLanguages } from '../../../document/language.ts';
import type { SyntaxNode } from '../../../document/syntax-tree.ts';
import { kindOf } from '../code/blocks.ts';
import { type Construct, having, just, kinds, token } from './construct.ts';

const method = (names: string) => ({
  ...token('property_identifier', `^(${names})$`),
  inside: { kind: 'member_expression', inside: { kind: 'call_expression', field: 'function' } },
});
const functions = kinds('function_declaration', 'function_expression', 'arrow_function', 'method_definition');

/** `let` means the same where the name is declared once in its function, and used only later and within its block. */
function varAsLet(keyword: SyntaxNode): string | undefined {
  const declaration = keyword.parent();
  const holder = declaration?.parent();
  const scope = declaration?.ancestors().find((outer) => outer.matches({ rule: functions }) || !outer.parent());
  if (
    !declaration ||
    !holder ||
    !scope ||
    !/^(?:program|statement_block|for_statement)$/.test(kindOf(holder)) ||
    kindOf(declaration) !== 'variable_declaration'
  )
    return undefined;
  const inLoop = declaration.ancestors().some((outer) => /^(?:for|while|do)_/.test(kindOf(outer)));
  const isSafe = (declarator: SyntaxNode) => {
    const name = declarator.field('name');
    if (!name || !/^\w+$/.test(name.text())) return false;
    if (inLoop && (holder.find({ rule: functions }) || !declarator.field('value'))) return false;
    const uses = scope.findAll({
      rule: { ...kinds('identifier', 'shorthand_property_identifier'), regex: `^${name.text()}$` },
    });
    return uses.every((use) => {
      const at = use.range().start.index;
      const isLater = at >= declarator.range().end.index && at < holder.range().end.index;
      return use.id() === name.id() || (isLater && use.parent()?.field('name')?.id() !== use.id());
    });
  };
  return declaration
    .children()
    .filter((child) => kindOf(child) === 'variable_declarator')
    .every(isSafe)
    ? 'let'
    : undefined;
}

const rows: (Omit<Construct, 'languages'> & Partial<Construct>)[] = [
  {
    name: 'var',
    spoken: just('var|variables with var'),
    implied: /^(?:const\/let|let\/const)|⟨.*\b(?:const (?:or|and) let|let (?:or|and) const)\b/i,
    rule: {
      regex: '^var$',
      not: kinds('identifier', 'property_identifier'),
      inside: kinds('variable_declaration', 'for_in_statement'),
    },
    rewrite: varAsLet,
    force: 'let',
    examples: ['var total = 0;', 'const variance = 0;'],
  },
  {
    name: 'let',
    spoken: just('let'),
    rule: token('lexical_declaration', '^let\\b'),
    force: 'const',
    examples: ['let a = 1;', 'const letter = 1;'],
  },
  {
    name: 'any',
    spoken: just('(?:as |: ?)?any|(?:typ|cast)\\w* (?:\\w+ )?(?:as|with|to) any'),
    rule: token('predefined_type', '^any$'),
    force: 'unknown',
    examples: ['let data: any;', 'Promise.any(jobs);'],
  },
  {
    name: 'enums',
    spoken: just('enum'),
    rule: kinds('enum_declaration'),
    force: 'type',
    examples: ['enum Size { Small }', "type Size = 'small';"],
  },
  {
    name: 'interfaces',
    spoken: just('interface'),
    opposite: 'type aliases for objects',
    rule: kinds('interface_declaration'),
    force: 'type',
    examples: ['interface User { id: string }', 'type User = { id: string };'],
  },
  {
    name: 'type aliases for objects',
    spoken: /^type alias|^types? (?:(?:for|to|when)\b.*)?⟨.*interface/i,
    opposite: 'interfaces',
    rule: {
      kind: 'type_alias_declaration',
      has: { field: 'value', kind: 'object_type', not: { has: { kind: 'index_signature' } } },
    },
    force: 'interface',
    examples: ['type User = { id: string };', "type Size = 'a' | 'b';"],
  },
  {
    name: 'namespaces',
    spoken: just('namespace'),
    needsLanguage: true,
    rule: kinds('internal_module'),
    examples: ['namespace App {}', 'const namespace = 1;'],
  },
  {
    name: 'default exports',
    spoken: /^default[ -]export|^export(?:ing)? default/i,
    implied: /^named exports?/i,
    opposite: 'named exports',
    rule: {
      any: [token('export_statement', '^export\\s+default\\b'), having('export_specifier', 'alias', '^default$')],
    },
    examples: ['export default function run() {}', 'export const defaults = {};'],
  },
  {
    name: 'named exports',
    spoken: /^named exports?/i,
    opposite: 'default exports',
    rule: token('export_statement', '^export\\s+(const|function|class|async|let)\\b'),
    force: 'export default',
    examples: ['export const a = 1;', 'export default a;'],
  },
  {
    name: 'export *',
    spoken: /^export \*|^(?:wildcard|star) (?:re-?)?exports?/i,
    rule: token('export_statement', '^export\\s*\\*'),
    examples: ["export * from './a';", "export { a } from './a';"],
  },
  {
    name: 'non-null assertions',
    spoken:
      /non[- ]?null(?:able)?\b.{0,6}(?:assert|operator)|^(?:postfix )?(?:!|bang)(?:$| ⟨| (?:operator|assert|to|non))/i,
    rule: kinds('non_null_expression'),
    examples: ['user!.name;', 'if (!user || a != b) stop();'],
  },
  {
    name: 'type casts',
    spoken:
      /^(?:type[ -]?)?cast(?:s|ing)?\b(?! (?:\w+ )?to any)|^type assertions?|^as(?:$| ⟨| (?:cast|assert|type|keyword|to|Foo|T\b))/i,
    rule: { kind: 'as_expression', not: { regex: '\\bas\\s+const$' } },
    examples: ['const user = data as User;', 'const sizes = [1] as const;'],
  },
  {
    name: 'double casts',
    spoken: /^as unknown as|^double[ -](?:cast|assert)/i,
    rule: { kind: 'as_expression', has: token('as_expression', '(unknown|any)$') },
    examples: ['a as unknown as B;', 'a as B;'],
  },
  {
    name: '@ts-ignore',
    spoken: /^(?:\/\/ ?)?@?ts[- ]?(?:ignore|nocheck)|with (?:\/\/ ?)?@?ts-ignore/i,
    rule: token('comment', '^/[/*]+\\s*@ts-(ignore|nocheck)'),
    examples: ['// @ts-ignore\nrun();', '// @ts-expect-error\nrun();'],
  },
  {
    name: '@ts-expect-error',
    spoken: /^(?:\/\/ ?)?@?ts-expect-error/i,
    rule: token('comment', '^/[/*]+\\s*@ts-expect-error'),
    examples: ['// @ts-expect-error\nrun();', "run('@ts-expect-error');"],
  },
  {
    name: 'loose equality',
    spoken: /^[=!]=(?!=)(?! ?(?:None|True|False))|^(?:loose|double|non-?strict)[ -](?:equal|compar)/i,
    implied: /^(?:[=!]==|(?:strict|triple)[ -](?:equal|compar))/i,
    rule: { regex: '^[=!]=$', inside: { kind: 'binary_expression', field: 'operator' } },
    force: (node) => `${node.text()}=`,
    exception: { name: 'with null', spoken: /\bnull\b/, rule: { inside: { has: { kind: 'null' } } } },
    rewrite: (node) =>
      /^typeof\b/.test(node.prev()?.text() ?? '') && kindOf(node.next()) === 'string' ? `${node.text()}=` : undefined,
    examples: ['if (a == b) run();', 'if (a === b) run();'],
  },
  {
    name: '.then chains',
    spoken:
      /^then\b(?:\(|\/| chain| call| ⟨.*(?:promise|await|\.then))|^\.then|^promise[ -]chain|^chain\w* (?:promises|\.?then)/i,
    implied: /^async[/ -]await/i,
    rule: method('then'),
    examples: ['load().then(show);', 'show(await load());'],
  },
  {
    name: 'async/await',
    spoken: /^async[/ -]await/i,
    opposite: '.then chains',
    rule: kinds('await_expression'),
    examples: ['await load();', 'load().then(show);'],
  },
  {
    name: 'await in loops',
    spoken: /^await\w* (?:in|inside) (?:of )?(?:a )?(?:for )?loop/i,
    rule: {
      kind: 'await_expression',
      inside: {
        kind: 'statement_block',
        inside: kinds('for_statement', 'for_in_statement', 'while_statement'),
        stopBy: functions,
      },
    },
    examples: ['for (const a of b) { await a; }', 'await Promise.all(b);'],
  },
  {
    name: 'forEach',
    spoken: /^(?:array)?(?:\.prototype)?\.?foreach/i,
    rule: method('forEach'),
    examples: ['items.forEach(show);', 'for (const a of items) show(a);'],
  },
  {
    name: 'for...in',
    spoken: /^for(?: ?(?:\.{2,3}|…) ?|[ /-])in\b/i,
    rule: having('for_in_statement', 'operator', '^in$'),
    examples: ['for (const key in a) show(key);', 'for (const key of a) show(key);'],
  },
  {
    name: 'counting for loops',
    spoken: /^(?:c-style|classic|indexed|index-based|traditional) (?:for[ -])?loop/i,
    rule: kinds('for_statement'),
    examples: ['for (let i = 0; i < 2; i++) a();', 'for (const a of b) c();'],
  },
  {
    name: 'for loops',
    spoken: /^for[ -]loops?/i,
    rule: kinds('for_statement', 'for_in_statement'),
    examples: ['for (const a of b) c();', 'b.map(c);'],
  },
  {
    name: 'class components',
    spoken: /^class(?:[ -]based)? components?|^class(?:es| ones).*⟨.*(?:component|hooks)/i,
    implied: /^function(?:al)? components?/i,
    rule: {
      ...kinds('class_declaration', 'class'),
      has: token('class_heritage', '^extends\\s+(React\\.)?(Pure)?Component\\b'),
    },
    force: 'function',
    examples: ['class Card extends React.Component {}', 'class Failure extends Error {}'],
  },
  {
    name: 'inline styles',
    languages: ['tsx', 'javascript'],
    spoken: /^inline (?:css|styl)|^style ?(?:=|prop|attr)/i,
    rule: token('jsx_attribute', '^style\\s*='),
    force: 'className',
    examples: ['<p style={{ margin: 0 }} />;', '<p className="style" />;'],
  },
  {
    name: 'the index as a key',
    languages: ['tsx', 'javascript'],
    spoken: /^(?:array )?ind(?:ex|ices|exes) (?:as|for) (?:\w+ ){0,2}keys?|^key=\{i/i,
    rule: token('jsx_attribute', '^key=\\{(i|idx|index)\\}$'),
    examples: ['<li key={index} />;', '<li key={item.id} />;'],
  },
  {
    name: 'prop spreading',
    languages: ['tsx', 'javascript'],
    spoken: /^props? spread|^spread\w* props/i,
    rule: { kind: 'jsx_expression', has: { kind: 'spread_element' } },
    examples: ['<a {...props} />;', 'const a = { ...b };'],
  },
  {
    name: 'arrow functions',
    spoken: /^(?:const )?arrow(?:s\b.*⟨.*function| func| fn)/i,
    implied: /^(?:ordinary |plain |regular |normal |named )?function declarations/i,
    opposite: 'the function keyword',
    rule: kinds('arrow_function'),
    showsAtOpening: true,
    exception: {
      name: 'in callbacks',
      spoken: /callback|inline|top[- ]level|component|declaration/i,
      rule: { not: { inside: kinds('variable_declarator') } },
    },
    examples: ['const run = () => 1;', 'function run() {}'],
  },
  {
    name: 'the function keyword',
    spoken: /^function (?:keyword|declaration|expression|statement)|^(?:regular |normal )?functions?\b.{0,6}⟨.*arrow/i,
    implied: /^arrow func(?!.*⟨.*callback)/i,
    opposite: 'arrow functions',
    rule: kinds('function_declaration', 'function_expression'),
    showsAtOpening: true,
    examples: ['function run() {}', 'const run = () => 1;'],
  },
  {
    name: 'CommonJS',
    spoken: /^(?:commonjs|cjs|module\.exports)\b|^require(?:\(|s?$| ⟨| (?:call|in|statement|syntax))/i,
    implied: /^(?:esm|es6? ?(?:modules|imports))\b/i,
    opposite: 'ES modules',
    rule: {
      any: [
        having('call_expression', 'function', '^require$'),
        having('assignment_expression', 'left', '^(module\\.exports\\b|exports\\.)'),
      ],
    },
    examples: ["const fs = require('fs');", "import fs from 'fs';"],
  },
  {
    name: 'ES modules',
    spoken: /^(?:esm|es6? ?(?:modules|imports))\b/i,
    opposite: 'CommonJS',
    rule: kinds('import_statement', 'export_statement'),
    examples: ["import fs from 'fs';", "const fs = require('fs');"],
  },
  {
    name: 'built-in modules without node:',
    spoken: /^(?:bare|unprefixed) (?:node )?built-?ins?/i,
    implied: /^(?:[\w-]+ ){0,5}node:.*⟨.*(?:prefix|protocol|built-?in)/,
    rule: {
      kind: 'string_fragment',
      regex: `^(${builtinModules.join('|')})$`,
      inside: {
        inside: {
          any: [kinds('import_statement'), { inside: having('call_expression', 'function', '^(require|import)$') }],
        },
      },
    },
    rewrite: (node) => `node:${node.text()}`,
    examples: ["import fs from 'fs';", "import fs from 'node:fs';\nshow('fs');"],
  },
  {
    name: 'string concatenation',
    spoken: /^(?:string )?concatenat|^\+ (?:for|to) .{0,12}string/i,
    implied: /^template (?:literal|string)/i,
    rule: {
      kind: 'binary_expression',
      all: [{ has: { field: 'operator', regex: '^\\+$' } }, { has: { kind: 'string' } }],
    },
    examples: ["'Hi ' + name;", 'a + 1;'],
  },
  {
    name: 'cloning through JSON',
    spoken: /^JSON\.parse\(JSON\.stringify/,
    rule: { pattern: 'JSON.parse(JSON.stringify($VALUE))' },
    force: 'structuredClone(',
    examples: ['JSON.parse(JSON.stringify(a));', 'JSON.parse(a);'],
  },
  {
    name: 'namespace imports',
    spoken: /^namespace imports?|^import \* as|^(?:wildcard|star)[ -]imports?.*⟨.*\b(?:[jt]s|(?:java|type)script)\b/i,
    rule: kinds('namespace_import'),
    examples: ["import * as all from 'a';", "import { one } from 'a';"],
  },
  {
    name: '++ and --',
    spoken: /^i?\+\+|^increment operator/i,
    rule: kinds('update_expression'),
    examples: ['count++;', 'count += 1;'],
  },
  {
    name: 'debugger statements',
    spoken: /^debugger(?:;| statement| keyword)|⟨.*`debugger`/i,
    rule: kinds('debugger_statement'),
    rewrite: (node) => (/^(?:program|statement_block)$/.test(kindOf(node.parent())) ? '' : undefined),
    examples: ['debugger;', 'attach(debuggerPort);'],
  },
  {
    name: 'the delete operator',
    spoken: /^delete (?:operator|keyword)/i,
    rule: having('unary_expression', 'operator', '^delete$'),
    examples: ['delete a.b;', 'a.delete(b);'],
  },
  {
    name: 'optional chaining',
    spoken: /^optional chaining/i,
    rule: kinds('optional_chain'),
    examples: ['a?.b;', 'a ? b : c;'],
  },
  {
    name: 'null',
    spoken: just('null'),
    rule: kinds('null'),
    force: 'undefined',
    examples: ['const a = null;', 'const nullable = undefined;'],
  },
  {
    name: 'focused tests',
    spoken: /^(?:it|test|describe)?\.only\b|^focused tests/i,
    rule: token('member_expression', '^(it|test|describe)\\.only$'),
    examples: ["it.only('a', b);", "it('only', b);"],
  },
  {
    name: 'throwing strings',
    spoken: /^throw\w* (?:a |raw |plain )*(?:string|literal)/i,
    rule: { kind: 'throw_statement', has: kinds('string', 'template_string') },
    force: 'throw new Error(',
    examples: ["throw 'failed';", "throw new Error('failed');"],
  },
];

export const scriptConstructs: Construct[] = rows.map((row) => ({ languages: scriptLanguages, ...row }));
