// Decides which rules an agent's action would break: running a command, or changing a file.
import { type Check, inScope } from './check.ts';
import { type Document, fileDocument } from './document/document.ts';
import type { Language } from './document/language.ts';
import { protectedPath, protects } from './families/shell/protected-path.ts';
import { type Finding, findBreaches, lineOf, type Rule } from './findings.ts';

export type Action =
  | { kind: 'command'; command: string }
  /** `before` is null for a new file. `path` is from the workspace, with forward slashes. */
  | { kind: 'change'; path: string; before: string | null; after: string; language?: Language };

export interface ActionBreach {
  directive: string;
  directiveText: string;
  strength: Rule['strength'];
  message: string;
  /** In the command or the changed text; null where the change as a whole is the breach. */
  line: number | null;
}

/** What the classifiers of some scars may be asked about an action that no check objects to. */
export interface Suspicion {
  text: string;
  /** Their ids. */
  scars: string[];
}

/** The kinds that say what may be run, by name so that none is loaded. A script's style does not bind a command. */
const commandKinds = new Set(['command', 'required-flag', 'pipe', 'git-name', 'protected-path', 'pattern']);

/** In characters. */
const mostChanged = 4000;
/** The embedding of a longer text says little about any one thing in it. */
const mostSuspected = 400;

/** A command is checked as a shell file, so that no comment in it can pass it off as a bad example. */
export function rulesForCommands(rules: readonly Rule[]): Rule[] {
  const forCommands = (check: Check): Check[] => (commandKinds.has(check.kind) ? [{ ...check, target: 'both' }] : []);
  return rules
    .map((rule) => ({ ...rule, checks: rule.checks.flatMap(forCommands) }))
    .filter(({ checks }) => checks.length > 0);
}

/** One breach for each rule that keeps agents from writing this file. */
export function protectedBy(rules: readonly Rule[], path: string, exists: boolean): ActionBreach[] {
  const covers = ({ kind, parameters }: Check) => {
    const protection = kind === protectedPath.name ? protectedPath.schema.safeParse(parameters).data : undefined;
    return protection !== undefined && (exists || !protection.existingOnly) && protects(protection.path)(path);
  };
  return rules
    .filter(({ checks }) => checks.some(covers))
    .map((rule) => breachOf(rule, `${path} must not be changed.`, null));
}

/** Of a change, only the breaches that it adds. It runs in this process, with no time limit. */
export function breachesOf(rules: readonly Rule[], action: Action): ActionBreach[] {
  if (action.kind === 'command') {
    const document = fileDocument('', action.command, 'shell');
    return findBreaches(rulesForCommands(rules), document).map((finding) => placed(finding, document));
  }
  const { path, before, after, language } = action;
  const forbidden = protectedBy(rules, path, before !== null);
  if (forbidden.length > 0 || after === (before ?? '')) return forbidden;
  const changed = before ? changedLines(levelled(before), levelled(after)) : undefined;
  const read = (text: string) => ({ ...fileDocument(path, levelled(text), language), changed });
  const document = read(after);
  const found = findBreaches(bearingOn(rules, document), document);
  const broken = [...new Set(found.map(({ rule }) => rule))];
  const added = broken.length > 0 && before ? notIn(broken, read(before), found, document) : found;
  return added.map((finding) => placed(finding, document));
}

/** Undefined where no scar is about such an action, or it is too long to be likened to anything. It parses nothing. */
export function suspicionOf(rules: readonly Rule[], action: Action): Suspicion | undefined {
  const scars = rules.filter(({ strength }) => strength === 'scar');
  if (scars.length === 0) return undefined;
  const isCommand = action.kind === 'command';
  const text = (
    isCommand ? action.command : changedLines(levelled(action.before ?? ''), levelled(action.after))
  )?.trim();
  if (!text || text.length > mostSuspected) return undefined;
  const document = isCommand ? fileDocument('', text, 'shell') : fileDocument(action.path, text, action.language);
  const language = document.blocks[0]?.language;
  const suits = ({ kind }: Check) => kind === 'pattern' || commandKinds.has(kind) === (language === 'shell');
  const bearing = bearingOn(isCommand ? rulesForCommands(scars) : scars, document).filter(({ checks }) =>
    checks.some(suits),
  );
  return language === 'other' || bearing.length === 0 ? undefined : { text, scars: bearing.map(({ id }) => id) };
}

const levelled = (text: string) => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

/** From the first line of `after` that differs to the last. Undefined where that is too much to be worth singling out. */
function changedLines(before: string, after: string): string | undefined {
  const [old, lines] = [before.split('\n'), after.split('\n')];
  let [first, kept] = [0, 0];
  const shared = Math.min(old.length, lines.length);
  while (first < shared && old[first] === lines[first]) first++;
  while (first + kept < shared && old.at(-1 - kept) === lines.at(-1 - kept)) kept++;
  const changed = lines.slice(first, lines.length - kept).join('\n');
  return changed.length <= mostChanged ? changed : undefined;
}

/** Without the checks that cannot apply to a file, whose kinds then need not be loaded. */
function bearingOn(rules: readonly Rule[], { blocks }: Document): Rule[] {
  const applies = ({ target, scope }: Check) => target !== 'answers' && blocks.some((block) => inScope(scope, block));
  return rules.map((rule) => ({ ...rule, checks: rule.checks.filter(applies) }));
}

/**
 * Each old breach excuses one that is like it: first one on an unchanged line, then any. So moving a breach, or
 * editing the line that holds it, adds none. Numbers are left out, since a message may give a length.
 */
function notIn(rules: readonly Rule[], old: Document, found: Finding[], current: Document): Finding[] {
  const likeness = ({ rule, message }: Finding) => `${rule.id} ${message.replace(/\b\d+\b/g, '')}`;
  const exactly = (finding: Finding, { text }: Document) => `${likeness(finding)} ${lineOf(text, finding)}`;
  let [excuses, left] = [findBreaches(rules, old), found];
  for (const keyOf of [exactly, likeness]) {
    const unused = new Map<string, Finding[]>();
    for (const excuse of excuses) {
      const key = keyOf(excuse, old);
      if (!unused.get(key)?.push(excuse)) unused.set(key, [excuse]);
    }
    left = left.filter((finding) => !unused.get(keyOf(finding, current))?.pop());
    excuses = [...unused.values()].flat();
  }
  return left;
}

function placed({ rule, message, start }: Finding, { text }: Document): ActionBreach {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < start; at = text.indexOf('\n', at + 1)) line++;
  return breachOf(rule, message, line);
}

function breachOf({ id, text, strength }: Rule, message: string, line: number | null): ActionBreach {
  return { directive: id, directiveText: text, strength, message, line };
}
