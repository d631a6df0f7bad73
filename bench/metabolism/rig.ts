// The real model behind the product's metabolism, with every result kept on disk so that a run resumes.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { listItem, systemMessage } from '../../src/answer/wording.ts';
import type { Embedder } from '../../src/model/embedder.ts';
import type { ChatMessage, Engine } from '../../src/model/engine.ts';
import type { HiddenSpace } from '../../src/model/hidden/hidden-space.ts';

/** What an answer is written under. */
export interface Influence {
  drift?: number[] | undefined;
  /** In the system message, as the product gives advice. */
  corrections?: string[];
}

const answerTokens = 32;
/** Held-out words are weighed as the next word after this. */
const opening = 'The first thing to think about is';

export class Rig {
  readonly space: HiddenSpace;
  private readonly results = new Map<string, unknown>();

  /** `path` is a file of JSON lines. Delete it after a change to the engine, which no request shows. */
  constructor(
    private readonly engine: Engine,
    readonly embedder: Embedder,
    private readonly path: string,
  ) {
    const { hidden } = engine;
    if (!hidden) throw new Error('This benchmark needs a model whose weights are on this machine.');
    // A line that a kill cut short has no closing bracket before its end.
    for (const line of existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []) {
      if (line.endsWith('"end"]')) this.results.set(...(JSON.parse(line) as [string, unknown]));
    }
    this.space = {
      step: (request) => this.recorded(request, () => hidden.step(request)),
      alignment: (request) => hidden.alignment(request),
      likelihoods: (request) => this.recorded(request, () => hidden.likelihoods(request)),
    };
  }

  async embedding(text: string): Promise<Float32Array> {
    const [vector] = await this.embedder.embed([text]);
    if (!vector) throw new Error('The embedder gave no vector.');
    return vector;
  }

  answer(question: string, influence: Influence = {}): Promise<string> {
    const messages = messagesOf(question, influence);
    const request = { messages, drift: influence.drift, maxTokens: answerTokens, temperature: 0 };
    return this.recorded(request, async () => {
      const generation = await this.engine.generate(request);
      if (generation.outcome === 'failed') throw new Error(generation.error);
      return generation.text;
    });
  }

  likelihoods(question: string, words: readonly string[], influence: Influence = {}): Promise<number[]> {
    const messages = messagesOf(question, influence);
    const spaced = words.map((word) => ` ${word}`);
    return this.space.likelihoods({ messages, answerStart: opening, drift: influence.drift, words: spaced });
  }

  /** The words that are one token. The first token of another may belong to a taught word too. */
  async wholeTokens(words: readonly string[]): Promise<string[]> {
    const counts = await this.engine.countTokens(words.map((word) => ` ${word}`));
    return words.filter((_, index) => counts[index] === 1);
  }

  private async recorded<Result>(request: unknown, work: () => Promise<Result>): Promise<Result> {
    const key = createHash('sha256').update(JSON.stringify(request)).digest('hex').slice(0, 24);
    if (!this.results.has(key)) {
      this.results.set(key, await work());
      appendFileSync(this.path, `\n${JSON.stringify([key, this.results.get(key), 'end'])}`);
    }
    return structuredClone(this.results.get(key)) as Result;
  }
}

function messagesOf(question: string, { corrections = [] }: Influence): ChatMessage[] {
  return [
    { role: 'system', content: systemMessage(corrections.map(listItem)) },
    { role: 'user', content: question },
  ];
}
