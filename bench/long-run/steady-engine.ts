// Makes a conversation's prompts the same whether its answers come from the model or from recordings.
import type { Engine } from '../../src/model/engine.ts';

/** The context that a model gets depends on the free memory, up to its own limit. */
const mostContextTokens = 4096;

/**
 * How much history a prompt keeps depends on how much of it the model has read, and a replayed recording reads none.
 * So that amount is worked out here, from the text that the prompt shares with the last prompt and its answer.
 */
export function steadyEngine(engine: Engine): Engine {
  let read = '';
  return {
    countTokens: (texts) => engine.countTokens(texts),
    extract: (request, signal) => engine.extract(request, signal),
    prepare: async () => {},
    clearState: async () => {},
    dispose: async () => {},

    async info() {
      const info = await engine.info();
      return { ...info, contextTokens: Math.min(info.contextTokens, mostContextTokens) };
    },
    async render(messages) {
      const { text, tokens } = await engine.render(messages);
      let shared = 0;
      while (shared < text.length && text[shared] === read[shared]) shared++;
      return { text, tokens, cachedTokens: Math.floor((tokens * shared) / Math.max(1, text.length)) };
    },
    async generate(request, observer, signal) {
      const { text } = await engine.render(request.messages);
      const generation = await engine.generate(request, observer, signal);
      read = text + (request.answerStart ?? '') + generation.text;
      return generation;
    },
  };
}
