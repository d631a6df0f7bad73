// The long run's bars and verdicts, on runs whose results are known.
import { describe, expect, it } from 'vitest';
import { measuresOf } from '../../../bench/long-run/analysis.ts';
import { selection } from '../../../bench/long-run/long-run.ts';
import { plotsOf } from '../../../bench/long-run/plots.ts';

const run = (fails, more = (_number) => ({})) =>
  Array.from({ length: 100 }, (_, index) => {
    const [number, failed] = [index + 1, fails(index + 1)];
    const category = number % 10 === 0 ? 'arithmetic' : 'code';
    return { number, category, failed, score: failed ? 0 : 1, marks: [], enforced: [], decisions: [], ...more(number) };
  });
const measure = (start, runs, recall = []) => measuresOf(runs, recall).find(({ name }) => name.startsWith(start));
const verdict = (start, runs, recall = []) => measure(start, runs, recall).bar.split(': ')[1];

describe('the analysis of the long run', () => {
  it('holds failures to 8% and to a third of the plain model’s', () => {
    const runs = (ours, theirs) => ({ all: run((n) => n <= ours), plain: run((n) => n <= theirs) });
    expect([8, 9].map((ours) => verdict('Bar: prompts', runs(ours, 50)))).toEqual(['met', 'missed']);
    expect([24, 23].map((theirs) => verdict('Bar: its failures', runs(8, theirs)))).toEqual(['met', 'missed']);
  });

  it('counts a returned fact, and a repeated mistake only where it was enforced', () => {
    const marks = (n) => [
      { kind: 'corrected fact', line: 'port', met: n !== 50 },
      { kind: 'preference', line: 'pathlib', met: n !== 10 },
    ];
    const from = (first) => ({
      all: run(
        () => false,
        (n) => ({ marks: marks(n), enforced: n >= first ? ['pathlib'] : [] }),
      ),
    });
    expect(measure('Bar: corrected', from(1))).toMatchObject({ figure: { value: 1, n: 100 }, bar: '0: missed' });
    expect([10, 11].map((first) => verdict('Bar: enforced', from(first)))).toEqual(['missed', 'met']);
  });

  it('sees development in a growing lead, and none in easier prompts or a constant lead', () => {
    const develops = (all, plain) => verdict('1. Behaviour', { all: run(all), plain: run(plain) });
    const hardAtFirst = (n) => n <= 20;
    expect(
      develops(
        () => false,
        (n) => n > 20 && n % 2 === 0,
      ),
    ).toBe('yes');
    expect(develops(hardAtFirst, hardAtFirst)).toBe('no');
    expect(
      develops(
        () => false,
        (n) => n % 2 === 0,
      ),
    ).toBe('no');
  });

  it('credits reflection only with a gain whose interval excludes 0', () => {
    const adds = (mended) =>
      verdict('2. Reflection', { memory: run((n) => n <= 30), reflection: run((n) => n <= 30 - mended) });
    expect([0, 1, 15].map(adds)).toEqual(['no', 'no', 'yes']);
  });

  it('finds the category that is a ceiling', () => {
    const runs = { all: run((n) => n % 20 === 0 || n === 1) };
    expect([verdict('3. arithmetic', runs), verdict('3. code', runs)]).toEqual(['a ceiling', 'no ceiling shown']);
    expect(measure('3. recall', runs)).toBeUndefined();
  });

  it('pairs recall with and without consolidation', () => {
    const recall = (consolidated, hits) =>
      Array.from({ length: 20 }, (_, index) => ({
        consolidated,
        told: 'in passing',
        inPrompt: index < hits,
        found: true,
      }));
    expect(measure('4. Consolidation', {}, [...recall(false, 5), ...recall(true, 15)])).toMatchObject({
      figure: { value: 50, n: 20 },
      bar: 'interval above 0: yes',
    });
    expect(verdict('4. Consolidation', {}, [...recall(false, 15), ...recall(true, 5)])).toBe('no');
  });

  it('plots what was run', () => {
    const plots = plotsOf({ plain: run((n) => n % 2 === 0), all: run(() => false) }, 'a test');
    expect(Object.keys(plots)).toEqual(['scores', 'learning', 'categories', 'lead']);
    expect(plots.categories).toContain('arithmetic 100%');
    expect(plotsOf({}, 'a test')).toEqual({});
  });

  it('runs the parts that are named, and refuses a name that it does not know', () => {
    expect(selection([]).chosen).toEqual(['plain', 'memory', 'reflection', 'all', 'recall']);
    expect(selection(['all', 'larder', 'plain']).chosen).toEqual(['plain', 'all']);
    expect(() => selection(['gate'])).toThrow('--only takes');
  });
});
