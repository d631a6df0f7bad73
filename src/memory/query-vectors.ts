// Embeds what is searched for. A question is searched for as a draft and again when it is sent, but embedded once.
import type { Embedder } from '../model/embedder.ts';

/** The embedder reads only the start of a text. */
const embeddedCharacters = 2000;
const keptCount = 16;

export class QueryVectors {
  /** The least recently used first. */
  private readonly kept = new Map<string, Promise<Float32Array | undefined>>();

  constructor(private readonly embedder: Embedder) {}

  async of(texts: readonly string[]): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      const vector = await this.one(text.slice(0, embeddedCharacters));
      if (!vector) throw new Error('The embedding model gave no vector.');
      vectors.push(vector);
    }
    return vectors;
  }

  clear(): void {
    this.kept.clear();
  }

  private one(text: string): Promise<Float32Array | undefined> {
    const key = `${this.embedder.id} ${text}`;
    const vector = this.kept.get(key) ?? this.embedder.embed([text]).then(([first]) => first);
    this.kept.delete(key);
    this.kept.set(key, vector);
    vector.catch(() => this.kept.delete(key));
    for (const oldest of [...this.kept.keys()].slice(0, -keptCount)) this.kept.delete(oldest);
    return vector;
  }
}
