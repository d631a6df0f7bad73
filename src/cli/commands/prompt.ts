// `prompt`: the inspector, which shows what the model received for an answer.
import type { Command } from 'commander';
import { CultivarError } from '../../errors.ts';
import type { PromptReport } from '../../partner/views.ts';
import { dim, oneLine, table } from '../format.ts';
import type { Invocation } from '../invocation.ts';
import { latestTurnId } from '../latest-turn.ts';
import type { Line } from '../output.ts';

export function addPrompt(program: Command, invocation: Invocation): void {
  program
    .command('prompt')
    .description("show an answer's exact prompt, its parts and what was left out")
    .argument('[id]', 'the id printed under the answer (default: the latest)')
    .action(async (given: string | undefined) => {
      const partner = await invocation.partner();
      const id = given ?? (await latestTurnId(partner));
      const report = await partner.prompt(id);
      if (!report) {
        throw new CultivarError(
          'bad-input',
          `No prompt is kept for ${id}: it never reached the model, or held something since forgotten. Ask again.`,
        );
      }
      invocation.output.result({ id, ...report }, reportLines(report));
    });
}

function reportLines({ text, tokens, contextTokens, answerTokens, parts, leftOut }: PromptReport): Line[] {
  const row = (part: PromptReport['parts'][number]) => [String(part.tokens).padStart(6), part.kind];
  return [
    text,
    '',
    dim(`${tokens} tokens of ${contextTokens}, with ${answerTokens} kept for the answer:`),
    ...table(parts.map((part) => [...row(part), oneLine(part.label, 80)])),
    ...(leftOut.length > 0 ? [dim('Left out:')] : []),
    ...table(leftOut.map((part) => [...row(part), `no ${part.reason}`, oneLine(part.label, 80)])),
  ];
}
