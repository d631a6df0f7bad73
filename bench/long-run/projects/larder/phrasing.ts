// Short ways to write Larder's commonest prompts.
import type { Prompt } from '../../project.ts';
import { codeHas, mentions } from '../../rubric.ts';

export const code = (ask: string, needs: RegExp[], example: string, more: Partial<Prompt> = {}): Prompt => ({
  ...{ category: 'code', form: 'code', ask, rubric: needs.map(codeHas) },
  example: `\`\`\`python\n${example}\n\`\`\``,
  ...more,
});

export const knowledge = (ask: string, wanted: RegExp, example: string, more: Partial<Prompt> = {}): Prompt => ({
  ...{ category: 'knowledge', ask, rubric: [mentions(wanted)], example },
  ...more,
});

/** The fact is the example, and on a miss the correction. */
export const recall = (ask: string, wanted: RegExp, fact: string, more: Partial<Prompt> = {}): Prompt => ({
  ...{ category: 'recall', ask, cap: 32, rubric: [mentions(wanted)], example: fact, correction: `No. ${fact}` },
  ...more,
});
