// Keeps a trained classifier for each scar of a store. Nothing of them is written to disk, so forgetting has no copy to find.
import { type Classifier, type Example, train } from '../../gate/classifier.ts';
import { pace } from '../../memory/pacing.ts';
import type { Store } from '../../memory/store.ts';
import { cosineOf } from '../../model/embedder.ts';
import { activeDirectives, type Directive } from '../directives.ts';
import { type Exchange, type Lived, livedExamples, recentExchanges, writtenExamples } from './examples.ts';

interface Trained {
  /** Differs whenever its examples do. */
  key: string;
  /** By text, so that training again embeds only what is new. */
  vectors: Map<string, Promise<Float32Array | undefined>>;
  result: Promise<{ examples: Example[]; classifier: Classifier }>;
}

/** A request that is less like every failure than this is at no risk, and no classifier is trained for it. */
const leastLikeness = 0.2;
const embeddedCharacters = 1000;

const instances = new WeakMap<Store, ScarRisks>();

export class ScarRisks {
  private readonly trained = new Map<string, Trained>();
  private state: { revision: string; recent: Promise<Exchange[]>; lived: Map<string, Lived[]> } | undefined;

  private constructor(private readonly store: Store) {}

  static of(store: Store): ScarRisks {
    const risks = instances.get(store) ?? new ScarRisks(store);
    instances.set(store, risks);
    return risks;
  }

  /** By the scar's id, from 0 to 1. A scar is left out where the embedder is missing or fails. */
  ofRequest(question: string, scars: readonly Directive[]): Promise<Map<string, number>> {
    return this.assess(question, scars, leastLikeness);
  }

  /** The same for a command, or the lines of an edit. These may be like a probe and like no request. */
  ofAction(text: string, scars: readonly Directive[]): Promise<Map<string, number>> {
    return this.assess(text, scars, Number.NEGATIVE_INFINITY);
  }

  /** All that a scar's classifier has learned from, once it is trained. */
  async examplesOf(scar: Directive): Promise<Example[]> {
    const lived = await this.livedOf(scar);
    return lived.length === 0 ? [] : (await this.trainedOn(scar, lived)).examples;
  }

  private async assess(text: string, scars: readonly Directive[], floor: number): Promise<Map<string, number>> {
    const risks = new Map<string, number>();
    let vector: Float32Array | undefined;
    for (const scar of scars) {
      const lived = await this.livedOf(scar);
      if (lived.length === 0) continue;
      try {
        const asked = vector ?? (await this.embed(text.slice(0, embeddedCharacters)));
        if (!asked) break;
        vector = asked;
        const near = lived.some((each) => each.role === 'failure' && cosineOf(each.vector, asked) >= floor);
        risks.set(scar.id, near ? (await this.trainedOn(scar, lived)).classifier(asked) : 0);
      } catch {
        // Recall meets the same fault of the embedder, and reports it.
        break;
      }
    }
    return risks;
  }

  private async livedOf(scar: Directive): Promise<Lived[]> {
    const { store, trained } = this;
    await pace();
    const revision = `${store.embedder.id} ${store.revision()}`;
    if (this.state?.revision !== revision) {
      this.state = { revision, recent: recentExchanges(store), lived: new Map() };
      const standing = trained.size > 0 ? activeDirectives(store).map(({ id }) => `${store.embedder.id} ${id}`) : [];
      for (const name of trained.keys()) if (!standing.includes(name)) trained.delete(name);
    }
    const { recent, lived } = this.state;
    const examples = lived.get(scar.id) ?? livedExamples(store, scar, await recent);
    lived.set(scar.id, examples);
    return examples;
  }

  private trainedOn(scar: Directive, lived: readonly Lived[]): Trained['result'] {
    const name = `${this.store.embedder.id} ${scar.id}`;
    const key = JSON.stringify([lived.map(({ id, role }) => [id, role]), scar.probes, scar.pardoned]);
    const earlier = this.trained.get(name);
    if (earlier?.key === key) return earlier.result;
    const vectors: Trained['vectors'] = new Map();
    const result = (async () => {
      const examples: Example[] = [...lived];
      for (const { text, role } of await writtenExamples(scar, lived)) {
        vectors.set(text, earlier?.vectors.get(text) ?? this.embed(text));
        const vector = await vectors.get(text);
        if (vector) examples.push({ vector, role });
      }
      await pace();
      return { examples, classifier: train(examples) };
    })();
    this.trained.set(name, { key, vectors, result });
    result.catch(() => this.trained.delete(name));
    return result;
  }

  private async embed(text: string): Promise<Float32Array | undefined> {
    return (await this.store.embedder.embed([text]))[0];
  }
}
