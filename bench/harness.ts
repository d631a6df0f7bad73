// What a benchmark is given and what it returns.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Store } from '../src/memory/store.ts';
import type { Engine } from '../src/model/engine.ts';
import { defaultModelsFolder, ModelLibrary } from '../src/model/library/library.ts';
import { createPartner } from '../src/partner/local-partner.ts';
import { LocalModels } from '../src/partner/models/local-models.ts';
import type { Models } from '../src/partner/models/models.ts';
import type { Partner } from '../src/partner/partner.ts';
import { recordedEngine } from './recorded-engine.ts';
import type { Measure } from './table.ts';

export interface Benchmark {
  description: string;
  run(bench: Bench): Promise<Report>;
}

export interface Report {
  measures: Measure[];
  /** Each item's input, output and score, for finding the cause of a miss. Saved to a file. */
  items: unknown[];
  /** The text of SVG files from bench/plots, each saved as NAME.svg. */
  plots?: Record<string, string>;
}

export interface BenchOptions {
  /** The project's folder. */
  root: string;
  /** Holds the built workers. */
  distFolder: string;
  /** Holds `data/` and `cases/`. */
  sharedFolder: string;
  recordingsFolder: string;
  model: string;
  threads: number;
  quick: boolean;
  /** Runs only these of a benchmark's conditions; none means all. */
  only: string[];
  /** Overrides a benchmark's sample size. */
  count: number | undefined;
}

export interface PartnerSetup {
  model?: boolean;
  engine?: Engine;
  now?: () => number;
}

export class Bench {
  private readonly models: LocalModels;
  private readonly scratch = mkdtempSync(join(tmpdir(), 'cultivar-bench-'));
  private engine: Promise<Engine> | undefined;

  constructor(readonly options: BenchOptions) {
    const library = new ModelLibrary({ folder: defaultModelsFolder() });
    const { distFolder } = options;
    this.models = new LocalModels({ library, distFolder, downloads: (_, run) => run(() => {}), log: this.progress });
  }

  /** The path of public data, such as `data/ifeval/input_data.jsonl`. */
  shared(path: string): string {
    const full = join(this.options.sharedFolder, path);
    if (!existsSync(full)) throw new Error(`${full} is missing. Name the folder that holds ${path} with --shared.`);
    return full;
  }

  wants(condition: string): boolean {
    return this.options.only.length === 0 || this.options.only.includes(condition);
  }

  size(full: number, quick: number): number {
    return this.options.count ?? (this.options.quick ? quick : full);
  }

  progress(line: string): void {
    process.stderr.write(`${line}\n`);
  }

  /**
   * Runs `work` on a partner with an empty store, the real embedder and the real model, decoding greedily. With
   * `model: false`, as on a machine that has none, corrections compile by phrasing alone.
   */
  withPartner<Result>(work: (partner: Partner) => Promise<Result>, setup: PartnerSetup = {}): Promise<Result> {
    return this.withRestarts(async (open) => {
      const partner = open(setup);
      try {
        return await work(partner);
      } finally {
        await partner.close();
      }
    });
  }

  /** Every partner that `work` opens has the same store, which is empty at first. It must close each. */
  async withRestarts<Result>(work: (open: (setup: PartnerSetup) => Partner) => Promise<Result>): Promise<Result> {
    const storeFolder = mkdtempSync(join(this.scratch, 'store-'));
    try {
      return await work((setup) => this.openPartner(storeFolder, setup));
    } finally {
      rmSync(storeFolder, { recursive: true, force: true });
    }
  }

  /** Runs `work` on an empty store with the real embedder. The real model loads when `engine` is first called. */
  async withStore<Result>(work: (store: Store, engine: () => Promise<Engine>) => Promise<Result>): Promise<Result> {
    const folder = mkdtempSync(join(this.scratch, 'store-'));
    const store = new Store({ folder, embedder: this.models.embedder, now: Date.now, log: this.progress });
    try {
      return await work(store, () => this.sharedEngine());
    } finally {
      await store.close();
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Runs a script of bench/scorers, which reads JSON on standard input and writes JSON. */
  score<Result>(script: string, input: unknown): Result {
    const path = join(this.options.root, 'bench', 'scorers', script);
    const options = { input: JSON.stringify(input), cwd: this.scratch, maxBuffer: 2 ** 28, encoding: 'utf8' } as const;
    return JSON.parse(execFileSync('python3', ['-B', path], options)) as Result;
  }

  async close(): Promise<void> {
    await (await this.engine)?.dispose();
    await this.models.embedder.dispose();
    rmSync(this.scratch, { recursive: true, force: true });
  }

  /** The real model, which the first call loads. */
  async sharedEngine(): Promise<Engine> {
    const { model, recordingsFolder } = this.options;
    return recordedEngine(await this.liveEngine(), join(recordingsFolder, basename(model)));
  }

  /** The same, with nothing recorded. */
  liveEngine(): Promise<Engine> {
    const { model, threads } = this.options;
    const stateFile = join(this.scratch, 'model-state.bin');
    this.engine ??= this.models.engine({ model, backend: 'auto', threads }, stateFile, new AbortController().signal);
    return this.engine;
  }

  private openPartner(storeFolder: string, { model = true, engine, now = Date.now }: PartnerSetup): Partner {
    const models: Models = {
      folder: this.models.folder,
      embedder: { ...this.models.embedder, dispose: async () => {} },
      engine: async () => engine ?? this.sharedEngine(),
      present: async () => model,
      fetch: (settings) => this.models.fetch(settings),
      list: () => this.models.list(),
      diagnose: (settings) => this.models.diagnose(settings),
    };
    return createPartner({
      workspace: null,
      storeFolder,
      models,
      checkerPath: join(this.options.distFolder, 'checker.mjs'),
      settings: { temperature: 0 },
      now,
      log: this.progress,
    });
  }
}
