// Shows a model what to extract, by an instruction and a few worked examples.
import type { ChatMessage } from './engine.ts';

export function primerOf(instruction: string, examples: readonly (readonly [string, object])[]): ChatMessage[] {
  return [
    { role: 'system', content: instruction },
    ...examples.flatMap(([text, slots]): ChatMessage[] => [
      { role: 'user', content: text },
      { role: 'assistant', content: JSON.stringify(slots) },
    ]),
  ];
}
