// The plain model's answer beside Cultivar's.
import { expect, it } from 'vitest';
import { comparison, conversationOf, gateNote, snapshot, turn } from '../support/panel-samples.ts';
import { usePanel } from './scripted-host.ts';

const open = usePanel();
const answered = turn({ text: '```js\nlet total = 0;\n```', gate: [gateNote()] });
const running = { ...comparison(), text: '', result: null };
const compare = 'Compare with the plain model';

async function openAnswered() {
  const host = await open(snapshot({ conversation: conversationOf(answered) }));
  return { host, plain: host.page.getByRole('region', { name: "The plain model's answer" }) };
}

it('streams the plain answer, stops it, and marks what it breaks', async () => {
  const { host, plain } = await openAnswered();
  await host.button(compare).click();
  expect(await host.receive('compare')).toMatchObject({ turnId: 't1' });
  await host.send({ type: 'comparison', comparison: { ...running, progress: { type: 'loading' } } });
  await plain.getByText('Loading the model').waitFor();
  const piece = { type: 'plainText', turnId: 't1', offset: 0, piece: '<b>Sure' } as const;
  await host.send(piece, piece, { ...piece, offset: 7, piece: ' thing' });
  await expect.poll(() => plain.locator('.markdown').innerText(), { timeout: 20_000 }).toBe('<b>Sure thing');
  await host.button('Stop the plain model').click();
  await host.receive('stop');

  await host.send({ type: 'comparison', comparison: comparison() });
  expect(await plain.locator('.breach').innerText()).toContain('var total = 0;');
  expect(await plain.innerText()).toMatch(/Breaks 1 of your 2 rules\.\s+Never use var.*1 earlier exchange/s);
  expect(await plain.getByRole('button').count()).toBe(1);
  expect(await host.page.locator('.answer').innerText()).toMatch(/Repaired.*Be brief\..*Keeps your 2 rules/s);

  await host.button('Close comparison').press('Escape');
  await host.receive('closeComparison');
  await host.send({ type: 'comparison', comparison: null });
  await plain.waitFor({ state: 'detached' });
  expect(await host.focused()).toBe(compare);
});

it('stands beside the answer in a wide panel, and beneath it in a narrow one', async () => {
  const { host, plain } = await openAnswered();
  await host.send({ type: 'comparison', comparison: comparison() });
  const boxesAt = async (width: number) => {
    await host.page.setViewportSize({ width, height: 900 });
    return Promise.all([host.page.locator('.answer').boundingBox(), plain.boundingBox()]);
  };
  const [left, right] = await boxesAt(800);
  expect(right.y).toBe(left.y);
  expect(right.x).toBeGreaterThan(left.x + left.width);
  const [upper, lower] = await boxesAt(340);
  expect(lower.x).toBe(upper.x);
  expect(lower.y).toBeGreaterThan(upper.y + upper.height);
});

it('shows a failure in place of the plain answer, and tries again', async () => {
  const { host, plain } = await openAnswered();
  const failure = { code: 'engine-failed', message: 'The model stopped.' };
  await host.send({ type: 'comparison', comparison: { ...running, failure } });
  expect(await plain.getByRole('alert').innerText()).toContain(failure.message);
  await host.button('Retry').click();
  expect(await host.receive('compare')).toMatchObject({ turnId: 't1' });
});
