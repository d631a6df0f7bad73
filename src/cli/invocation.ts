// What one run of the program shares among its commands: the host, the output, the partner and the exit status.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { CultivarError, describeError } from '../errors.ts';
import { endpointOrigin } from '../partner/models/endpoint.ts';
import { embedders, type Partner, type Settings } from '../partner/partner.ts';
import type { Recovery } from '../partner/recovery.ts';
import type { TeamRules } from '../partner/rules/team-rules.ts';
import { reportDownloads } from './downloads.ts';
import { dim } from './format.ts';
import type { Host } from './host.ts';
import type { Failure, Output } from './output.ts';

export type GlobalOptions = { workspace?: string; model?: string };

export const exitStatus = { done: 0, found: 1, badInput: 2, other: 3 } as const;

export class Invocation {
  status: number = exitStatus.done;
  #partner: Partner | undefined;
  #teamRules: TeamRules | undefined;
  #endpointNamed = false;

  constructor(
    readonly host: Host,
    readonly output: Output,
    private readonly options: () => GlobalOptions,
  ) {}

  /** Opened on first use, so that help and usage errors touch no store. */
  async partner({ longLived = false } = {}): Promise<Partner> {
    this.#partner ??= await this.host.openPartner({ ...this.#partnerOptions(), longLived });
    return this.#partner;
  }

  /** Whether an endpoint answers in place of the local model. */
  get hasEndpoint(): boolean {
    return this.#endpoint().endpoint !== undefined;
  }

  /** For a command that may send prompts. Where they would go to an endpoint, it says so first, once in a run. */
  async partnerForPrompts(options?: { longLived: boolean }): Promise<Partner> {
    const { endpoint } = this.#endpoint();
    if (endpoint && !this.#endpointNamed) {
      this.output.notice(dim(`Prompts go to ${endpointOrigin(endpoint)}, as CULTIVAR_ENDPOINT says.`));
      this.#endpointNamed = true;
    }
    return this.partner(options);
  }

  teamRules(): TeamRules {
    this.#teamRules ??= this.host.openTeamRules(this.#workspace());
    return this.#teamRules;
  }

  /** For commands that work on a store without opening it. */
  recovery(): Recovery {
    return this.host.openRecovery(this.#partnerOptions());
  }

  /** Makes the path of an existing file absolute, and leaves ids and hub names alone. */
  modelChoice(choice: string): string {
    if (choice.trim() === '') {
      throw new CultivarError('bad-model', 'The model name is empty. `cultivar models` lists the choices.');
    }
    const path = resolve(this.host.cwd, choice);
    return /[\\/]|\.gguf$/i.test(choice) && existsSync(path) ? path : choice;
  }

  #embedder(): Partial<Settings> {
    const given = this.host.env.CULTIVAR_EMBEDDER;
    if (!given) return {};
    const embedder = embedders.find((id) => id === given);
    if (embedder) return { embedder };
    const shown = JSON.stringify(given.slice(0, 60));
    throw new CultivarError('bad-model', `CULTIVAR_EMBEDDER cannot be ${shown}. Set it to ${embedders.join(' or ')}.`);
  }

  #metabolism(): Partial<Settings> {
    const given = this.host.env.CULTIVAR_METABOLISM;
    if (!given) return {};
    if (given === 'on' || given === 'off') return { metabolism: given === 'on' };
    const shown = JSON.stringify(given.slice(0, 60));
    throw new CultivarError('bad-input', `CULTIVAR_METABOLISM cannot be ${shown}. Set it to on or off.`);
  }

  /** `--model` names a model on this machine, and so wins over the environment's endpoint. */
  #endpoint(): Partial<Settings> {
    const { CULTIVAR_ENDPOINT: endpoint, CULTIVAR_ENDPOINT_MODEL, CULTIVAR_ENDPOINT_CONTEXT } = this.host.env;
    if (!endpoint || this.options().model !== undefined) return {};
    if (!/^\d{0,7}$/.test(CULTIVAR_ENDPOINT_CONTEXT ?? '')) {
      throw new CultivarError(
        'bad-model',
        'CULTIVAR_ENDPOINT_CONTEXT is no number of tokens. Set it to one, such as 8192.',
      );
    }
    const endpointContextTokens = Number(CULTIVAR_ENDPOINT_CONTEXT ?? 0);
    return { endpoint, endpointModel: CULTIVAR_ENDPOINT_MODEL ?? '', endpointContextTokens };
  }

  /** Reports anything thrown. */
  fail(error: unknown): void {
    this.report(toFailure(error));
  }

  /** Prints a failure and sets the exit status by its code. */
  report(failure: Failure): void {
    this.output.failure(failure);
    this.status = statusOf(failure);
  }

  /** Closes the partner, waits for the output to be written, and gives the exit status. */
  async finish(): Promise<number> {
    await this.#partner?.close().catch((error) => this.fail(error));
    await this.#teamRules?.close();
    await this.output.flush().catch((error) => this.fail(error));
    return this.status;
  }

  #partnerOptions(): Parameters<Host['openPartner']>[0] {
    const model = this.options().model ?? (this.host.env.CULTIVAR_MODEL || undefined);
    return {
      workspace: this.#workspace(),
      settings: {
        ...(model === undefined ? {} : { model: this.modelChoice(model) }),
        ...this.#embedder(),
        ...this.#metabolism(),
        ...this.#endpoint(),
      },
      endpointKey: async () => this.host.env.CULTIVAR_ENDPOINT_KEY,
      downloads: reportDownloads(this.output, this.host.interrupts),
      onOrphan: (path) =>
        this.output.notice(
          `${path} is gone. If this is that project, \`cultivar relink "${path}"\` brings its memory.`,
        ),
    };
  }

  #workspace(): string {
    const given = this.options().workspace;
    if (given === undefined) return this.host.cwd;
    const path = resolve(this.host.cwd, given);
    if (given !== '' && existsSync(path) && statSync(path).isDirectory()) return path;
    throw new CultivarError('bad-input', `There is no folder "${given}". Give --workspace a folder that exists.`);
  }
}

export function statusOf({ code }: Failure): number {
  return code === 'bad-input' || code === 'bad-model' ? exitStatus.badInput : exitStatus.other;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof CultivarError) return { code: error.code, message: describeError(error) };
  return { code: 'unexpected', message: `${describeError(error).replace(/\.$/, '')}. Run \`cultivar doctor\`.` };
}
