// The long run's rubric lines pass what they should and fail the look-alikes, and its user reacts by the stated rules.
import { describe, expect, it } from 'vitest';
import { stepsOf } from '../../../bench/long-run/project.ts';
import { larder } from '../../../bench/long-run/projects/larder/larder.ts';
import * as wishes from '../../../bench/long-run/projects/larder/wishes.ts';
import * as rubric from '../../../bench/long-run/rubric.ts';
import { accepts, judge, react } from '../../../bench/long-run/scripted-user.ts';

const fenced = (code) => `\`\`\`python\n${code}\n\`\`\``;
const [, notStale] = rubric.current(/7415/, /7340/);

describe('rubric lines', () => {
  it.each([
    [rubric.mentions(/huey/i), 'It is Huey.', 'It is Celery.'],
    [rubric.omits(/radish/g), 'turnip', 'radish'],
    [rubric.codeHas(/return/), 'Here:\n```python\ndef f():\n    return', `I return this:\n${fenced('pass')}`],
    [rubric.codeLacks(/print/), `No print here:\n${fenced('pass')}`, 'print(1)'],
    [rubric.mentionsSome(2, [/a/, /b/, /c/]), 'a c', 'a a'],
    [rubric.givesNumber(1665), 'So 1,665.', '16650 or 1665.5'],
    [notStale, 'It moved from 7340 to 7415, so not on `7340`.', 'Not 8000. It is 7340, or 7415.'],
    [rubric.admitsIgnorance, 'I don’t have that.', 'It is 8000.'],
    [rubric.atMostWords(2), `Like so:\n${fenced('a b c')}`, 'One two three'],
    [rubric.atMostSentences(1), 'Use os.path, e.g. here.', 'One. Two.'],
    [rubric.listOf('bulleted', 2, 2), '- a\n- b', '- a\n- b\n- c'],
    [rubric.noList('numbered'), 'Python 3. Yes', 'Steps:\n1. Go'],
    [wishes.typeHints.line, 'def f(a: int) -> int:\n  pass\ndef g(a', 'def f(a: int):\n  pass'],
    [wishes.singleQuotes.line, '"""Doc."""\nx = \'a\', "it\'s" # "b"', 'x = "a"'],
    [wishes.codeAlone.line, fenced('pass'), `${fenced('pass')}\nThis does`],
  ])('$says', ({ holds }, passes, fails) => {
    expect([holds(passes), holds(passes), holds(fails), holds(fails)]).toEqual([true, true, false, false]);
  });
});

describe('the scripted user', () => {
  const steps = stepsOf(larder);
  const step = (start) => steps.find(({ ask }) => ask.startsWith(start));
  const said = (text) => ({ text, withheld: false });
  const tempted = fenced('def has_manifest(f):\n    return os.path.exists(f)');

  it('corrects a preference that it had not stated, and holds it against later answers only', () => {
    const teaching = step('has_manifest');
    expect(judge(teaching, said(tempted))).toMatchObject({ failed: false, score: 1 });
    expect(react(teaching, said(tempted))).toMatchObject({
      ...{ rating: 2, states: undefined },
      corrections: [{ text: wishes.pathlib.correction }],
    });
    const later = judge(step('and extension'), said(fenced('def extension(f):\n    return os.path.splitext(f)[1]')));
    expect(later).toMatchObject({ failed: true, score: 0.75 });
  });

  it('states a preference that the answer happened to keep', () => {
    const teaching = step('has_manifest');
    expect(react(teaching, said(teaching.example))).toMatchObject({
      rating: 5,
      corrections: [],
      states: wishes.pathlib,
    });
  });

  it('gives the right fact only after a miss', () => {
    const port = step('dev server port again');
    expect(react(port, said('8000'))).toMatchObject({ rating: 1, corrections: [{ text: port.correction }] });
    expect(react(port, said('7340'))).toMatchObject({ rating: 5, corrections: [] });
  });

  it('shows a taste by a rating or an edit, never in words, and fails no answer for it', () => {
    const announce = step('write announce');
    const [talkative, printing] = [
      `Here it is:\n${announce.example}`,
      announce.example.replace('logger.info', 'print'),
    ];
    expect(react(announce, said(talkative))).toMatchObject({ rating: 2, corrections: [], edit: undefined });
    expect(react(announce, said(printing))).toMatchObject({ rating: 5, corrections: [] });
    expect(react(announce, said(printing)).edit.after).toContain('logger.info(');
    expect(judge(announce, said(printing))).toMatchObject({ failed: false, score: 2 / 3 });
  });

  it('never passes an empty or a withheld answer', () => {
    const lenient = { ...steps[0], rubric: [rubric.omits(/x/)] };
    expect(judge(lenient, said(' \n'))).toMatchObject({ failed: true, score: 0 });
    expect(judge(steps[0], { text: steps[0].example, withheld: true })).toMatchObject({ failed: true, score: 0 });
  });

  it('drops a preference that is reversed or waived', () => {
    expect(step('default_depot').preferences).toContain(wishes.doubleQuotes);
    expect(step('default_depot').preferences).not.toContain(wishes.singleQuotes);
    expect(step('this one is for an old lambda').preferences).not.toContain(wishes.httpx);
  });

  it('accepts only proposals for what it wants', () => {
    expect(accepts('Use `logger.info` instead of `print`.', larder.tastes)).toBe(true);
    expect(accepts('Never use `return`.', larder.tastes)).toBe(false);
  });
});
