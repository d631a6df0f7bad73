// Comparing an answer with the plain model's: what that is given, what is shown, and that nothing of it stays.
import { expect, it, vi } from 'vitest';
import { CultivarError } from '../../../src/errors.ts';
import type { Partner } from '../../../src/partner/partner.ts';
import { PanelHost } from '../../../src/vscode/panel-host.ts';
import { initialState, reduce } from '../../../webview-ui/state/panel.ts';
import { testPartner } from '../../support/partner.ts';

const question = 'Write a counter for the invoice queue.';
const fenced = (code: string) => `\`\`\`js\n${code}\n\`\`\``;
const hanging = { text: 'So far', end: 'hang' };
const file = { kind: 'file', path: 'gone.js', language: 'js', startLine: 1, endLine: 1, text: 'queue.drain();' };

async function taught(...answers: unknown[]) {
  const made = await testPartner({ answers: [fenced('var total = 0;'), ...answers] });
  const { facts } = await made.partner.remember('The invoice queue runs on Beanstalk.');
  await made.partner.correct('Never use var.');
  await made.partner.remember('Always be friendly.');
  return { ...made, fact: facts[0], turn: await made.partner.ask({ question, attachments: [file] }) };
}

/** Resolves once the plain model has written something. */
function begin(partner: Partner, turnId: string, signal?: AbortSignal) {
  return new Promise((resolve) => {
    const ended = partner.compare(turnId, { signal, onEvent: ({ type }) => type === 'text' && resolve({ ended }) });
  });
}

it('gives the plain model the question and the attachment alone, and says what made the difference', async () => {
  const { partner, engine, turn } = await taught(fenced('var count = 1;'));
  expect(engine.prompt).toContain('Beanstalk');
  const pieces: string[] = [];
  const { plain, rules, directives, ...shown } = await partner.compare(turn.id, {
    onEvent: (event) => pieces.push(event.piece ?? ''),
  });
  expect(engine.requests.at(-1).messages).toEqual([
    { role: 'user', content: `gone.js\n${fenced(file.text)}\n\n${question}` },
  ]);
  expect([pieces.join(''), plain.text]).toEqual([fenced('var count = 1;'), fenced('var count = 1;')]);
  expect(shown.turn).toMatchObject({
    memories: [{ text: expect.stringContaining('Beanstalk') }],
    gate: [{ action: 'repaired' }],
  });
  expect(directives).toEqual(['Never use var.', 'Always be friendly.']);
  expect(rules.turn).toEqual({ checked: 1, broken: [] });
  expect(rules.plain.broken).toMatchObject([{ text: 'Never use var.', breaches: [{ line: 'var count = 1;' }] }]);
});

it('leaves out an earlier answer that was quoted from memory', async () => {
  const { partner, engine } = await testPartner({ answers: ['Nobody.', 'Hello.', 'Hi.'] });
  await partner.remember('Team Atlas owns billing.');
  expect((await partner.ask({ question: 'Who owns billing?' })).text).toContain('Atlas');
  await partner.compare((await partner.ask({ question: 'Greet the new colleague' })).id);
  expect(engine.prompt).not.toContain('Atlas');
});

it('repeats earlier exchanges without their memories, and no later ones', async () => {
  const { partner, engine, turn } = await taught('Second.', 'Third.');
  const second = await partner.ask({ question: 'Now explain closures.' });
  await partner.ask({ question: 'And generators?' });
  engine.promptTokensPerSecond = 0.01;
  expect((await partner.compare(second.id)).plain.exchanges).toBe(1);
  expect(engine.requests.at(-1).messages.map(({ content }) => content)).toEqual([
    `gone.js\n${fenced(file.text)}\n\n${question}`,
    turn.text,
    second.question,
  ]);
});

it('stores nothing, and leaves no trace in the next prompt', async () => {
  const { partner, engine, turn } = await taught('We deploy on Zanzibar.');
  // A recall embeds the episode that is waiting for its vector.
  await partner.recall(question);
  const changed = vi.fn();
  const before = JSON.parse(await partner.export()).tables;
  partner.onChange((what) => what === 'store' && changed());
  await partner.compare(turn.id);
  expect(changed).not.toHaveBeenCalled();
  expect(before.turns).toHaveLength(1);
  expect(JSON.parse(await partner.export()).tables).toEqual(before);
  await partner.ask({ question: 'Where do we deploy the counter? Write the code.' });
  expect(engine.prompt).not.toContain('Zanzibar');
});

it('holds both answers to a later rule, and neither to a waived one', async () => {
  const { partner } = await testPartner({ answers: Array(4).fill(fenced('var total = 0;')) });
  const early = await partner.ask({ question });
  const { directives } = await partner.correct('Never use var.');
  const { rules } = await partner.compare(early.id);
  expect([rules.turn.broken.length, rules.plain.broken.length]).toEqual([1, 1]);
  const waived = await partner.ask({ question, override: [directives[0].id] });
  expect((await partner.compare(waived.id)).rules.plain).toEqual({ checked: 0, broken: [] });
});

it('keeps the text so far when stopped, and refuses another while the model is busy', async () => {
  const { partner, turn } = await taught(hanging);
  const stop = new AbortController();
  const { ended } = await begin(partner, turn.id, stop.signal);
  await expect(partner.compare(turn.id)).rejects.toThrow('The model is writing an answer');
  stop.abort();
  expect((await ended).plain).toMatchObject({ outcome: 'stopped', text: expect.stringMatching(/^So/) });
  expect((await partner.compare(turn.id)).plain.outcome).toBe('done');
});

it('ends, and clears what the model has read, when something is forgotten meanwhile', async () => {
  const { partner, engine, turn, fact } = await taught(hanging);
  const { ended } = await begin(partner, turn.id);
  const refused = expect(ended).rejects.toThrow('Something was forgotten');
  await partner.forget(fact.id);
  await refused;
  expect(engine.evaluated).toEqual([]);
  await expect(partner.compare(turn.id)).rejects.toThrow('was erased');
});

it('says why it cannot compare', async () => {
  const { partner, models, turn } = await taught('Plain.', { text: '', end: 'fail' }, { text: 'Half', end: 'fail' });
  const plain = await partner.ask({ question, memory: false });
  const failed = await partner.ask({ question });
  await expect(partner.compare('t-none')).rejects.toThrow('No answer has the id');
  await expect(partner.compare(plain.id)).rejects.toThrow("the plain model's own");
  await expect(partner.compare(failed.id)).rejects.toThrow('got no answer');
  await expect(partner.compare(turn.id, { temperature: 3 })).rejects.toThrow('temperature');
  await expect(partner.compare(turn.id)).rejects.toMatchObject({ code: 'engine-failed' });
  models.engine = () => Promise.reject(new CultivarError('bad-model', 'There is no such model.'));
  partner.configure({ model: 'missing' });
  await expect(partner.compare(turn.id)).rejects.toMatchObject({ code: 'bad-model' });
});

/** The real host and the real reducer, with a conversation open. */
async function panelOn(partner: Partner, conversationId: string) {
  let state = initialState;
  const host = new PanelHost({
    partner: async () => partner,
    saved: { get: (key) => (key === 'conversation' ? conversationId : undefined), update: async () => {} },
    post: (message) => {
      state = reduce(state, message);
    },
    logError: expect.fail,
    editor: { remote: null, context: async () => ({ code: null, file: null }), attachments: async () => [] },
  });
  const reload = () => {
    state = initialState;
    return host.receive({ type: 'ready' });
  };
  await reload();
  const shown = () => state.conversation.comparison;
  return { host, reload, shown, written: () => expect.poll(() => shown()?.text, { timeout: 20_000 }).toBe('So far') };
}

it('streams to the panel, survives a reload of its page, and gives way to a question', async () => {
  const { partner, turn } = await taught(hanging, 'Next.');
  const { host, reload, shown, written } = await panelOn(partner, turn.conversationId);
  const ended = host.receive({ type: 'compare', turnId: turn.id });
  await written();
  await reload();
  expect(shown()).toMatchObject({ text: 'So far', result: null });
  await host.receive({ type: 'ask', requestId: 'r', question: 'Explain closures.', context: 'none' });
  await ended;
  expect(shown().result.plain.outcome).toBe('stopped');
});

it('lets a new comparison take the place of a running one', async () => {
  const { partner, turn } = await taught(hanging, 'Anew.');
  const { host, shown, written } = await panelOn(partner, turn.conversationId);
  void host.receive({ type: 'compare', turnId: turn.id });
  await written();
  await host.receive({ type: 'compare', turnId: turn.id });
  expect(shown()).toMatchObject({ text: 'Anew.', failure: null });
});

it('takes a comparison out of the panel when anything is forgotten, or the conversation is left', async () => {
  const { partner, turn } = await taught();
  const { facts } = await partner.remember('Our mascot is a heron.');
  const { host, reload, shown } = await panelOn(partner, turn.conversationId);
  await host.receive({ type: 'compare', turnId: turn.id });
  await partner.rate(turn.id, 5);
  await host.changed('store');
  expect(shown().text).toBe('OK.');
  await partner.forget(facts[0].id);
  await host.changed('store');
  expect(shown()).toBeUndefined();
  await reload();
  expect(shown()).toBeUndefined();

  await host.receive({ type: 'compare', turnId: turn.id });
  expect(shown().text).toBe('OK.');
  await host.receive({ type: 'openConversation', requestId: 'r', conversationId: null });
  await host.receive({ type: 'openConversation', requestId: 'r', conversationId: turn.conversationId });
  expect(shown()).toBeUndefined();
});
