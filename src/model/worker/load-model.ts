// Loads a model where the placement puts it, and says plainly why when it cannot.
import { open } from 'node:fs/promises';
import type { LlamaContext, LlamaModel } from 'node-llama-cpp';
import { CultivarError, describeError } from '../../errors.ts';
import { batchTokens, flashAttentionOn, type Placement, place } from '../placement.ts';
import { sampleLoad, ThreadGovernor } from '../threads.ts';
import type { Input, Progress } from '../worker-messages.ts';
import { openGpu, openProcessor } from './backends.ts';

export interface LoadedModel {
  model: LlamaModel;
  placement: Placement;
  context: LlamaContext;
  createContext(tokens: number): Promise<LlamaContext>;
  /** Sets the threads for the next native step, and returns their number. */
  adjustThreads(): number;
}

export async function loadModel(input: Input<'load'>, report: (progress: Progress) => void): Promise<LoadedModel> {
  const { path, shape } = input.model;
  const firstSample = sampleLoad();
  await requireGguf(path);
  const { llama: gpuLlama, hardware } = await openGpu(input.attempt, report);
  const placement = place(hardware, shape, input.attempt.share);
  const onGpu = placement.backend !== 'cpu';
  report({ type: 'trying', backend: placement.backend, step: 'allocate' });
  const llama = onGpu && gpuLlama ? gpuLlama : await openProcessor();

  const ceiling = input.threads || Math.max(1, Math.min(hardware.cores, llama.cpuMathCores));
  const governor = input.threads === 0 ? new ThreadGovernor(ceiling, firstSample) : undefined;
  const adjustThreads = () => {
    llama.maxThreads = governor?.threads() ?? ceiling;
    return llama.maxThreads;
  };

  try {
    // Some drivers spill into system memory without failing, so a GPU keeps the library's own estimate as a guard.
    const ignoreMemorySafetyChecks = !onGpu;
    const model = await llama.loadModel({ modelPath: path, gpuLayers: placement.gpuLayers, ignoreMemorySafetyChecks });
    const createContext = (tokens: number) => {
      // A context never uses more threads than were allowed when it was made.
      llama.maxThreads = ceiling;
      const contextSize = Math.min(tokens, model.trainContextSize || tokens);
      const batchSize = Math.min(batchTokens(hardware, shape, placement), contextSize);
      return model.createContext({
        contextSize,
        batchSize,
        flashAttention: flashAttentionOn(placement.backend),
        threads: ceiling,
        ignoreMemorySafetyChecks,
      });
    };
    const context = await createContext(placement.contextTokens);
    if (onGpu) await tryOut(context);
    const note = [hardware.gpuNote, placement.note].filter(Boolean).join(' ') || undefined;
    return { model, placement: { ...placement, note }, context, createContext, adjustThreads };
  } catch (cause) {
    if (onGpu) throw cause;
    const message = `${path} did not load (${describeError(cause)}): it is damaged, of an unknown kind or too large. Download it again, or choose another model.`;
    throw new CultivarError('bad-model', message, { cause });
  }
}

/** A GPU compiles kernels and takes scratch memory on first use; a failure here still falls back. */
async function tryOut(context: LlamaContext): Promise<void> {
  const sequence = context.getSequence();
  for await (const _token of sequence.evaluate(context.model.tokenize('one two '.repeat(40)))) break;
  await sequence.dispose();
}

async function requireGguf(path: string): Promise<void> {
  let magic: string;
  try {
    const file = await open(path);
    const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
    magic = buffer.toString('latin1');
  } catch (cause) {
    const message = `The model file cannot be read (${describeError(cause)}). Download it again, or choose another model.`;
    throw new CultivarError('bad-model', message, { cause });
  }
  if (magic !== 'GGUF') throw new CultivarError('bad-model', `${path} is not a GGUF file. Choose another model.`);
}
