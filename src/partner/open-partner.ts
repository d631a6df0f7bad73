// Opens the partner for a workspace, on this machine's folders and models. It loads no model.
import { join } from 'node:path';
import { CultivarError } from '../errors.ts';
import { homeFolder, storeFolder, workspaceRoot } from '../memory/location.ts';
import { followMove } from '../memory/relinking.ts';
import { defaultModelsFolder, ModelLibrary } from '../model/library/library.ts';
import { hasMemory } from './has-memory.ts';
import { thisMachine } from './idle/background.ts';
import { mergedSettings } from './inputs.ts';
import { createPartner } from './local-partner.ts';
import { LocalModels } from './models/local-models.ts';
import type { DownloadHost, Partner, PartnerOptions } from './partner.ts';
import { createRecovery, type Recovery } from './recovery.ts';
import { createTeamRules, type TeamRules } from './rules/team-rules.ts';
import { warmUp } from './warm-up.ts';

/** A library that asks the network nothing, not even a model's size. */
class LibraryOnDisk extends ModelLibrary {
  override async plan(choice: string): Promise<never> {
    throw new CultivarError('download-failed', `${choice} is not downloaded. Run "cultivar models fetch".`);
  }
}

/** With `downloads: null`, only the models that are on disk are used. */
type OpenOptions = Omit<PartnerOptions, 'downloads'> & { downloads: DownloadHost | null };

export async function openPartner(options: OpenOptions): Promise<Partner> {
  const { distFolder, settings, log = () => {} } = options;
  const workspace = rootOf(options.workspace);
  const orphan = workspace === null ? undefined : followMove(homeFolder(), workspace);
  if (orphan) options.onOrphan?.(orphan.path);
  if (options.longLived) void warmUp();
  return createPartner({
    workspace,
    storeFolder: storeFolder(homeFolder(), workspace),
    models: modelsOf(options),
    checkerPath: join(distFolder, 'checker.mjs'),
    storeWorkerPath: join(distFolder, 'store-worker.mjs'),
    trusted: options.trusted,
    servesHook: options.servesHook ?? options.longLived,
    settings,
    surroundings: options.longLived ? thisMachine : undefined,
    now: Date.now,
    log,
  });
}

/** For a store that will not open, or that lies under another path's name. It creates nothing. */
export function openRecovery(options: PartnerOptions): Recovery {
  const diagnoseModels = () => modelsOf(options).diagnose(mergedSettings(options.settings));
  return createRecovery(homeFolder(), rootOf(options.workspace), diagnoseModels);
}

/** The rules that the repository shares. It creates no store. */
export function openTeamRules({ workspace, distFolder }: Pick<PartnerOptions, 'workspace' | 'distFolder'>): TeamRules {
  return createTeamRules(rootOf(workspace), hasMemory(workspace), join(distFolder, 'checker.mjs'));
}

const rootOf = (workspace: string | null) => (workspace === null ? null : workspaceRoot(workspace));

function modelsOf({ distFolder, downloads, proxy, endpointKey, log = () => {} }: OpenOptions): LocalModels {
  const library = new (downloads ? ModelLibrary : LibraryOnDisk)({ folder: defaultModelsFolder(), proxy, log });
  return new LocalModels({
    library,
    distFolder,
    home: homeFolder(),
    endpointKey,
    downloads: downloads ?? (async () => {}),
    log,
  });
}
