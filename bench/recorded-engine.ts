// Keeps a real model's output on disk, so that a benchmark resumes where it stopped and repeats no generation.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine, Generation } from '../src/model/engine.ts';

interface Recording {
  pieces: string[];
  generation: Generation;
}

/** The speed that prompts are budgeted by, fixed so that they do not change with the machine's load. */
const promptTokensPerSecond = 33;

/** A recording is keyed by the whole request, so a change to a prompt or a steer runs the model again. */
export function recordedEngine(engine: Engine, folder: string): Engine {
  mkdirSync(folder, { recursive: true });
  const slot = <Value>(key: unknown) => {
    const path = join(folder, `${createHash('sha256').update(JSON.stringify(key)).digest('hex').slice(0, 24)}.json`);
    return {
      saved: existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Value) : undefined,
      save(value: Value) {
        writeFileSync(`${path}.tmp`, JSON.stringify(value));
        renameSync(`${path}.tmp`, path);
      },
    };
  };

  return {
    info: async () => ({ ...(await engine.info()), promptTokensPerSecond }),
    countTokens: (texts) => engine.countTokens(texts),
    render: (messages) => engine.render(messages),
    prepare: async () => {},
    clearState: async () => {},
    dispose: async () => {},

    async extract(request, signal) {
      const { saved, save } = slot<{ slots: unknown }>(request);
      if (saved) return saved.slots;
      const slots = await engine.extract(request, signal);
      save({ slots });
      return slots;
    },

    async generate(request, observer, signal) {
      const { saved, save } = slot<Recording>(request);
      const pieces: string[] = [];
      // What the model writes between an abort and its notice of it depends on timing, so it is dropped.
      const emit = (piece: string) => {
        if (signal?.aborted) return;
        pieces.push(piece);
        observer?.onText?.(piece);
      };
      const whole = (generation: Generation): Generation => ({
        ...generation,
        text: pieces.join(''),
        timing: { ...generation.timing, outputTokens: pieces.length },
      });
      if (saved) {
        for (const piece of saved.pieces) emit(piece);
        if (signal?.aborted) return whole({ ...saved.generation, outcome: 'stopped' });
        if (saved.generation.outcome !== 'stopped') return whole(saved.generation);
      }
      // A recording that the gate interrupted is continued from its end.
      const rest = saved?.pieces.length
        ? {
            answerStart: (request.answerStart ?? '') + pieces.join(''),
            avoid: [],
            maxTokens: Math.max(1, request.maxTokens - pieces.length),
          }
        : {};
      const written = await engine.generate({ ...request, ...rest }, { onText: emit }, signal);
      const generation = whole(
        signal?.aborted && written.outcome !== 'failed' ? { ...written, outcome: 'stopped' } : written,
      );
      if (generation.outcome !== 'failed') save({ pieces, generation });
      return generation;
    },
  };
}
