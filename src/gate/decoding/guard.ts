// Decodes an answer under the gate: checks it as it grows, rewinds where it must, and mends it at the end.
import type { Engine, Generation, GenerationObserver, GenerationRequest } from '../../model/engine.ts';
import { type AnswerSetting, answerDocument, type Document } from '../document/document.ts';
import { pattern } from '../families/pattern/family.ts';
import { bind, type Finding, findBreaches, type Rule } from '../findings.ts';
import type { Edit, Fill } from '../kind.ts';
import { applyEdits, parsesAsWell, repairAll } from '../repair.ts';
import { actionOf, type GateAction } from './action.ts';
import { AskingAgain } from './asking-again.ts';
import { Cadence } from './cadence.ts';
import { Draft, type DraftObserver } from './draft.ts';
import { type Retry, Steering } from './steering.ts';
import { withhold } from './withhold.ts';

export interface Guard {
  rules: readonly Rule[];
  setting: Omit<AnswerSetting, 'complete'>;
  /** Shows nothing until the whole answer has passed. */
  verifyFirst: boolean;
  /**
   * Tries the user's patterns on a finished answer, where they can be stopped, and gives the ids of those that take too
   * long. With it, no pattern runs here on an answer that it has not seen.
   */
  tooSlow?: (rules: readonly Rule[], text: string) => Promise<string[]>;
}

export type GuardObserver = DraftObserver & Pick<GenerationObserver, 'onReading'>;
export type GuardedGeneration = Generation & { actions: GateAction[]; tooSlow: Rule[] };

const maxFills = 40;
/** Rewinds that only save tokens must leave most of the rewinds to breaches that have no other remedy. */
const maxSavings = 3;
/** Rewinds and fills together may write this many times an answer's tokens. */
const tokenAllowance = 3;
const stuckTemperature = 0.7;

/** Whether the gate can keep a rule by itself, so that the prompt need not carry it. */
export function mendsItself(rule: Pick<Rule, 'checks'>): boolean {
  return bind(rule.checks).every(({ kind, parameters }) => kind.mendsItself(parameters));
}

const savesTokens = ({ checks }: Rule) => bind(checks).some(({ kind, parameters }) => kind.savesTokens?.(parameters));

export function generateGuarded(
  engine: Engine,
  request: GenerationRequest,
  guard: Guard,
  observer: GuardObserver,
  signal: AbortSignal,
): Promise<GuardedGeneration> {
  return new GuardedAnswer(engine, request, guard, observer, signal).write();
}

class GuardedAnswer {
  private readonly actions: GateAction[] = [];
  private readonly steering: Steering | AskingAgain;
  private readonly draft: Draft;
  private readonly began = performance.now();
  private first: Generation['timing'] | undefined;
  private outputTokens = 0;
  private fills = 0;
  private savings = 0;
  /** The rules that wait for the finished answer, and those among them that were too slow for it. */
  private readonly deferred: Rule[];
  private readonly tooSlow: Rule[] = [];
  /** A deferred scar cannot keep its breach out of a draft, so none is shown. */
  private readonly holdsBack: boolean;

  constructor(
    private readonly engine: Engine,
    private readonly request: GenerationRequest,
    private readonly guard: Guard,
    private readonly observer: GuardObserver,
    private readonly signal: AbortSignal,
  ) {
    this.draft = new Draft(observer);
    this.deferred = guard.rules.filter(
      ({ checks }) => guard.tooSlow && checks.some(({ kind }) => kind === pattern.name),
    );
    this.holdsBack = guard.verifyFirst || this.deferred.some(({ strength }) => strength === 'scar');
    this.steering = engine.wholeAnswersOnly ? new AskingAgain(request.messages) : new Steering();
  }

  async write(): Promise<GuardedGeneration> {
    let retry: Retry = { kept: '', avoid: this.request.avoid ?? [], ends: false, stuck: false };
    for (;;) {
      const { generation, interruption } = await this.continueFrom(retry);
      let text = retry.kept + generation.text;
      if (generation.outcome === 'limit' && !interruption) text = this.withoutBrokenLine(text);
      let breach = interruption;
      let others: Finding[] = [];
      if (!breach || this.signal.aborted) {
        const whole = generation.outcome === 'done' || generation.outcome === 'limit';
        const { document, remaining } = await this.mend(text, whole);
        breach = whole && !retry.ends ? remaining.find((finding) => this.worthRetrying(finding)) : undefined;
        if (!breach) return this.conclude(generation, document, remaining);
        text = document.text;
        others = remaining;
      }
      if (breach.steer?.saves) this.savings++;
      this.record(breach.steer?.saves ? 'repaired' : 'rewritten', breach, text);
      retry = this.steering.retry(text, breach, others);
      if (!this.holdsBack) this.draft.show(retry.kept.slice(0, this.scarAt(retry.kept)));
    }
  }

  /** Streams until the model ends or writes something that only a rewind can mend. */
  private async continueFrom({
    kept,
    avoid,
    ends,
    stuck,
    messages = this.request.messages,
  }: Retry): Promise<{ generation: Generation; interruption?: Finding }> {
    const maxTokens = this.request.maxTokens - (kept ? ((await this.engine.countTokens([kept]))[0] ?? 0) : 0);
    if (this.first && (ends || maxTokens <= 0))
      return { generation: { text: '', timing: this.first, outcome: ends ? 'done' : 'limit' } };

    const saves = !this.engine.wholeAnswersOnly && this.savings < maxSavings;
    const watched = this.without(this.deferred).filter(
      (rule) => rule.strength === 'scar' || !mendsItself(rule) || (saves && savesTokens(rule)),
    );
    const temperature = stuck ? Math.max(this.request.temperature, stuckTemperature) : this.request.temperature;
    const cadence = new Cadence(watched, kept.length);
    let text = kept;
    let interruption: Finding | undefined;
    const generation = await this.generate({ messages, answerStart: kept, avoid, maxTokens, temperature }, (piece) => {
      text += piece;
      const shown = watched.length === 0 ? text : text.slice(0, settledLength(text));
      const due = cadence.isDue(shown);
      if (shown.length <= kept.length || (!due && cadence.checksFirst)) return false;
      const findings = due ? findBreaches(watched, this.read(shown, false)) : [];
      interruption = findings.find(
        (finding) =>
          (finding.steer?.ends || (saves && finding.steer?.saves) || !(finding.repair || finding.fill)) &&
          this.worthRetrying(finding),
      );
      if (!interruption && !this.holdsBack) this.draft.show(shown.slice(0, firstScar(findings)));
      return interruption !== undefined;
    });
    return { generation, interruption: generation.outcome === 'failed' ? undefined : interruption };
  }

  /** Code that is cut in mid-line may not parse, which hides a breach further up. That line is then given up. */
  private withoutBrokenLine(text: string): string {
    const rules = this.without(this.deferred);
    if (rules.length === 0 || !text.includes('\n')) return text;
    const [whole, shorter] = [this.read(text, true), this.read(text.slice(0, text.lastIndexOf('\n')), true)];
    const hides =
      !parsesAsWell(shorter, whole) && findBreaches(rules, shorter).length > findBreaches(rules, whole).length;
    return hides ? shorter.text : text;
  }

  /** Has the model write what is missing, then applies the repairs. */
  private async mend(text: string, whole: boolean) {
    let document = this.read(text, whole);
    const rules = await this.rulesFor(document);
    const holes = whole ? findBreaches(rules, document).filter(({ fill }) => fill) : [];
    const edits: Edit[] = [];
    // Last first: each fill then starts from tokens that the model has evaluated already.
    for (const finding of holes.sort((a, b) => (b.fill?.at ?? 0) - (a.fill?.at ?? 0))) {
      const filled = finding.fill && (await this.fill(text, finding.fill));
      const added = filled?.filter((edit) => !edits.some((other) => sameEdit(edit, other))) ?? [];
      const candidate = this.read(applyEdits(text, [...added, ...edits]), whole);
      if (added.length === 0 || !parsesAsWell(document, candidate)) continue;
      edits.unshift(...added);
      document = candidate;
      this.record('repaired', finding, text);
    }
    const repaired = repairAll(rules, document, (edited) => this.read(edited, whole));
    for (const { finding, before } of repaired.mended) this.actions.push(actionOf('repaired', finding, before));
    return repaired;
  }

  private async rulesFor({ text, blocks }: Document): Promise<Rule[]> {
    const untried = this.deferred.filter((rule) => blocks.length > 0 && !this.tooSlow.includes(rule));
    const slow = untried.length > 0 ? await this.guard.tooSlow?.(untried, text) : [];
    this.tooSlow.push(...untried.filter(({ id }) => slow?.includes(id)));
    return this.without(this.tooSlow);
  }

  private without(some: readonly Rule[]): Rule[] {
    return this.guard.rules.filter((rule) => !some.includes(rule));
  }

  private async fill(text: string, { at, opening, maxTokens, finish }: Fill): Promise<Edit[] | undefined> {
    if (this.engine.wholeAnswersOnly || this.fills++ >= maxFills || !this.mayWrite()) return undefined;
    let written = '';
    let result: ReturnType<Fill['finish']>;
    await this.generate({ answerStart: text.slice(0, at) + opening, maxTokens, temperature: 0 }, (piece) => {
      written += piece;
      result = finish(written);
      return result !== 'more';
    });
    return result === 'more' ? undefined : result;
  }

  /** `enough` is asked after each piece, until it says yes. */
  private async generate(changes: Partial<GenerationRequest>, enough: (piece: string) => boolean): Promise<Generation> {
    const interrupt = new AbortController();
    const generation = await this.engine.generate(
      { ...this.request, ...changes },
      {
        onReading: this.first ? undefined : this.observer.onReading,
        onText: (piece) => {
          if (!interrupt.signal.aborted && enough(piece)) interrupt.abort();
        },
      },
      AbortSignal.any([this.signal, interrupt.signal]),
    );
    this.first ??= generation.timing;
    this.outputTokens += generation.timing.outputTokens;
    return generation;
  }

  private conclude(generation: Generation, document: Document, remaining: Finding[]): GuardedGeneration {
    const scarred = remaining.filter(({ rule }) => rule.strength === 'scar');
    for (const finding of remaining)
      this.record(scarred.includes(finding) ? 'withheld' : 'marked', finding, document.text);
    const text = withhold(document, scarred);
    this.draft.show(text);
    const timing = {
      ...(this.first ?? generation.timing),
      totalMs: performance.now() - this.began,
      outputTokens: this.outputTokens,
    };
    return { ...generation, text, timing, actions: this.actions, tooSlow: this.tooSlow };
  }

  private worthRetrying({ rule }: Finding): boolean {
    return this.steering.stillTries(rule) && this.mayWrite();
  }

  private mayWrite(): boolean {
    return !this.signal.aborted && this.outputTokens < this.request.maxTokens * tokenAllowance;
  }

  private scarAt(text: string): number | undefined {
    return firstScar(findBreaches(this.without(this.deferred), this.read(text, false)));
  }

  private record(action: GateAction['action'], finding: Finding, text: string): void {
    this.actions.push(actionOf(action, finding, this.read(text, true)));
  }

  private read(text: string, complete: boolean): Document {
    return answerDocument(text, { ...this.guard.setting, complete });
  }
}

/** How much of a growing answer is worth checking: whole lines of code, and whole words of prose. */
function settledLength(text: string): number {
  const lines = text.lastIndexOf('\n') + 1;
  const inCode = (text.match(/^[ \t>]*(?:```|~~~)/gm)?.length ?? 0) % 2 === 1;
  return inCode ? lines : Math.max(lines, text.lastIndexOf(' ') + 1);
}

/** What breaks a scar is not shown even as a draft. */
const firstScar = (findings: readonly Finding[]) => findings.find(({ rule }) => rule.strength === 'scar')?.start;

const sameEdit = (a: Edit, b: Edit) => a.start === b.start && a.end === b.end && a.text === b.text;
