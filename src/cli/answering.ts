// What `ask`, `chat` and `compare` share: the options of a question, and showing its answer as it is written.
import type { Command } from 'commander';
import type { AskControl, AskRequest, Partner } from '../partner/partner.ts';
import type { AskEvent, Turn } from '../partner/views.ts';
import { withIndexProgress } from './index-progress.ts';
import type { Invocation } from './invocation.ts';
import { type Hints, turnFooter } from './lesson-format.ts';
import { decimalNumber, wholeNumber } from './numbers.ts';
import type { Output } from './output.ts';

export type SamplingOptions = Pick<AskRequest, 'maxTokens' | 'temperature' | 'seed'>;
export type AnswerOptions = SamplingOptions & Pick<AskRequest, 'memory' | 'gate'>;

/** A shorter wait goes unmentioned. */
const noticeableMs = 1500;

export function withSamplingOptions(command: Command): Command {
  return command
    .option('--max-tokens <n>', 'the longest answer, in tokens', wholeNumber('--max-tokens', 1, 1_000_000))
    .option('--temperature <t>', '0 always takes the likeliest token', decimalNumber('--temperature', 0, 2))
    .option('--seed <n>', 'makes sampling repeatable', wholeNumber('--seed', 0, 2 ** 32 - 1));
}

export function withAnswerOptions(command: Command): Command {
  return withSamplingOptions(command)
    .option('--no-memory', 'the plain model: nothing recalled, no directives, nothing learned')
    .option('--no-gate', 'directives stay in the prompt, but are not enforced on the answer');
}

/** Streams the answer and prints its footer. An interrupt stops it, and the turn keeps the text so far. */
export async function answer(
  invocation: Invocation,
  hints: Hints,
  begin: (partner: Partner, control: AskControl) => Promise<Turn>,
): Promise<Turn> {
  const { output, host } = invocation;
  const partner = await invocation.partnerForPrompts();
  const display = new AnswerDisplay(invocation);
  const turn = await withIndexProgress(partner, output, (enough) =>
    host.interrupts.during((signal) =>
      begin(partner, {
        signal,
        onEvent(event) {
          enough();
          display.show(event);
        },
      }),
    ),
  );
  if (display.gated) output.stream(turn.text);
  else if (display.amendedFrom !== undefined) {
    const lineStart = turn.text.slice(0, display.amendedFrom).lastIndexOf('\n') + 1;
    output.lines(['', { text: 'Put right:', style: 'yellow' }]);
    output.stream(turn.text.slice(lineStart));
  }
  output.lines(turnFooter(turn, hints));
  return turn;
}

/** Shows the waits, and the text. That of a gated answer is only a draft, which the final text replaces. */
export class AnswerDisplay {
  gated = false;
  /** Where text that has been printed for good was taken back. */
  amendedFrom: number | undefined;
  #draft = '';
  #heldBack = false;
  #readingSince: number | undefined;
  private readonly output: Output;
  private readonly whileLoading: string;

  constructor({ output, hasEndpoint }: Invocation) {
    this.output = output;
    this.whileLoading = hasEndpoint ? 'Waiting for the endpoint…' : 'Loading the model…';
  }

  show(event: AskEvent): void {
    switch (event.type) {
      case 'loading':
        this.output.progressAfter(noticeableMs, this.whileLoading);
        break;
      case 'gated':
        this.gated = true;
        this.#heldBack = event.heldBack;
        this.#writing();
        break;
      case 'reading':
        this.#reading(event);
        break;
      case 'text':
        if (this.gated) this.#redraw(this.#draft + event.piece);
        else if (this.amendedFrom === undefined) this.output.stream(event.piece);
        break;
      case 'rewind':
        if (this.gated) this.#redraw(this.#draft.slice(0, event.keep));
        else this.amendedFrom = event.keep;
        break;
    }
  }

  /** The estimate is rough until the model has read something, so the clock decides whether the wait is long. */
  #reading({ done, total, secondsLeft }: Extract<AskEvent, { type: 'reading' }>): void {
    this.#readingSince ??= Date.now();
    if (done >= total || Date.now() - this.#readingSince < noticeableMs) {
      this.#writing();
      return;
    }
    const text = `Reading: ${done} of ${total} tokens, about ${Math.ceil(secondsLeft)} s left`;
    this.output.progress(text, `reading ${Math.floor((4 * done) / total)}`);
  }

  #writing(): void {
    if (this.#heldBack) this.output.progressAfter(noticeableMs, 'The answer is held back until it has been verified…');
    else this.output.endProgress();
  }

  #redraw(draft: string): void {
    this.#draft = draft;
    this.output.draft(draft, 'Draft: being checked against your rules…');
  }
}
