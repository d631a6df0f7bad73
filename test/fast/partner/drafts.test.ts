import { describe, expect, it, vi } from 'vitest';
import { testPartner } from '../../support/partner.ts';

const file = { kind: 'selection', path: 'a.ts', language: 'ts', startLine: 1, endLine: 1, text: 'const total = 1;' };
const unread = ({ timing }) => timing.promptTokens - timing.reusedTokens;
/** The scripted engine's tokens for `<assistant>`. */
const opening = 4;

describe('a draft', () => {
  it('is read with its history, attachment and memories, so that sending adds only the role marker', async () => {
    const { partner, engine } = await testPartner();
    await partner.correct('Be patient with beginners');
    await partner.remember('The queue is RabbitMQ');
    await partner.ask({ question: 'hi' });
    await partner.prepare({ draft: 'What is the queue here? ', attachments: [file] });
    const turn = await partner.ask({ question: 'What is the queue here?', attachments: [file] });
    expect(engine.prompt).toContain('RabbitMQ');
    expect(unread(turn)).toBe(opening);
  });

  it('keeps the memories that were read in their order, and drops those that no longer bear on it', async () => {
    const { partner, engine } = await testPartner();
    for (const fact of ['The mail queue is RabbitMQ', 'The session cache is Redis', 'The office cat is Miso'])
      await partner.remember(fact);
    const question = 'Which session cache, session store and mail queue?';
    await partner.ask({ question, conversation: 'new' });
    const [first, second] = engine.prompt.match(/RabbitMQ|Redis/g);
    await partner.prepare({ draft: 'Who is the office cat', conversation: 'new' });
    await partner.prepare({ draft: second === 'Redis' ? 'session cache' : 'mail queue', conversation: 'new' });
    await partner.ask({ question, conversation: 'new' });
    expect(engine.prompt.match(/RabbitMQ|Redis|Miso/g)).toEqual([second, first]);
  });

  it('stores and teaches nothing, and its secrets do not reach the model', async () => {
    const { partner, engine } = await testPartner();
    const secret = `ghp_${'a1B2c3'.repeat(6)}`;
    await partner.prepare({ draft: `The queue is RabbitMQ. Never use var. The token is ${secret}` });
    expect(engine.prepared.at(-1).at(-1).content).toContain('RabbitMQ');
    expect(JSON.stringify(engine.prepared)).not.toContain(secret);
    expect([(await partner.memories()).total, await partner.directives(), await partner.conversations()]).toEqual([
      0,
      [],
      [],
    ]);
  });

  it('gives way to a later one', async () => {
    const { partner, engine } = await testPartner();
    await Promise.all(['A ', 'A b', 'A b ', 'A b c', 'A b c.'].map((draft) => partner.prepare({ draft })));
    expect(engine.prepared.map((messages) => messages.at(-1).content)).toEqual(['A', 'A b c.']);
  });

  it('that stops in a word is read after a pause, unless it has been sent by then', async () => {
    const { partner, engine } = await testPartner();
    await Promise.all([partner.prepare({ draft: 'Hel' }), partner.ask({ question: 'Hello' })]);
    await partner.prepare({ draft: 'Go' });
    expect(engine.prepared.map((messages) => messages.at(-1).content)).toEqual(['Go']);
  });

  it('that stops in a word of a memory found so far is read with that word finished', async () => {
    const { partner, engine } = await testPartner();
    await partner.remember('The mail worker listens on port 9000');
    await partner.remember('The mail gateway listens on port 9001');
    await partner.prepare({ draft: 'Which port has the mail ' });
    await partner.prepare({ draft: 'Which port has the mail ga' });
    const [guessed, typed] = engine.prepared.slice(-2).map((messages) => messages.at(-1).content);
    expect(guessed).toMatch(/9001\n\nWhich port has the mail gateway$/);
    expect(guessed).not.toContain('9000');
    expect(typed).toMatch(/mail ga$/);
  });

  it('that is empty has the heading of the notes read', async () => {
    const { partner } = await testPartner();
    await partner.remember('The queue is RabbitMQ');
    const ask = () => partner.ask({ question: 'What is the queue here?', conversation: 'new' });
    await partner.ask({ question: 'hi' });
    const cold = await ask();
    await partner.prepare({ draft: '', conversation: 'new' });
    expect(unread(await ask())).toBeLessThanOrEqual(unread(cold) - 5);
  });

  it('does nothing, quietly, with bad input, no model, an endpoint or a closed partner', async () => {
    const { partner, engine, models } = await testPartner();
    await partner.prepare({ draft: 'x'.repeat(200_001) });
    await partner.prepare({ draft: 'Hi.', conversation: 'unknown' });
    partner.configure({ model: 'absent' });
    models.present = async () => false;
    models.engine = vi.fn();
    await partner.prepare({ draft: 'Hi.' });
    partner.configure({ endpoint: 'http://127.0.0.1:1' });
    models.present = async () => true;
    await partner.prepare({ draft: 'Hi.' });
    partner.configure({ endpoint: '', model: 'auto' });
    await partner.close();
    await partner.prepare({ draft: 'Hi.' });
    expect(models.engine).not.toHaveBeenCalled();
    expect(engine.prepared).toEqual([]);
  });

  it('waits for the embedder to be downloaded by a question', async () => {
    const { partner, engine, models } = await testPartner();
    models.list = async () => [{ id: 'hashing', path: null }];
    await partner.prepare({ draft: 'Hi.' });
    expect(engine.prepared).toEqual([]);
    models.list = async () => [{ id: 'hashing', path: 'somewhere' }];
    await partner.ask({ question: 'Hi' });
    await partner.prepare({ draft: 'And' });
    expect(engine.prepared.at(-1).at(-1).content).toBe('And');
  });

  it('is not needed for a repaired answer to be read before the next question', async () => {
    const { partner, engine } = await testPartner({ answers: ['```js\nvar a = 1;\n```'] });
    await partner.correct('Never use var.');
    await partner.prepare({ draft: '' });
    const { text } = await partner.ask({ question: 'Declare a' });
    expect(text).not.toContain('var');
    await vi.waitFor(() => expect(engine.prepared.at(-1).at(-2)).toEqual({ role: 'assistant', content: text }));
  });
});

describe('the prefix', () => {
  const extendsLast = (turn, last) => expect(turn.timing.reusedTokens).toBeGreaterThanOrEqual(last.timing.promptTokens);
  const ticking = () => {
    let time = Date.now();
    return () => time++;
  };

  it('outlasts a new directive, which leaves no trace when it is withdrawn', async () => {
    const { partner, engine } = await testPartner({ now: ticking() });
    const first = await partner.ask({ question: 'hi' });
    const lesson = await partner.correct('Be patient with beginners');
    const second = await partner.ask({ question: 'From now on, always be polite.' });
    expect(engine.requests.at(-1).messages.at(-1).content).toMatch(/- Be patient with beginners\n- .*polite/);
    const third = await partner.ask({ question: 'Go on' });
    extendsLast(second, first);
    extendsLast(third, second);
    await partner.undo(lesson.id);
    await partner.ask({ question: 'More' });
    expect(engine.prompt).not.toContain('patient');
    expect(engine.prompt).toContain('Go on');
    await partner.ask({ question: 'hi', conversation: 'new' });
    expect(engine.requests.at(-1).messages[0].content).toContain('polite');
  });

  it('outlasts a waiver', async () => {
    const { partner, engine } = await testPartner();
    await partner.correct('Be patient with beginners');
    const [{ id }] = await partner.directives();
    const first = await partner.ask({ question: 'hi' });
    const second = await partner.ask({ question: 'Be quick', override: [id] });
    expect(engine.requests.at(-1).messages.at(-1).content).toMatch(/this answer only.*\n- Be patient/);
    extendsLast(second, first);
    extendsLast(await partner.ask({ question: 'Go on' }), second);
    await partner.ask({ question: 'Be quick', override: [id], conversation: 'new' });
    expect(engine.prompt).not.toContain('patient');
  });

  it('is rebuilt rarely in a conversation that outgrows the context', async () => {
    const { partner, engine } = await testPartner({ settings: { maxTokens: 50 } });
    engine.contextTokens = 600;
    const turns = [];
    for (let turn = 0; turn < 40; turn++) turns.push(await partner.ask({ question: `Go ${turn} ${'on '.repeat(20)}` }));
    const rebuilt = turns.slice(1).filter((turn) => unread(turn) > 100);
    expect(rebuilt.length).toBeGreaterThan(0);
    expect(rebuilt.length).toBeLessThanOrEqual(5);
  });
});
