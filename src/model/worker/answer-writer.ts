// Writes one answer: steers the sampling, and streams whole characters.
import { randomInt } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import { type Token, TokenBias } from 'node-llama-cpp';
import { CultivarError } from '../../errors.ts';
import type { ChatMessage, GenerationRequest } from '../engine.ts';
import type { Output, Progress } from '../worker-messages.ts';
import type { Decoder } from './decoder.ts';
import type { DriftBias } from './drift-bias.ts';
import { PieceBatches } from './piece-batches.ts';
import type { EncodedPrompt, PromptEncoder } from './prompt-encoder.ts';
import { beginsAvoided, loopPenalty, withoutLeadingSpace } from './steering.ts';
import { toBytes, type Vocabulary } from './vocabulary.ts';

/** A prompt must leave this much of the context, or all that the request asks for. */
const leastRoom = 16;
/** No real text has tokens this long on average, so a longer prompt is refused without being tokenized. */
const mostCharactersPerToken = 32;

export interface Writing {
  decoder: Decoder;
  encoder: PromptEncoder;
  vocabulary: Vocabulary;
}

export function isOversize(messages: readonly ChatMessage[], contextTokens: number): boolean {
  return charactersOf(messages) > contextTokens * mostCharactersPerToken;
}

const openingOf = ({ opening = '', answerStart, avoid }: GenerationRequest) =>
  answerStart || avoid?.length ? '' : opening;

export function encodeWithin({ decoder, encoder }: Writing, request: GenerationRequest): EncodedPrompt {
  const { messages, answerStart } = request;
  const { contextSize } = decoder.sequence;
  if (isOversize(messages, contextSize)) throw noRoom(`${charactersOf(messages)} characters`, contextSize);
  return encoder.encode(messages, answerStart || openingOf(request));
}

/** `started` is when the request came, by `performance.now()`. */
export async function writeAnswer(
  { decoder, encoder, vocabulary }: Writing,
  {
    prompt,
    started,
    driftBias,
    ...request
  }: GenerationRequest & { prompt: EncodedPrompt; started: number; driftBias?: DriftBias },
  report: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Output<'generate'>> {
  const { model, contextSize } = decoder.sequence;
  const plan = decoder.plan(prompt.tokens);
  if (plan.room < Math.min(leastRoom, request.maxTokens)) throw noRoom(`${plan.tokens.length} tokens`, contextSize);

  let unsaid = openingOf(request);
  const limit = Math.min(request.maxTokens - model.tokenize(unsaid).length, plan.room);
  const written: Token[] = [];
  const avoided = (request.avoid ?? []).map((text) => withoutLeadingSpace(toBytes(text)));
  let banned = avoided.length > 0 ? vocabulary.where((bytes) => beginsAvoided(bytes, avoided)) : [];
  const nextBias = () => driftBias?.after(written) ?? TokenBias.for(model);
  // Made before reading begins, so that it does not count against the measured speed.
  const firstBias = nextBias();
  if (prompt.owesSpace && (request.answerStart || unsaid)) {
    for (const token of vocabulary.where((bytes) => bytes.startsWith(' '))) firstBias.set(token, { logit: 100 });
  }
  const tokenBias = () => {
    const bias = written.length === 0 ? firstBias : nextBias();
    const loop = loopPenalty(written);
    if (loop) bias.set(loop.token, { logit: loop.logit });
    for (const token of banned) bias.set(token, 'never');
    return bias;
  };
  const sampling = { temperature: request.temperature, seed: request.seed ?? randomInt(2 ** 31), tokenBias };
  const onReading = (done: number, total: number) => report({ type: 'reading', done, total });

  const utf8 = new StringDecoder('utf8');
  let outcome: Output<'generate'>['outcome'] = 'stopped';
  let firstTokenMs = 0;
  const pieces = new PieceBatches((piece) => report({ type: 'text', piece }));
  for await (const token of decoder.write(plan, sampling, signal, onReading)) {
    firstTokenMs ||= performance.now() - started;
    if (unsaid) pieces.add(unsaid);
    unsaid = '';
    if (encoder.endsAnswer(token)) {
      outcome = 'done';
      break;
    }
    let bytes = model.getTokenAttributes(token).control ? '' : vocabulary.bytes(token);
    if (written.length === 0 && prompt.owesSpace) bytes = bytes.replace(/^ /, '');
    if (withoutLeadingSpace(bytes) !== '') banned = [];
    written.push(token);
    pieces.add(utf8.write(Buffer.from(bytes, 'latin1')));
    if (written.length >= limit) {
      outcome = 'limit';
      break;
    }
  }
  pieces.flush();
  const counts = { promptTokens: plan.tokens.length, reusedTokens: plan.reused, outputTokens: written.length };
  return { outcome, timing: { firstTokenMs, totalMs: performance.now() - started, ...counts } };
}

const charactersOf = (messages: readonly ChatMessage[]) =>
  messages.reduce((sum, { content }) => sum + content.length, 0);

function noRoom(size: string, contextTokens: number): CultivarError {
  const message = `The prompt has ${size}, which leaves no room to answer in a context of ${contextTokens} tokens. Send less, or start a new conversation.`;
  return new CultivarError('bad-input', message);
}
