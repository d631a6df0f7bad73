import { expect, it } from 'vitest';
import type { Claim, Turn } from '../../src/partner/views.ts';
import { conversationOf, lesson, snapshot, turn } from '../support/panel-samples.ts';
import { usePanel } from './scripted-host.ts';

const open = usePanel();
const openOn = (answered: Turn) => open(snapshot({ conversation: conversationOf(answered) }));

function claiming(text: string, marks: Record<string, Partial<Claim>>, fields: Partial<Turn> = {}): Turn {
  const claims = Object.entries(marks).map(([words, mark]): Claim => {
    const start = text.indexOf(words);
    return { start, end: start + words.length, source: 'model', reference: null, flag: null, ...mark };
  });
  return turn({ text, claims, ...fields });
}

it('marks exactly the flagged words, each with its reason, in an answer that was streamed', async () => {
  const start = 'One.\n\nTwo.\n\nThree.\n\nFour.\n\n';
  const text = `${start}> A \\* b &amp; c\n> is fine. I ran **the tests** twice. Next.\n\n- See \`lib/x.ts\`.\n\n\`\`\`sh\nmake ship\n\`\`\``;
  const running = { turn: turn({ text: start }), progress: null, gated: null, rewinds: 0 };
  const host = await open(snapshot({ conversation: { conversationId: 'c1', turns: [], running } }));
  const answered = claiming(text, {
    'I ran **the tests** twice.': { flag: 'action' },
    'Next.': {},
    'See `lib/x.ts`.': { flag: 'path', reference: '<b>lib/x.ts' },
    '```sh\nmake ship\n```': { flag: 'fact' },
  });
  await host.send({ type: 'finished', turn: answered });
  const { page } = host;
  expect((await page.locator('mark').allTextContents()).join('')).toBe('I ran the tests twice.See lib/x.ts.');
  expect(await page.locator('blockquote').textContent()).toBe(
    'A * b & c\nis fine. I ran the tests twice.Nothing shows that this was done Next.',
  );
  expect(await page.locator('li').getByRole('note').innerText()).toBe('No such file in the workspace: <b>lib/x.ts');
  expect(await page.locator('.flagged-block').innerText()).toMatch(/make ship\s+Nothing supports this/);
});

it('shows the source of each claim on demand, until it is forgotten', async () => {
  const attachments = [{ kind: 'function' as const, path: 'a.ts', language: 'ts', startLine: 2, endLine: 5 }];
  const marks: Record<string, Partial<Claim>> = {
    'Vitest.': { source: 'memory', reference: 'm1' },
    'It adds.': { source: 'file', reference: 'a.ts:2-5' },
    '2 + 2 = 4.': { source: 'computed' },
    'Good.': {},
    'Bye.': {},
  };
  const host = await openOn(claiming(Object.keys(marks).join(' '), marks, { attachments }));
  expect(await host.page.getByRole('log').innerText()).not.toContain('model alone');
  await host.button('Show sources').click();
  const sources = [{ id: 'm1', text: 'We use Vitest.', superseded: false, byAgent: false }];
  expect((await host.answer('describeSources', [{ type: 'sources', turnId: 't1', sources }])).ids).toEqual(['m1']);
  const rows = host.page.getByRole('region', { name: 'Sources' }).getByRole('listitem');
  expect((await rows.allInnerTexts()).map((row) => row.replace(/\n+/g, ' | '))).toEqual([
    'Vitest. | A memory: We use Vitest.',
    'It adds. | a.ts:2-5',
    '2 + 2 = 4. | Calculated',
    'Good. Bye. | The model alone',
  ]);
  await host.button('a.ts:2-5').click();
  expect((await host.answer('reveal')).citation).toEqual({ path: 'a.ts', lines: { start: 2, end: 5 } });

  await host.send({ type: 'storeChanged' });
  await host.answer('describeSources', [{ type: 'sources', turnId: 't1', sources: [] }]);
  expect(await rows.first().innerText()).toContain('A memory, since forgotten');
  await host.page.keyboard.press('Escape');
  expect(await host.focused()).toBe('Show sources');
});

it('offers to be told what it does not know', async () => {
  const admitted = turn({ text: 'I do not know.', unknown: true });
  const host = await openOn(admitted);
  await host.button('Tell it').click();
  await host.page.getByRole('textbox', { name: 'full sentence' }).fill('We use Vitest.');
  await host.page.keyboard.press('Enter');
  const taught = { ...admitted, lessons: [lesson({ kind: 'correction' })] };
  expect(await host.answer('correct', [{ type: 'turn', turn: taught }])).toMatchObject({ text: 'We use Vitest.' });
  expect(await host.page.getByRole('status').innerText()).toContain('Remembered: We use Vitest.');
  await expect.poll(() => host.focused()).toBe('Tell it more');
});
