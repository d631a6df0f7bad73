// Metabolism in the Insights tab.
import { expect, it } from 'vitest';
import type { Insights, MetabolismView } from '../../src/partner/views.ts';
import { usePanel } from './scripted-host.ts';

const open = usePanel();

const course = [0.5, 0.8, 1.1, 1.2, 1.4, 1.3].map((warm, at) => {
  const cold = 0.06 * Math.max(0, at - 1);
  return { warm, cold, drift: warm - cold };
});
const label = 'Take <b>your</b> examples from astronomy: planets, stars and moons.';
const metabolism: MetabolismView = {
  ...{ on: true, note: null, waiting: 1, longest: { warm: 2, cold: 1 } },
  concepts: [
    { model: 'smollm2-1.7b', label, unslept: 0, replays: 4, course },
    { model: 'smollm2-1.7b', label: 'Mention tests.', unslept: 1, replays: 0, course: course.slice(0, 1) },
  ],
};
const insights: Insights = {
  ...{ ratings: [0, 0, 0, 0, 0], categories: [], mistakes: [] },
  memories: { semantic: 0, episodic: 0, procedural: 0, reflective: 0 },
  directiveYield: { total: 0, active: 0, retired: 0, proposed: 0, rejected: 0, filtered: 0 },
};

it('plots each concept where it is on, fits 240 pixels, and asks before a reset', async () => {
  const host = await open();
  const { page } = host;
  await page.setViewportSize({ width: 240, height: 720 });
  await page.getByRole('tab', { name: 'Insights' }).click();
  await host.answer('showInsights', [{ type: 'insights', insights }]);
  await page.getByRole('region', { name: 'Ratings' }).waitFor();
  const part = page.getByRole('region', { name: 'Metabolism' });
  expect(await part.count()).toBe(0);

  await host.send({ type: 'insights', insights: { ...insights, metabolism } });
  const plot = part.getByRole('img', { name: 'Warm, drift and cold over 6 corrections' });
  expect(await plot.locator('polyline').last().getAttribute('points')).toMatch(/^0,2 1,2 2,2 3,1.94 .* 6,1.76$/);
  const text = await part.innerText();
  for (const words of [label, 'Cold 0.24', '1 since the last sleep', '1 correction waits'])
    expect(text).toContain(words);
  expect(await page.locator('.insights').evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);

  await host.button('Reset metabolism').click();
  await host.button('Cancel').click();
  expect(await host.focused()).toBe('Reset metabolism');
  expect(await host.all('resetMetabolism')).toEqual([]);
  await host.button('Reset metabolism').click();
  await host.button('Reset').click();
  const emptied = { ...metabolism, concepts: [], waiting: 0 };
  await host.answer('resetMetabolism', [{ type: 'insights', insights: { ...insights, metabolism: emptied } }]);
  await expect.poll(() => part.getByRole('button').count()).toBe(0);
  expect(await part.innerText()).toContain('No correction has been metabolised yet.');
});
