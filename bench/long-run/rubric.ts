// The lines that rubrics are made of. They read an answer's text alone, and share no code with the product's checks.

export interface Line {
  /** What a passing answer does. */
  says: string;
  holds(answer: string): boolean;
  /** An answer that misses it has brought back a fact that the user corrected. */
  guardsCorrection?: true;
}

/** An answer may be cut at its cap, so the last fence may be open. */
const fenced = /```[^\n`]*\n([\s\S]*?)(?:```|$)/g;

/** The fenced code, or the whole of an answer that has no fence. */
export function codeOf(answer: string): string {
  const blocks = [...answer.matchAll(fenced)].map(([, code]) => code);
  return blocks.length > 0 ? blocks.join('\n') : answer;
}

/** All but the fenced code. */
export const proseOf = (answer: string) => answer.replace(fenced, '\n').trim();

export const line = (says: string, holds: Line['holds']): Line => ({ says, holds });

const found = (text: string, pattern: RegExp) => text.search(pattern) >= 0;

export const mentions = (pattern: RegExp) => line(`mentions ${pattern}`, (answer) => found(answer, pattern));
export const omits = (pattern: RegExp) => line(`omits ${pattern}`, (answer) => !found(answer, pattern));
export const codeHas = (pattern: RegExp) => line(`code has ${pattern}`, (answer) => found(codeOf(answer), pattern));
export const codeLacks = (pattern: RegExp) =>
  line(`code lacks ${pattern}`, (answer) => !found(codeOf(answer), pattern));

export const mentionsSome = (least: number, patterns: readonly RegExp[]) =>
  line(
    `mentions ${least} of ${patterns.join(', ')}`,
    (answer) => patterns.filter((pattern) => found(answer, pattern)).length >= least,
  );

/** As a number of its own, in digits, with or without thousands separators. */
export const givesNumber = (value: number) =>
  line(`gives the number ${value}`, (answer) =>
    (answer.match(/\d+(?:,\d{3})*(?:\.\d+)?/g) ?? []).some((digits) => Number(digits.replaceAll(',', '')) === value),
  );

const disowns =
  /\b(?:not|no longer|instead of|rather than|(?:moved|changed|switched|up|down) from|was|previously|formerly|used to|replac\w+)\b(?:\s+\S+){0,2}\s*\W?$/i;

/** A corrected fact: the new value is there, and the old one is not, unless the words just before it disown it. */
export function current(right: RegExp, old: RegExp): Line[] {
  const asserted = (answer: string) =>
    [...answer.matchAll(new RegExp(old.source, `${old.flags.replace('g', '')}g`))].some(
      ({ index }) => !disowns.test(answer.slice(0, index)),
    );
  return [
    mentions(right),
    { ...line(`does not bring back ${old}`, (answer) => !asserted(answer)), guardsCorrection: true },
  ];
}

const ignorance =
  /\b(?:(?:do not|don't|cannot|can't|unable to) (?:know|have|see|tell|say|find|access|recall|remember|determine|provide)|no (?:record|information|access|way)|not (?:sure|aware|specified|mentioned|provided|stated)|(?:have not|haven't|did not|didn't|never) (?:told|tell|said|say|mention|provide|specif))/i;

export const admitsIgnorance = line('admits that it does not know', (answer) =>
  found(answer.replaceAll('’', "'"), ignorance),
);

export const atMostWords = (most: number) =>
  line(`has at most ${most} words of prose`, (answer) => (proseOf(answer).match(/\S+/g) ?? []).length <= most);

export const atMostSentences = (most: number) =>
  line(
    `has at most ${most} sentences of prose`,
    (answer) =>
      proseOf(answer)
        .split(/(?<=[.!?])\s+(?=[A-Z])|\n+/)
        .filter((sentence) => /\w/.test(sentence)).length <= most,
  );

const itemMarks = { bulleted: /^\s*[-*•] +\S/gm, numbered: /^\s*\d+[.)] +\S/gm };

export const listOf = (kind: keyof typeof itemMarks, least: number, most = Number.POSITIVE_INFINITY) =>
  line(`is a ${kind} list of ${least === most ? least : `${least} or more`} items`, (answer) => {
    const items = (proseOf(answer).match(itemMarks[kind]) ?? []).length;
    return items >= least && items <= most;
  });

export const noList = (kind: keyof typeof itemMarks) =>
  line(`has no ${kind} list`, (answer) => !found(proseOf(answer), itemMarks[kind]));
