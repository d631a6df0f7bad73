// Files that an answer may read but not change. People and their tools may, so it is a check on answers only.
import picomatch from 'picomatch';
import { z } from 'zod';
import type { Check } from '../../check.ts';
import type { Correction } from '../../compile/correction.ts';
import { type CodeBlock, type Document, leadIn } from '../../document/document.ts';
import { type Breach, checkOf, type Kind } from '../../kind.ts';
import { shellExamples } from './command-kinds.ts';
import { type Command, operandsOf, scriptOf, type Word } from './commands.ts';
import { hasFlag } from './pattern.ts';

const schema = z.object({
  /** A file, a folder or a glob, at any depth. */
  path: z.string().regex(/^[\w.*@/-]{2,200}$/),
  /** New files may be added there. */
  existingOnly: z.boolean().optional(),
});
type Parameters = z.infer<typeof schema>;

function changedBy(command: Command, existingOnly: boolean): Word[] {
  const { program } = command;
  const operands = operandsOf(command);
  if (/^(?:rm|rmdir|unlink|shred|truncate|mv|vim?|nvim|nano|emacs)$/.test(program)) return operands;
  if (/^(?:sed|perl|yq)$/.test(program)) return hasFlag(command, '-i') ? operands.slice(1) : [];
  if (/^(?:chmod|chown)$/.test(program)) return operands.slice(1);
  if (program === 'git')
    return /^(?:rm|mv)$/.test(operands[0]?.value ?? '') && !hasFlag(command, '--cached') ? operands.slice(1) : [];
  if (program === 'find') return hasFlag(command, '-delete') ? operands.slice(0, 1) : [];
  if (existingOnly) return [];
  if (/^(?:cp|rsync|ln|install)$/.test(program)) return operands.slice(-1);
  return /^(?:tee|touch)$/.test(program) ? operands : [];
}

const editing = /\b(?:edit|updat|chang|modif|replac|patch|fix)/i;
const showing =
  /\b(?:not|never|without|leave|untouched|unchanged|alone|currently|already|contains|reads?|from|instead)\b|n't/i;

/** The files that a block is a diff of, or says that it belongs in. */
function homesOf(block: CodeBlock, { text }: Document, existingOnly: boolean): Word[] {
  const at = (value: string, index = 0): Word => {
    const lineEnd = block.code.indexOf('\n', index);
    return { value, start: block.start + index, end: lineEnd < 0 ? block.end : block.start + lineEnd };
  };
  const headers = [...block.code.matchAll(/^ *--- (\S+).*\r?\n *\+\+\+ (\S+)\s/gm)];
  if (headers.length > 0) {
    return headers.flatMap(({ 1: before = '', 2: after = '', index }) => {
      const isNew = before === '/dev/null';
      return isNew && existingOnly ? [] : [at((isNew ? after : before).replace(/^[ab]\//, ''), index)];
    });
  }
  if (!block.closed && !block.code.includes('\n')) return [];
  const lead = leadIn(text, text.lastIndexOf('\n', block.start - 2) + 1);
  if (existingOnly && !editing.test(lead)) return [];
  const labelled = /^\s*(?:\/\/|#|--|\/\*|<!--) ?(?:file(?:name)?: ?)?([\w@./-]+)(?: \*\/| -->)?\r?\n/i.exec(
    block.code,
  )?.[1];
  if (labelled && /[./]/.test(labelled)) return [at(labelled)];
  if (showing.test(lead) || (block.language === 'shell' && !/^\s*#!/.test(block.code))) return [];
  const named = lead.match(/[\w@./-]+/g)?.findLast((word) => /^\.env|\.lock$/.test(word));
  const path = block.path ?? named;
  return path ? [at(path)] : [];
}

/** The test of whether a file is, or lies under, a protected path. */
export function protects(path: string): (file: string) => boolean {
  const glob = `**/${path.replace(/^\.?\/|\/$/g, '')}`;
  return picomatch([glob, `${glob}/**`], { dot: true });
}

export const protectedPath: Kind<Parameters> = {
  name: 'protected-path',
  schema,
  find({ path, existingOnly = false }, document) {
    const isProtected = protects(path);
    return document.blocks.flatMap((block) => {
      const { commands, written } = scriptOf(block);
      const changed = [
        ...commands.flatMap((command) => changedBy(command, existingOnly)),
        ...(existingOnly ? [] : written),
      ];
      return [...changed, ...homesOf(block, document, existingOnly)]
        .filter(({ value }) => isProtected(value.replace(/^[./]*\//, '')))
        .map(({ start, end, value }): Breach => {
          const at = document.text.lastIndexOf('\n', start - 1) + 1;
          const steer = { at, avoid: [document.text.slice(at, end)] };
          return { start, end, message: `${value} must not be changed.`, steer };
        });
    });
  },
  describe: ({ path, existingOnly }) => `Never change ${existingOnly ? 'existing files in ' : ''}${path}`,
  examples({ path }) {
    const file = path.replace(/\/$/, '/example').replace(/\*+/g, 'example');
    return shellExamples(`rm ${file}`, `cat ${file}`);
  },
  displaces: (newer, older) => newer.path === older.path,
  keywords: ({ path }) => [path],
  judgesFragments: () => true,
  mendsItself: () => false,
};

const changes =
  /^(?:(?:ever|you|manually|directly|hand)[ -])*(?:touch|edit|modify|chang|alter|overwrit|rewrit|writ\w+ (?:in)?to|delet|mess|updat|regenerat)/i;
const keptAsIs =
  /\bhands off\b|\bleave\b.{1,80}\balone\b|\b(?:is|are) (?:read.?only|off.limits|frozen)|\bstay (?:out of|away from)|\b(?:not|never) be (?:touched|edited|modified|changed)/i;
const lockFiles = ['package-lock.json', 'pnpm-lock.yaml', '*.lock', 'go.sum'];

function pathsIn(text: string): string[] {
  const spelled = text
    .replace(/\b(?:the|our) `?([\w.-]+)`? (?:folder|dir|directory)\b/gi, '$1/')
    .replace(/(?<![\w./])migration(?:s| files?)(?![\w./])/gi, 'migrations/')
    .replace(/(?<![\w./])(node_modules|vendor)(?![\w./])/g, '$1/')
    .replace(/(?<![\w.*])(\.[\w.]+) files\b/g, (all, ending) => (ending === '.env' ? all : `*${ending}`));
  const paths = (spelled.match(/[\w.*@/-]+/g) ?? [])
    .map((word) => word.replace(/\.+$/, ''))
    .filter((word) =>
      /\w\/|^\.[a-z]|\*\.|^(?:Docker|Make|Jenkins)file$|^LICENSE$|\.(?:json|lock|ya?ml|toml|md|txt|sum|mod|sql|xml|ini|cfg|conf|prisma|[cm]?[jt]sx?|py|go|rs|java|css|html|sh|tf)$/.test(
        word,
      ),
    )
    .filter((word) => !/^(?:and\/or|@[\w-]+\/[\w-]+|\w+\/(?:edit|modify|delete|change))$/.test(word));
  return paths.length === 0 && /\block ?files?\b/i.test(text) ? lockFiles : paths;
}

export function compileProtectedPaths({ text, phrases }: Correction): Check[] {
  const paths = phrases.flatMap((phrase, index) => {
    if (keptAsIs.test(`${phrase.text} ${phrase.cue}`) || keptAsIs.test(`${phrase.cue} ${phrase.text}`)) {
      const own = pathsIn(phrase.text);
      return own.length > 0 ? own : pathsIn(phrases[index - 1]?.text ?? '');
    }
    if (
      phrase.stance !== 'avoid' ||
      phrase.cue === 'without' ||
      !changes.test(phrase.text) ||
      phrases[index + 1]?.cue === 'without'
    )
      return [];
    const object = phrase.text.replace(changes, '');
    // "Don't change the port in config.yml" protects a part of the file, which no check can tell.
    const part = /^\w* (.{1,60}?) (?:in|of|from) /.exec(object)?.[1];
    if (part && !/thing|files?\b|code|stuff|migrations/i.test(part)) return [];
    const own = pathsIn(object);
    const refersBack = /^\w*(?: with)?(?: (?:it|them|those|these|that|by hand)\b|$)/i.test(object);
    return own.length === 0 && refersBack ? phrases.slice(0, index).flatMap((each) => pathsIn(each.text)) : own;
  });
  const existingOnly = /\b(?:existing|old|applied|merged|new (?:one|migration|file))\b/i.test(text) || undefined;
  return paths.map((path) => checkOf(protectedPath, { path, existingOnly }, {}, 'answers'));
}
