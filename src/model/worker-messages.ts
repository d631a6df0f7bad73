// Every message between the host and the inference process; both ends take their types from here.
import { z } from 'zod';

const count = z.number().int().nonnegative();
const gpuBackend = z.enum(['cuda', 'metal', 'vulkan']);
const backend = z.enum([...gpuBackend.options, 'cpu']);
const messages = z.array(z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() })).readonly();
const numbers = z.array(z.number());
const nothing = z.object({});

export const backendChoice = z.enum(['auto', ...backend.options]);
export const errorCode = z.enum(['bad-input', 'bad-model', 'cancelled', 'engine-failed']);

export const localModel = z.object({
  id: z.string(),
  path: z.string(),
  shape: z.object({ weightBytes: z.number(), layers: count, cacheBytesPerToken: z.number(), contextTokens: count }),
});

/** The engine that a call comes from, and where its store keeps evaluated tokens. */
const caller = z.object({ client: z.string(), stateFile: z.string().optional(), storesFolder: z.string().optional() });

const attempt = z.object({
  backend: backendChoice,
  /** Back ends that have already failed. */
  excluded: z.array(gpuBackend),
  /** See `place`. */
  share: z.number().positive().max(1),
  /** What went wrong so far, a sentence each. */
  notes: z.array(z.string()),
});

const timing = z.object({
  firstTokenMs: z.number(),
  totalMs: z.number(),
  promptTokens: count,
  reusedTokens: count,
  outputTokens: count,
});

/** The calls that only the process's keeper makes. */
const keeperCalls = {
  probe: {
    input: attempt,
    output: z.object({
      gpu: z
        .object({
          backend: gpuBackend,
          names: z.array(z.string()),
          totalBytes: z.number(),
          freeBytes: z.number(),
          unifiedMemory: z.boolean(),
        })
        .optional(),
      gpuNote: z.string().optional(),
      cores: count,
      memoryBytes: z.number(),
    }),
  },
  load: {
    input: z.object({
      model: localModel,
      attempt,
      threads: count,
    }),
    output: nothing,
  },
  /** Housekeeping, for when nothing else runs. */
  rest: { input: nothing, output: nothing },
};

const clientCalls = {
  info: {
    input: z.object({ caller }),
    output: z.object({
      model: z.string(),
      backend,
      backendNote: z.string().optional(),
      gpuLayers: count,
      threads: count,
      contextTokens: count,
      promptTokensPerSecond: z.number(),
    }),
  },
  countTokens: { input: z.object({ caller, texts: z.array(z.string()).readonly() }), output: z.array(count) },
  render: {
    input: z.object({ caller, messages }),
    output: z.object({ text: z.string(), tokens: count, cachedTokens: count }),
  },
  prepare: { input: z.object({ caller, messages }), output: nothing },
  generate: {
    input: z.object({
      caller,
      messages,
      maxTokens: z.number().min(1),
      temperature: z.number().nonnegative(),
      seed: z.number().optional(),
      answerStart: z.string().optional(),
      opening: z.string().optional(),
      avoid: z.array(z.string()).optional(),
      drift: numbers.readonly().optional(),
    }),
    output: z.object({ outcome: z.enum(['done', 'stopped', 'limit']), timing }),
  },
  extract: {
    input: z.object({ caller, messages, schema: z.record(z.string(), z.unknown()), maxTokens: z.number().min(1) }),
    output: z.object({ value: z.unknown().optional() }),
  },
  step: {
    input: z.object({
      caller,
      messages,
      answer: z.string(),
      pieces: z.array(z.object({ text: z.string(), weight: z.number() })).readonly(),
    }),
    output: numbers,
  },
  alignment: { input: z.object({ caller, text: z.string(), direction: numbers.readonly() }), output: numbers },
  likelihoods: {
    input: z.object({
      caller,
      messages,
      answerStart: z.string(),
      drift: numbers.readonly().optional(),
      words: z.array(z.string().min(1)).readonly(),
    }),
    output: numbers,
  },
  clearState: { input: z.object({ caller }), output: nothing },
  saveState: { input: z.object({ caller }), output: nothing },
};

export const calls = { ...keeperCalls, ...clientCalls };
export const isClientMethod = (method: Method): method is ClientMethod => method in clientCalls;

export type Method = keyof typeof calls;
export type ClientMethod = keyof typeof clientCalls;
export type Caller = z.infer<typeof caller>;
export type Input<M extends Method> = z.infer<(typeof calls)[M]['input']>;
export type Output<M extends Method> = z.infer<(typeof calls)[M]['output']>;
export type Attempt = z.infer<typeof attempt>;

export const hostMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id: count, method: z.keyof(z.object(calls)), input: z.unknown() }),
  z.object({ type: z.literal('stop'), id: count }),
]);

const progress = z.discriminatedUnion('type', [
  /** Sent before each native step that can crash, so that the host knows what to do without. */
  z.object({ type: z.literal('trying'), backend, step: z.enum(['open', 'allocate']) }),
  z.object({ type: z.literal('reading'), done: count, total: count }),
  z.object({ type: z.literal('text'), piece: z.string() }),
]);

export const workerMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), id: count, progress }),
  z.object({ type: z.literal('result'), id: count, output: z.unknown() }),
  z.object({ type: z.literal('error'), id: count, code: errorCode, message: z.string() }),
]);

export type HostMessage = z.infer<typeof hostMessage>;
export type WorkerMessage = z.infer<typeof workerMessage>;
export type Progress = z.infer<typeof progress>;
