// `compare`, for people and as JSON.
import { expect, it } from 'vitest';
import { terminal } from './terminal.ts';

const answers = ['```js\nvar total = 0;\n```'];

it('prints both answers to the latest question, and what sets them apart', async () => {
  const { run, json } = terminal();
  await run(['correct', 'Never use var.']);
  const { id } = await json(['ask', 'Write a counter.'], { answers });
  const { stdout, status } = await run(['compare'], { answers });
  expect(status).toBe(0);
  expect(stdout).toMatch(/== Cultivar ==\n```js\n(?:let|const) total.*== The plain model ==\n```js\nvar total/s);
  expect(stdout).toMatch(/Repaired: Never use var.*Keeps your rule.*Breaks your rule.*> var total = 0;/s);
  expect(await json(['compare', id, '--max-tokens', '2'], { answers })).toMatchObject({
    id,
    turn: { gate: [{ action: 'repaired' }] },
    plain: { text: '``', outcome: 'limit' },
  });
});

it("repeats the notes on Cultivar's answer", async () => {
  const { run } = terminal();
  await run(['ask', 'Write a counter.', '--max-tokens', '2'], { answers });
  const { stdout } = await run(['compare'], { answers });
  expect(stdout).toMatch(/Cultivar:\n {2}The answer was cut off/);
});

it('refuses in one line where there is nothing to compare', async () => {
  const { run, json } = terminal();
  expect(await run(['compare'])).toMatchObject({ status: 2, stderr: expect.stringContaining('Nothing has been') });
  await run(['ask', 'Hello there', '--no-memory']);
  expect(await run(['compare'])).toMatchObject({ status: 2, stdout: '' });
  expect((await json(['compare'])).error.message).toContain("the plain model's own");
});
