// Short ways to write this project's prompts.
import type { Category, Prompt } from '../../project.ts';
import { codeHas, type Line } from '../../rubric.ts';

type More = Partial<Omit<Prompt, 'ask' | 'rubric' | 'example'>>;

export function prose(category: Category, ask: string, rubric: Line[], example: string, more: More = {}): Prompt {
  return { category, ask, rubric, example, ...more };
}

/** The answer's code must define the function that the example defines, and match each pattern. */
export function code(ask: string, patterns: RegExp[], example: string, more: More = {}): Prompt {
  const name = example.match(/^def (\w+)/m)?.[1];
  const rubric = [new RegExp(`\\bdef\\s+${name}\\s*[([]`), ...patterns].map(codeHas);
  return { category: 'code', form: 'code', ask, rubric, example: `\`\`\`python\n${example}\n\`\`\``, ...more };
}

export const said = (...texts: string[]) => texts.map((say) => ({ say }));
export const noted = (...texts: string[]) => texts.map((remember) => ({ remember }));
