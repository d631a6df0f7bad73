// Judges an agent's tool call by the rules in force. It runs before every such call, so it opens no partner, loads
// no model and imports little.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Action, ActionBreach } from '../../gate/actions.ts';
import { languageOfPath } from '../../gate/document/language.ts';
import { homeFolder, workspaceRoot } from '../../memory/location.ts';
import { existingStore, readDirectives } from '../../memory/read-only.ts';
import { nearestExisting, placeInWorkspace } from '../workspace-file.ts';
import { withCachedScript } from './cached-script.ts';
import type { Doubt } from './doubts.ts';
import { listeningHosts } from './host-notes.ts';
import type * as Gate from './veto-gate.ts';

export type { ActionBreach, Doubt };

/** There are doubts only where there are no breaches. */
export interface Verdict {
  breaches: ActionBreach[];
  doubts: Doubt[];
}

/** A file's text, or a notebook cell's, around an edit. */
export type Change = Pick<Extract<Action, { kind: 'change' }>, 'before' | 'after' | 'language'>;

/** `path` is absolute. `change` reads the file, so it is called only where there are directives. */
export type ToolCall = { command: string } | { path: string; change: () => Change };

/** The first of `folders` whose workspace has a store decides. A file that is in no such workspace breaks no rule. */
export async function veto(call: ToolCall, folders: readonly string[], distFolder: string): Promise<Verdict> {
  const candidates = 'path' in call ? [...folders, nearestExisting(dirname(call.path))] : folders;
  for (const root of new Set(candidates.filter(isFolder).map(workspaceRoot))) {
    const path = 'path' in call ? placeInWorkspace(call.path, root) : '';
    const store = path === undefined ? undefined : existingStore(homeFolder(), root);
    if (path === undefined || store === undefined) continue;
    const directives = readDirectives(store);
    if (directives.length === 0) break;
    const action: Action =
      'command' in call ? { kind: 'command', ...call } : { kind: 'change', path, ...call.change() };
    // A cache holds only the code that its first call ran, and each language runs other code.
    const subject = action.kind === 'command' ? action.kind : (action.language ?? languageOfPath(action.path));
    const cache = join(store, `hook-${subject}.cache`);
    const { breaches, suspicion } = withCachedScript(join(distFolder, 'veto.cjs'), cache, (gate: typeof Gate) =>
      gate.judge(directives, action),
    );
    const [host] = suspicion ? listeningHosts(store) : [];
    // Sockets and the proof of the secret take milliseconds to load, so they wait until there is someone to ask.
    return { breaches, doubts: suspicion && host ? await (await import('./consult.ts')).consult(host, suspicion) : [] };
  }
  return { breaches: [], doubts: [] };
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
