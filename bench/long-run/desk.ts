// The scripted user's desk: the open application, its conversation, a clock, and the ways to send it something.
import { CultivarError } from '../../src/errors.ts';
import type { Partner } from '../../src/partner/partner.ts';
import type { Lesson, Turn } from '../../src/partner/views.ts';
import type { Aside, Step } from './project.ts';

/** Opens the application on the run's one store. */
export type Open = (now: () => number) => Partner;

/** A message that is not scored, and what the partner made of it. */
export interface Told {
  text: string;
  learned: string[];
  /** It gave a directive with a check. */
  enforced: boolean;
}

const minuteMs = 60_000;
const daysBetweenConversations = 2;
const firstMorning = Date.UTC(2025, 2, 3, 9);
const replyTokens = 20;
/** Cultivar's own system message asks for this. Without it, the caps would cut the plain model more often. */
const brevity = 'Answer briefly and accurately.';

export class Desk {
  partner: Partner;
  private restarts = 0;
  private minutes = 0;
  private last: Turn | undefined;
  private readonly now = () =>
    firstMorning + (this.restarts * daysBetweenConversations * 24 * 60 + this.minutes) * minuteMs;

  constructor(
    private readonly open: Open,
    private readonly mode: { memory: boolean; gate: boolean },
  ) {
    this.partner = open(this.now);
  }

  async restart(): Promise<void> {
    await this.partner.close();
    [this.restarts, this.minutes, this.last] = [this.restarts + 1, 0, undefined];
    this.partner = this.open(this.now);
  }

  /** Rejects where the model fails, so that no such turn is scored. */
  async ask({ ask, cap, attach }: Pick<Step, 'ask' | 'cap' | 'attach'>): Promise<Turn> {
    const { memory, gate } = this.mode;
    this.minutes++;
    const turn = await this.partner.ask({
      question: memory || this.last ? ask : `${brevity}\n\n${ask}`,
      attachments: attach ? [{ ...attach, kind: 'file', startLine: 1, endLine: attach.text.split('\n').length }] : [],
      conversation: this.last?.conversationId ?? 'new',
      ...{ memory, gate, maxTokens: cap, mentions: false, seed: 1 },
    });
    if (turn.error) throw new Error(`${turn.error.message} Run the benchmark again to go on from here.`);
    this.last = turn;
    return turn;
  }

  /** The plain model has only the chat, so it gets every aside there. */
  async tell(aside: Aside): Promise<Told> {
    const text = 'say' in aside ? aside.say : 'remember' in aside ? aside.remember : aside.correct;
    if ('say' in aside || !this.mode.memory)
      return told(text, (await this.ask({ ask: text, cap: replyTokens })).lessons);
    this.minutes++;
    try {
      const { partner, last } = this;
      return told(text, [await ('remember' in aside ? partner.remember(text) : partner.correct(text, last?.id))]);
    } catch (error) {
      if (!(error instanceof CultivarError && error.code === 'bad-input')) throw error;
      return { text, learned: [`refused: ${error.message}`], enforced: false };
    }
  }
}

export const learnedIn = (lessons: readonly Lesson[]) =>
  lessons.flatMap(({ facts, directives, replaced }) => [
    ...facts.map(({ text }) => `fact: ${text}`),
    ...directives.map(({ strength, text, checks }) => [`${strength}: ${text}`, ...checks].join(' | ')),
    ...replaced.map(({ text }) => `replaced: ${text}`),
  ]);

const told = (text: string, lessons: readonly Lesson[]): Told => ({
  text,
  learned: learnedIn(lessons),
  enforced: lessons.some(({ directives }) => directives.some(({ strength }) => strength !== 'advice')),
});
