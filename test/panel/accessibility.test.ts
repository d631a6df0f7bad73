// Runs axe over each tab and state of the panel in each default theme, and sees that it fits a narrow sidebar.
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, it } from 'vitest';
import * as sample from '../support/panel-samples.ts';
import { type ScriptedHost, usePanel } from './scripted-host.ts';
import { applyTheme, themes } from './themes.ts';

const open = usePanel();
const failure = { code: 'engine-failed', message: 'The model stopped.' };
const widths = { usual: { width: 340, height: 1400 }, narrow: { width: 240, height: 1400 } };

/** Unfolds all that folds, and gives axe's serious and critical findings, and what is too wide. */
async function findings({ page }: ScriptedHost, state: string): Promise<string[]> {
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);
  await page.mouse.move(0, 0);
  const folded = page.locator('details:not([open]):visible');
  while ((await folded.count()) > 0) await folded.first().evaluate((fold) => fold.setAttribute('open', ''));
  const photograph = async (name: string) => {
    const folder = process.env.CULTIVAR_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${state}-${name}.png`.replaceAll(' ', '-')) });
  };
  const found: string[] = [];
  await page.setViewportSize(widths.usual);
  for (const theme of themes) {
    await applyTheme(page, theme);
    // Only these rules depend on the colours.
    const options = theme === themes[0] ? {} : { runOnly: ['color-contrast', 'link-in-text-block'] };
    const { violations } = await page.evaluate<axe.AxeResults>(
      `axe.run(${JSON.stringify({ ...options, preload: false, resultTypes: ['violations'] })})`,
    );
    for (const { id, nodes } of violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')) {
      found.push(...nodes.map(({ target, any }) => `${state}, ${theme}: ${id} at ${target}. ${any[0]?.message ?? ''}`));
    }
    await photograph(theme);
  }
  await page.setViewportSize(widths.narrow);
  await applyTheme(page, themes[0] ?? '');
  await photograph('narrow');
  const cut = await page
    .locator(':is(.panel, .scroller):visible')
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.className));
  return [...found, ...cut.map((name) => `${state}: "${name}" is wider than ${widths.narrow.width} pixels`)];
}

const expectAccessible = async (host: ScriptedHost, state: string) =>
  expect.soft(await findings(host, state)).toEqual([]);

it('finds a button with no name, and faint text', async () => {
  const host = await open();
  await host.page.getByRole('tablist').evaluate((tabs) => {
    tabs.after(document.createElement('button'));
    tabs.style.opacity = '0.2';
  });
  expect((await findings(host, 'planted')).join('\n')).toMatch(/button-name.*color-contrast/s);
});

it('has no serious finding in the frame and the chat', async () => {
  const host = await open({ type: 'unavailable', failure });
  await expectAccessible(host, 'unavailable');
  const file = { kind: 'file', path: 'src/pricing.js', startLine: 1, endLine: 20 } as const;
  await host.send(sample.snapshot({ context: { code: { ...file, kind: 'selection' }, file } }));
  await host.input.fill('Is @file:src/shipping.js like @');
  await expectAccessible(host, 'welcome');

  await host.input.fill('');
  const text =
    'We use Jest. See [the guide](https://example.com) and `sum`.\n\n```js\n// Adds up.\nclass Price { unit = "EUR"; }\nvar total = 0;\n```';
  const answered = sample.turn({
    text,
    attachments: [file],
    notes: ['The attachment was cut.'],
    rating: 2,
    memories: [sample.memory()],
    lessons: [
      sample.lesson({ directives: [sample.rule({ scarProposed: true })], replaced: [{ id: 'm0', text: 'Old.' }] }),
    ],
    gate: [sample.gateNote({ action: 'marked' })],
    claims: [{ start: 0, end: 12, source: 'model', reference: null, flag: 'fact' }],
    codeOutcomes: [{ kind: 'failed', command: 'npm test', awaitsUser: true }],
  });
  const failed = sample.turn({ id: 't0', outcome: 'failed', error: failure });
  await host.send({ type: 'conversation', conversation: sample.conversationOf(failed, answered) });
  await expectAccessible(host, 'answer');
  await host.button('Correct this answer').click();
  await host.button('Show sources').click();
  await host.button('Inspect prompt').last().click();
  const part = { kind: 'memory', label: 'We use Vitest.', tokens: 9 } as const;
  const sizes = { tokens: 90, contextTokens: 2048, answerTokens: 512 };
  const report = {
    ...sizes,
    text: 'You are Cultivar.',
    parts: [part],
    leftOut: [{ ...part, reason: 'time' as const }],
  };
  await host.answer('inspect', [{ type: 'prompt', turnId: 't1', report }]);
  await expectAccessible(host, 'inspector');

  await host.send(
    { type: 'conversation', conversation: sample.conversationOf() },
    { type: 'started', turn: sample.turn({ id: 't2' }), replaces: null },
    { type: 'download', download: { name: 'Big', progress: { phase: 'downloading', doneBytes: 1, totalBytes: 9 } } },
    { type: 'index', status: { state: 'reading', done: 3, total: 9, problem: null } },
    { type: 'gated', turnId: 't2', heldBack: false },
    { type: 'text', turnId: 't2', rewinds: 0, offset: 0, piece: text },
  );
  await host.page.locator('.draft', { hasText: 'var total' }).waitFor();
  await expectAccessible(host, 'streaming');
  await host.send({ type: 'show', view: 'history' });
  const conversations = ['c1', 'c2'].map((id) => ({ id, title: 'How do we test?', updatedAt: 0, turns: 2 }));
  await host.answer('listConversations', [{ type: 'conversations', conversations }]);
  await host.button('Delete conversation').last().click();
  await expectAccessible(host, 'history');
});

it('has no serious finding in Memory and Insights', async () => {
  const host = await open();
  const memories = [
    sample.memory({ pinned: true, stale: true }),
    sample.memory({ id: 'm2', cold: true, type: 'episodic' }),
    sample.memory({ id: 'm3', type: 'reflective', origin: 'reflected', role: 'proposal', text: 'Never use emoji.' }),
  ];
  await host.send({ type: 'show', view: 'memory' });
  const { query } = await host.receive('listMemories');
  await host.send(
    { type: 'memories', query, memories, total: 120 },
    { type: 'conflicts', conflicts: [{ newer: sample.memory(), older: sample.memory({ text: 'We use Jest.' }) }] },
    { type: 'lesson', lesson: sample.lesson() },
  );
  await host.page.locator('#select-m2').check();
  await host.button('Forget selected').click();
  await host.button('Add memory').click();
  await expectAccessible(host, 'memories');
  await host.button('Never use emoji.').click();
  const uses = sample.page({ turnId: 't1', conversationId: 'c1', question: 'How do we test?', createdAt: 0 });
  const detail = sample.detail({ derived: sample.page(...memories), uses });
  await host.answer('showMemory', [{ type: 'memoryDetail', memoryId: 'm3', detail }]);
  await expectAccessible(host, 'detail');

  const ratings = [9, 4, 2, 4, 5];
  const insights = {
    ratings,
    categories: [{ category: 'code' as const, name: 'Code', ratings, ratesBadly: true }],
    mistakes: [{ start: 0, answers: 140, caught: 4, reached: 2 }],
    memories: { semantic: 48, episodic: 1204, procedural: 9, reflective: 17 },
    directiveYield: { total: 13, active: 3, retired: 1, proposed: 2, rejected: 1, filtered: 6 },
  };
  await host.send({ type: 'show', view: 'insights' }, { type: 'insights', insights });
  await expectAccessible(host, 'insights');
});

it('has no serious finding in Directives', async () => {
  const host = await open();
  const { proposal, pendingRule, rule } = sample;
  const proposals = [
    proposal({ id: 'd1', status: 'active' }),
    proposal({ strength: 'scar' }),
    proposal({ id: 'p2', status: 'rejected', rejectedBy: 'user', verdict: 'You rejected it: The old code needs it.' }),
    proposal({ id: 'p3', status: 'retired', verdict: 'It did not help.', firings: 4, falseAlarms: 2 }),
  ];
  const file = '.cursor/rules/a-rather-long-name-for-a-file-of-rules.mdc';
  const advice = Array.from({ length: 9 }, (_, at) => sample.directive({ id: `f${at}`, origin: 'imported', file }));
  const directives = [rule({ origin: 'reflected', firings: 3, notice: 'It gives way to another.' }), ...advice];
  await host.send(
    { type: 'show', view: 'directives' },
    { type: 'directives', directives },
    { type: 'proposals', proposals, failingRules: [rule({ id: 'd2', scarProposed: true })] },
    { type: 'housekeeping', housekeeping: { state: 'running', step: 'Replaying failures: 1 of 4', fraction: 0.25 } },
    { type: 'skills', skills: [sample.skill(), sample.skill({ id: 's2', name: 'release' })] },
    { type: 'shared', shared: { files: [{ directiveId: 'd1', file }], agentsFileChanged: true } },
    { type: 'rules', scan: sample.rulesScan({ trusted: false }) },
  );
  await host.button('Share with the team').first().click();
  await expectAccessible(host, 'active');
  await host.button('Write an ast-grep rule').click();
  await host.page.getByRole('button', { name: 'Add probe' }).click();
  await expectAccessible(host, 'forms');
  await host.button(/^Proposed/).click();
  await host.button('Reject').click();
  await expectAccessible(host, 'proposed');
  for (const section of ['Rejected', 'Retired']) {
    await host.button(section).click();
    await expectAccessible(host, section.toLowerCase());
  }
  await host.button('Skills').click();
  await host.button('Edit or rename /release').click();
  await expectAccessible(host, 'skills');
  await host.button('Rules files').click();
  await expectAccessible(host, 'untrusted');

  const pending = [
    pendingRule({ conflicts: [{ text: 'Always use var.', where: null }], alsoIn: [{ file: 'CLAUDE.md', line: 2 }] }),
    pendingRule({ id: 'r2', file, scope: ['src/**'], suggested: 'advise', caveat: 'It is a preference.' }),
    pendingRule({ id: 'r3', file, text: 'Keep each change small.', suggested: 'advise', checks: [], example: null }),
  ];
  const decided = [{ ...pendingRule({ id: 'r4' }), decision: 'omit' as const }];
  const skipped = [{ file: '.cursorrules', line: null, reason: 'It is not text. Save it as UTF-8.' }];
  const overruled = [{ text: 'Use tabs.', notice: 'It gives way to "Use spaces."' }];
  await host.send(
    { type: 'rules', scan: sample.rulesScan({ pending, decided, skipped }) },
    { type: 'rulesReviewed', review: { enforced: 1, advised: 0, omitted: 1, overruled, lessonId: 'l1' } },
  );
  await expectAccessible(host, 'rules');
});

it('has no serious finding in a comparison with the plain model', async () => {
  const memories = [{ id: 'm1', type: 'semantic', text: 'Totals are in cents.' } as const];
  const answered = sample.turn({ text: '```js\nlet totalCents = 0;\n```', gate: [sample.gateNote()], memories });
  const conversation = { ...sample.conversationOf(answered), comparison: sample.comparison() };
  await expectAccessible(await open(sample.snapshot({ conversation })), 'comparison');
});
