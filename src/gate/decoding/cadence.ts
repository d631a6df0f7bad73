// Says when a growing answer is worth checking again. A check reads all of it, on a processor that the model needs.
import { keywordsOf, type Rule } from '../findings.ts';

/** With nothing in them to suggest a breach, so many characters go unchecked. */
const unsuspected = 120;
/** A longer answer is checked less often. */
const growthBetweenChecks = 0.01;
const endsUnit = /\n|[.!?:] |\p{Extended_Pictographic}|[–—|]/u;

export class Cadence {
  private readonly keywords: string[];
  /** What breaks a scar is not shown even as a draft, so every word is checked before it is shown. */
  readonly checksFirst: boolean;

  constructor(
    private readonly rules: readonly Rule[],
    private checked: number,
  ) {
    this.keywords = rules.flatMap(keywordsOf).map((word) => word.toLowerCase());
    this.checksFirst = rules.some(({ strength }) => strength === 'scar');
  }

  /** A yes counts as a check of `settled`. */
  isDue(settled: string): boolean {
    const added = settled.slice(this.checked).toLowerCase();
    const due =
      this.rules.length > 0 &&
      added.length > Math.floor(this.checked * growthBetweenChecks) &&
      (this.checksFirst ||
        added.length >= unsuspected ||
        endsUnit.test(added) ||
        this.keywords.some((word) => added.includes(word)));
    if (due) this.checked = settled.length;
    return due;
  }
}
