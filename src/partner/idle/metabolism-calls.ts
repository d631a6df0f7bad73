// The partner's calls that show and reset metabolism, and its work between turns.
import { type DigestContext, digest, needsWeights } from '../../metabolism/digest.ts';
import { type Overview, overviewOf } from '../../metabolism/overview.ts';
import type { Job } from './background.ts';
import type { SleepParts } from './sleep-calls.ts';

export interface MetabolismView extends Overview {
  on: boolean;
  /** Why it can do nothing with the model in use. */
  note: string | null;
}

export interface MetabolismCalls {
  /** Loads no model. */
  metabolism(): Promise<MetabolismView>;
  /** Empties the state for every model. The facts and directives that the corrections gave stay. */
  resetMetabolism(): Promise<void>;
}

export class Metabolism {
  /** What the last digestion met, and with which choice of model. */
  private trouble: { choice: string; note: string | undefined } | undefined;

  readonly calls: MetabolismCalls = {
    metabolism: async () => ({ on: this.on, note: this.note(), ...overviewOf(this.parts.store.steps) }),
    resetMetabolism: async () => this.parts.store.steps.reset(),
  };

  constructor(private readonly parts: Pick<SleepParts, 'store' | 'model' | 'settings'>) {}

  get on(): boolean {
    return this.parts.settings().metabolism;
  }

  /** Moves warm soon after a correction, where the model is loaded anyway. Otherwise that waits for sleep. */
  job(engineOf: (calm: () => Promise<void>) => DigestContext['engine']): Job {
    const { store, model, settings } = this.parts;
    return {
      name: 'Metabolism',
      idleMs: 0,
      isDue: () => {
        const status = model.status(settings());
        return this.on && !this.note() && status.state === 'ready' && store.steps.pending(status.model).length > 0;
      },
      run: (signal, calm) => this.digest({ engine: engineOf(calm), signal }),
    };
  }

  /** Resolves with the reason, where the model can have no steps. */
  readonly digest = async (context: DigestContext): Promise<string | undefined> => {
    const { store, settings } = this.parts;
    const { model: choice, endpoint } = settings();
    if (endpoint) return needsWeights;
    this.trouble = { choice, note: await digest(store.steps, context) };
    return this.trouble.note;
  };

  private note(): string | null {
    const { model, endpoint } = this.parts.settings();
    if (!this.on) return null;
    return endpoint ? needsWeights : (this.trouble?.choice === model && this.trouble.note) || null;
  }
}
