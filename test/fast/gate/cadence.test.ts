import { describe, expect, it } from 'vitest';
import { Cadence } from '../../../src/gate/decoding/cadence.ts';
import { rulesFor } from '../../support/gate.ts';

const noEval = rulesFor('never call eval');

/** The words after which the answer is checked. */
function checkedAfter(rules, answer) {
  const cadence = new Cadence(rules, 0);
  return [...answer.matchAll(/\S+\s/g)]
    .filter((word) => cadence.isDue(answer.slice(0, word.index + word[0].length)))
    .map(([word]) => word.trim());
}

describe('when a growing answer is checked', () => {
  it('is after a sentence, a line, and a word that a rule names', () => {
    const answer = 'Read it first. Then pass it\nto eval and print it ';
    expect(checkedAfter(noEval, answer)).toEqual(['first.', 'it', 'eval']);
  });

  it('is now and then in a sentence that never ends', () => {
    expect(checkedAfter(noEval, 'word '.repeat(50))).toHaveLength(2);
  });

  it('is after every word where a scar is among the rules', () => {
    const scars = noEval.map((rule) => ({ ...rule, strength: 'scar' }));
    expect(checkedAfter(scars, 'one two three ')).toEqual(['one', 'two', 'three']);
  });

  it('is never, with no rules', () => {
    expect(checkedAfter([], 'Pass it to eval.\n')).toEqual([]);
  });
});
