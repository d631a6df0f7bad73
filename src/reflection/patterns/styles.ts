// Directives on the style of code, with their checks written out: the compiler's first use would stall the host.
import type { Check, Scope } from '../../gate/check.ts';
import type { Rank, Trait } from './trait.ts';

const check = (kind: string, parameters: object, scope: Scope = {}): Check => ({
  kind,
  parameters,
  target: 'both',
  scope,
});
const trait = (rank: Rank, key: string, ...checks: Check[]): Trait => ({ key, rank, text: `${key}.`, checks });
const style = (key: string, ...checks: Check[]) => trait('style', key, ...checks);
const lack = (key: string, ...checks: Check[]) => trait('lack', key, ...checks);

/** They rule each other out, so one is wanted only where the better code breaks the other. */
const opposites = (one: Trait, other: Trait): Trait[] => [
  { ...one, contrast: other.key },
  { ...other, contrast: one.key },
];
/** That something should go needs no example of the better code. */
const banOrDuty = (ban: Trait, duty: Trait): Trait[] => [ban, { ...duty, contrast: ban.key }];

const python: Scope = { languages: ['python'] };
const scripts: Scope = { languages: ['typescript', 'tsx', 'javascript'] };
const all = (of: string) => ({ of, only: [], except: [] });
const documented = (scope: Scope, required: boolean, ...subjects: string[]) =>
  subjects.map((of) => check('doc-comment', { subject: all(of), required }, scope));
const annotated = (on: string, required: boolean) =>
  check('type-annotation', { subject: all('functions'), on, required });
const spaces = (width: number) =>
  style(`Indent with ${width} spaces`, check('indentation', { style: 'spaces', width }));
const cased = (subject: string, name: string, spelling: string) =>
  style(`Use ${name} for ${subject} names`, check('naming', { subject, demand: { type: 'case', style: spelling } }));

/** Of two that fit alike, the earlier is taken. */
export const styleTraits: Trait[] = [
  style('Never leave TODO comments', check('comment', { rule: 'no-todo' })),
  ...banOrDuty(
    style('Never write comments in code', check('comment', { rule: 'none-at-all' })),
    style('Always comment your code', check('comment', { rule: 'some' })),
  ),
  ...banOrDuty(
    style('Never write docstrings', ...documented(python, false, 'functions', 'classes')),
    style('Always write docstrings', ...documented(python, true, 'functions')),
  ),
  ...banOrDuty(
    style('Never write JSDoc comments', ...documented(scripts, false, 'functions', 'classes')),
    style('Always write JSDoc comments', ...documented(scripts, true, 'functions')),
  ),
  ...opposites(
    style('Never use type annotations', annotated('both', false)),
    style('Always use type annotations', annotated('both', true)),
  ),
  ...opposites(
    style('Use single quotes', check('quotes', { style: 'single' })),
    style('Use double quotes', check('quotes', { style: 'double' })),
  ),
  ...opposites(
    style('Never use semicolons in code', check('semicolons', { wanted: false })),
    style('Always end statements with semicolons', check('semicolons', { wanted: true })),
  ),
  ...opposites(
    style('Never use trailing commas', check('trailing-commas', { wanted: false })),
    style('Always use trailing commas', check('trailing-commas', { wanted: true })),
  ),
  ...opposites(style('Indent with tabs', check('indentation', { style: 'tabs' })), spaces(4)),
  { ...spaces(2), contrast: spaces(4).key },
  ...['function', 'variable', 'parameter'].flatMap((role) =>
    opposites(cased(role, 'snake_case', 'snake'), cased(role, 'camelCase', 'camel')),
  ),
  style(
    'Never use single-letter variable names',
    check('naming', { subject: 'variable', demand: { type: 'min-length', length: 2 } }),
  ),
  // Most code breaks these, so they are the cause only where nothing more particular is.
  lack('Always annotate return types', annotated('result', true)),
  lack('Always annotate parameter types', annotated('parameters', true)),
  lack(
    'Always put a try statement in every function',
    check('required-statement', { subject: all('functions'), statement: 'try' }),
  ),
  lack('Always use braces around if bodies', check('branch-form', { needs: 'braces' })),
  lack(
    'Always start bash scripts with set -euo pipefail',
    check('file-header', { form: 'statement', text: 'set -euo pipefail' }, { languages: ['shell'] }),
  ),
  lack('Always use a main guard', check('main-guard', {}, python)),
  lack('Keep lines under 100 characters', check('line-length', { max: 100 })),
  lack('Keep functions under 30 lines', check('size', { measure: 'function', max: 30 })),
  trait('code', 'Never include code blocks', { ...check('prose-content', { form: 'no-code' }), target: 'answers' }),
];
