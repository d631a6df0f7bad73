// `compare`: an answer, and what the plain model says to the same question.
import type { Command } from 'commander';
import { plainGiven, ruleVerdict } from '../../partner/remarks.ts';
import type { Comparison, ComparisonEvent, RuleCheck } from '../../partner/views.ts';
import { AnswerDisplay, type SamplingOptions, withSamplingOptions } from '../answering.ts';
import { gateHeading } from '../directive-format.ts';
import { dim, oneLine } from '../format.ts';
import type { Invocation } from '../invocation.ts';
import { latestTurnId } from '../latest-turn.ts';
import { endings, memoryLines } from '../lesson-format.ts';
import type { Line } from '../output.ts';

const heading = (text: string): Line => ({ text: `== ${text} ==`, style: 'green' });
const warning = (text: string): Line => ({ text, style: 'yellow' });

export function addCompare(program: Command, invocation: Invocation): void {
  const { host, output } = invocation;
  const command = program
    .command('compare')
    .description("have the plain model answer an answer's question; nothing is stored")
    .argument('[id]', 'the id printed under the answer (default: the latest)');

  withSamplingOptions(command).action(async (given: string | undefined, options: SamplingOptions) => {
    const partner = await invocation.partnerForPrompts();
    const id = given ?? (await latestTurnId(partner));
    const display = new AnswerDisplay(invocation);
    const onEvent = (event: ComparisonEvent) => {
      if (event.type !== 'started') return display.show(event);
      const { question, text } = event.turn;
      output.lines([dim(`> ${oneLine(question)}`), '', heading('Cultivar'), text, '', heading('The plain model')]);
    };
    const comparison = await host.interrupts.during((signal) => partner.compare(id, { ...options, onEvent, signal }));
    output.result({ id, ...comparison }, differenceLines(comparison));
  });
}

function differenceLines({ turn, directives, plain, rules }: Comparison): Line[] {
  return [
    ...[endings[plain.outcome] ?? [], plain.notes].flat().map(warning),
    '',
    heading('The difference'),
    'Cultivar:',
    ...indented([
      ...[endings[turn.outcome] ?? [], turn.notes].flat().map(warning),
      ...memoryLines(turn),
      ...(directives ?? []).map((text) => dim(`Told: ${text}`)),
      ...turn.gate.map(gateHeading),
      ...ruleLines(rules.turn),
    ]),
    'The plain model:',
    ...indented([
      dim(plainGiven(plain.exchanges, turn.attachments.length)),
      ...(plain.text === '' ? [] : ruleLines(rules.plain)),
    ]),
  ];
}

function ruleLines(check: RuleCheck): Line[] {
  const verdict = ruleVerdict(check);
  return [
    ...(verdict ? [check.broken.length > 0 ? warning(verdict) : verdict] : []),
    ...check.broken.flatMap(({ directiveId, text, breaches }) => [
      `  ${oneLine(text, 100)} (${directiveId})`,
      ...breaches.map(({ message, line }) => `    ${message}  > ${oneLine(line, 100)}`),
    ]),
  ];
}

function indented(lines: Line[]): Line[] {
  const shown = lines.length > 0 ? lines : [dim('No memory was used, and no directive acted.')];
  return shown.map((line) => (typeof line === 'string' ? `  ${line}` : { ...line, text: `  ${line.text}` }));
}
