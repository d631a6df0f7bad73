// Fits a model's layers and context to a machine's memory.
import type { Backend } from './engine.ts';
import type { Hardware, ModelShape } from './hardware.ts';

const mebibyte = 2 ** 20;
const gibibyte = 2 ** 30;

/** The size of the second context, which `Engine.extract` uses. */
export const extractionTokens = 2048;
/** The context shrinks to this before any layer leaves the GPU. */
const usefulTokens = 4096;
const leastTokens = 2048;
/** llama.cpp allocates its cache in steps of this many tokens. */
const contextStep = 256;
/** Compute buffers of both contexts, and the driver's own allocations. */
const workingBytes = 640 * mebibyte;
/** What a GPU that shares the system's memory leaves to the system and the editor. */
const systemBytes = 4 * gibibyte;
/** Fewer layers than this do not pay for the transfers. */
const leastLayers = 4;

export interface Placement {
  backend: Backend;
  /** Counts the output layer, so a whole model has one more than its shape. */
  gpuLayers: number;
  contextTokens: number;
  note?: string;
}

type Gpu = NonNullable<Hardware['gpu']>;

/** Whether these devices only imitate a GPU on the processor, which is slower than using the processor directly. */
export function isSoftwareGpu(names: readonly string[]): boolean {
  return names.length > 0 && names.every((name) => /llvmpipe|lavapipe|swiftshader|basic render/i.test(name));
}

/**
 * Whether a fast GPU takes the whole model and a useful context. Integrated graphics under Vulkan do not count:
 * they report much of the system's memory, and write at about the processor's speed.
 */
export function gpuHolds(hardware: Hardware, shape: ModelShape): boolean {
  if (hardware.gpu?.backend === 'vulkan' && hardware.gpu.unifiedMemory) return false;
  return place(hardware, shape).gpuLayers > shape.layers;
}

/**
 * Gives up context first, then layers, then the GPU.
 * A `share` below 1 asks for that part of the video memory that the first fit asked for, after it failed to allocate.
 */
export function place(hardware: Hardware, shape: ModelShape, share = 1): Placement {
  const { gpu } = hardware;
  if (!gpu) return onProcessor(hardware, shape);
  const name = gpu.names.join(', ') || 'The GPU';
  if (isSoftwareGpu(gpu.names)) return onProcessor(hardware, shape, `${name} is software, not a GPU.`);

  const usable = usableBytes(gpu, hardware);
  const wholeBytes = shape.weightBytes + cacheBytes(shape, shape.contextTokens) + workingBytes;
  const budget = Math.min(usable, wholeBytes) * share - workingBytes;
  const room = `${name} has ${(usable / gibibyte).toFixed(1)} GiB to spare`;
  const whole = { backend: gpu.backend, gpuLayers: shape.layers + 1 };
  if (share === 1 && usable >= wholeBytes) return { ...whole, contextTokens: shape.contextTokens };

  const useful = Math.min(usefulTokens, shape.contextTokens);
  const contextTokens = tokensIn(budget - shape.weightBytes, shape);
  if (contextTokens >= useful) {
    return { ...whole, contextTokens, note: `${room}, so the context is ${contextTokens} tokens.` };
  }
  const layerBytes = (shape.weightBytes + cacheBytes(shape, useful)) / shape.layers;
  const gpuLayers = Math.floor(budget / layerBytes);
  if (gpuLayers < leastLayers) return onProcessor(hardware, shape, `${room}, too little for this model.`);
  const note = `${room}, so it runs ${gpuLayers} of ${whole.gpuLayers} layers, with a context of ${useful} tokens.`;
  return { backend: gpu.backend, gpuLayers, contextTokens: useful, note };
}

/**
 * The tokens of one native step; working memory grows with them. A processor with few cores never reads many in a
 * slice. A GPU takes more than llama.cpp's usual 512 only with room for twice the working memory, and no failure so far.
 */
export function batchTokens(hardware: Hardware, shape: ModelShape, { backend, gpuLayers, note }: Placement): number {
  if (!hardware.gpu || backend === 'cpu') return Math.min(512, Math.max(128, hardware.cores * 64));
  const spare = usableBytes(hardware.gpu, hardware) - shape.weightBytes - cacheBytes(shape, shape.contextTokens);
  return gpuLayers > shape.layers && !note && spare >= 2 * workingBytes ? 1024 : 512;
}

/**
 * On a GPU, llama.cpp turns flash attention on where the model and the device support it. Its kernel for processors is
 * quick only on large batches, and slows every token of an answer as the conversation grows.
 */
export const flashAttentionOn = (backend: Backend) => (backend === 'cpu' ? false : ('auto' as const));

function usableBytes(gpu: Gpu, { memoryBytes }: Hardware): number {
  return Math.max(0, gpu.unifiedMemory ? Math.min(gpu.freeBytes, memoryBytes - systemBytes) : gpu.freeBytes);
}

/** The cache gets at most half of the memory that the weights leave. */
function onProcessor({ memoryBytes }: Hardware, shape: ModelShape, note?: string): Placement {
  const fitting = Math.max(leastTokens, tokensIn((memoryBytes - shape.weightBytes) / 2, shape));
  return { backend: 'cpu', gpuLayers: 0, contextTokens: Math.min(shape.contextTokens, fitting), note };
}

function cacheBytes(shape: ModelShape, contextTokens: number): number {
  return shape.cacheBytesPerToken * (contextTokens + extractionTokens);
}

function tokensIn(bytes: number, shape: ModelShape): number {
  const tokens = bytes / Math.max(1, shape.cacheBytesPerToken) - extractionTokens;
  return Math.min(shape.contextTokens, Math.floor(tokens / contextStep) * contextStep);
}
