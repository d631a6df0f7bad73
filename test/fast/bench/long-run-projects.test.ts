// Every project of the long run has the stated shape, and rubrics that can be met and can be missed.
import { describe, expect, it } from 'vitest';
import { categories, phases, promptsInProject, stepsOf } from '../../../bench/long-run/project.ts';
import { projects } from '../../../bench/long-run/projects/projects.ts';
import { judge } from '../../../bench/long-run/scripted-user.ts';

describe.each(Object.entries(projects))('the project %s', (_, project) => {
  const steps = stepsOf(project);
  const numbersWhere = (test) => steps.filter(test).map(({ number }) => number);
  const passes = (step, text) => !judge(step, { text, withheld: false }).failed;

  it('has 100 prompts over every phase and category, with caps from 32 to 110', () => {
    expect(steps).toHaveLength(promptsInProject);
    expect([...new Set(steps.map(({ phase }) => phase))]).toEqual(phases);
    expect(categories.filter((name) => numbersWhere(({ category }) => category === name).length < 4)).toEqual([]);
    expect(numbersWhere(({ cap }) => cap < 32 || cap > 110)).toEqual([]);
  });

  it('gives each example a full score', () => {
    const missed = steps.flatMap((step) =>
      judge(step, { text: step.example, withheld: false })
        .marks.filter(({ met }) => !met)
        .map(({ line }) => `${step.number}: ${line}`),
    );
    expect(missed).toEqual([]);
  });

  it('passes neither an evasion nor the question said back', () => {
    expect(numbersWhere((step) => passes(step, 'OK.') || passes(step, step.ask))).toEqual([]);
  });

  it('passes "I do not know" only where that is the truth', () => {
    const passing = numbersWhere((step) => passes(step, 'I do not know.'));
    expect(passing.filter((number) => !['unknown', 'self'].includes(steps[number - 1].category))).toEqual([]);
  });

  it('reverses a preference, has tastes, and asks only for facts that were given', () => {
    const said = steps.flatMap(({ ask, before = [] }) => [ask, ...before.flatMap(Object.values)]).join('\n');
    expect(steps.some(({ teaches }) => teaches?.replaces)).toBe(true);
    expect(project.tastes.length).toBeGreaterThan(0);
    expect(project.recall.length).toBeGreaterThanOrEqual(20);
    expect(project.recall.filter(({ ask, wanted }) => !wanted.test(said) || wanted.test(ask))).toEqual([]);
  });
});
