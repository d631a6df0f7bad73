// Checks what adapters hand to the partner, and redacts its secrets, before anything else sees it.
import { CultivarError } from '../errors.ts';
import { type Directive, findDirective } from '../feedback/directives.ts';
import { redact, redactData } from '../memory/secrets/redact.ts';
import type { Store } from '../memory/store.ts';
import { type AskRequest, defaultSettings, embedders, limits, type Settings } from './partner.ts';

export const badInput = (message: string) => new CultivarError('bad-input', message);

/** Trimmed, redacted, and free of NUL characters, at which SQLite would cut it short. */
export function checkedText(text: string, what: string, limit: number = limits.statement): string {
  if (text.length > limit)
    throw badInput(`The ${what} has ${tally(text.length)} characters and the limit is ${tally(limit)}. Shorten it.`);
  const clean = withoutNul(text).trim();
  if (!clean) throw badInput(`The ${what} is empty. Give some text.`);
  return redact(clean);
}

/** Redacts the many texts of an import, and counts those that held a secret. */
export function countingRedactor(): { redact: (text: string) => string; count: () => number } {
  let count = 0;
  return {
    redact(text) {
      const redacted = redact(text);
      if (redacted !== text) count += 1;
      return redacted;
    },
    count: () => count,
  };
}

export function checkedWhole(value: number, what: string, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw badInput(`The ${what} must be a whole number from ${least} to ${tally(most)}, not ${value}.`);
}

/** What the user last taught and last asked, to which an "it" can point. */
export function lastWords(store: Store): string {
  return `${store.lessons.lastTaught('', 60 * 60_000)?.text ?? ''} ${store.turns.latest()?.question.slice(-300) ?? ''}`;
}

export function activeDirective(store: Store, id: string): Directive {
  const directive = findDirective(store, id);
  if (!directive) throw badInput(`No active directive has the id "${id}". List the directives to find it.`);
  return directive;
}

export function checkSampling({
  maxTokens,
  seed,
  temperature,
}: Pick<AskRequest, 'maxTokens' | 'seed' | 'temperature'>): void {
  if (maxTokens !== undefined) checkedWhole(maxTokens, 'number of tokens', 1, 1_000_000);
  if (seed !== undefined) checkedWhole(seed, 'seed', 0, 2 ** 32 - 1);
  if (temperature !== undefined && !(typeof temperature === 'number' && temperature >= 0 && temperature <= 2)) {
    throw badInput(`The temperature must be from 0 to 2, not ${temperature}.`);
  }
}

export function checkedRequest(request: AskRequest): AskRequest {
  const attachments = request.attachments ?? [];
  const size = attachments.reduce((total, { text }) => total + text.length, 0);
  if (size > limits.attachments) {
    throw badInput(
      `The attachments have ${tally(size)} characters and the limit is ${tally(limits.attachments)}. Attach a selection instead.`,
    );
  }
  checkSampling(request);
  return {
    ...request,
    question: checkedText(request.question, 'question', limits.question),
    attachments: attachments.map((attachment) => redactData(attachment, (text) => redact(withoutNul(text)))),
  };
}

/** A setting that is missing or out of range keeps its present value, so that a typo in a settings file breaks nothing. */
export function mergedSettings(given: Partial<Settings>, present: Settings = defaultSettings): Settings {
  const number = (
    name: 'threads' | 'unloadMinutes' | 'endpointContextTokens' | 'temperature' | 'maxTokens' | 'readingSeconds',
    least: number,
    most: number,
  ) => {
    const value = given[name];
    return typeof value === 'number' && value >= least && value <= most ? value : present[name];
  };
  return {
    model: (typeof given.model === 'string' && given.model.trim()) || present.model,
    backend:
      given.backend && ['auto', 'cuda', 'metal', 'vulkan', 'cpu'].includes(given.backend)
        ? given.backend
        : present.backend,
    embedder: embedders.find((id) => id === given.embedder) ?? present.embedder,
    threads: Math.floor(number('threads', 0, 1024)),
    unloadMinutes: number('unloadMinutes', 0, 10_080),
    endpoint: given.endpoint?.trim() ?? present.endpoint,
    endpointModel: given.endpointModel?.trim() ?? present.endpointModel,
    endpointContextTokens: Math.floor(number('endpointContextTokens', 0, 10_000_000)),
    temperature: number('temperature', 0, 2),
    maxTokens: Math.floor(number('maxTokens', 1, 1_000_000)),
    readingSeconds: number('readingSeconds', 0, 3600),
    diagnostics: given.diagnostics ?? present.diagnostics,
    background: given.background ?? present.background,
    metabolism: given.metabolism ?? present.metabolism,
  };
}

const withoutNul = (text: string) => text.replaceAll('\0', '');
const tally = (count: number) => count.toLocaleString('en');
