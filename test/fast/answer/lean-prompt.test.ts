import { describe, expect, it } from 'vitest';
import { testPartner } from '../../support/partner.ts';

const ticking = () => {
  let time = Date.now();
  return () => time++;
};

describe('facts', () => {
  async function workspace(options = {}) {
    const made = await testPartner(options);
    for (const [index, name] of ['mail', 'search', 'image', 'audit', 'billing'].entries()) {
      await made.partner.remember(`The timeout of the ${name} worker is ${10 + index} seconds`);
      await made.partner.remember(`The ${name} worker is deployed in region ${index}`);
    }
    const sent = async (question) =>
      (await made.partner.ask({ question, conversation: 'new' })).memories.map(({ text }) => text);
    return { ...made, sent };
  }

  it('on the same subject stay out where one answers the question, and go with a request', async () => {
    const { sent } = await workspace();
    expect(await sent('I am debugging the mail worker. How long is its timeout?')).toEqual([
      'The timeout of the mail worker is 10 seconds',
    ]);
    expect((await sent('Write a health check with the timeout of the mail worker')).join()).toMatch(/mail.*region/);
  });

  it('that a general question fits equally well are not all sent', async () => {
    const { sent } = await workspace();
    expect(await sent('What is the difference between a timeout and a deadline?')).toHaveLength(1);
    expect(await sent('What are our timeouts?')).toHaveLength(5);
  });

  it("keep the model's earlier prose in the history only where one of them settles the question", async () => {
    const prose = 'A timeout ends a wait that has gone on for too long.';
    const asked = async (question) => {
      const { partner, engine } = await workspace({ answers: [prose] });
      await partner.ask({ question: 'Explain timeouts.' });
      await partner.ask({ question });
      return engine.prompt;
    };
    expect(await asked('What is the timeout of the audit worker?')).toContain(prose);
    expect(await asked('What is the timeout of the audit gateway?')).not.toContain(prose);
  });
});

describe('bans', () => {
  const modules = ['lodash', 'moment', 'jquery', 'pandas', 'numpy', 'requests', 'flask', 'django', 'scipy'];
  const systemOf = (engine) => engine.requests.at(-1).messages[0].content;
  async function banning(count, answers = []) {
    const made = await testPartner({ answers, now: ticking() });
    for (const name of modules.slice(0, count)) await made.partner.remember(`Never import ${name}.`);
    await made.partner.remember('Be patient with beginners.');
    return made;
  }

  it('stand in the system message while they are few, and a further one costs no conversation its prefix', async () => {
    const { partner, engine } = await banning(8);
    await partner.ask({ question: 'Hi' });
    const system = systemOf(engine);
    expect(system.match(/Never import/g)).toHaveLength(8);
    await partner.remember('Never import scipy.');
    await partner.ask({ question: 'Hello' });
    expect(systemOf(engine)).toBe(system);
    expect(engine.prompt).toContain('scipy');
  });

  it('go only with the questions that they bear on when they are many, and are all enforced', async () => {
    const { partner, engine } = await banning(9, ['OK.', '```python\nimport numpy\n```', 'math\n```']);
    const named = await partner.ask({ question: 'Read a table, as pandas would' });
    expect(engine.prompt).toContain('Never import pandas');
    expect(engine.prompt).not.toContain('numpy');
    expect(systemOf(engine)).toContain('Be patient');
    expect((await partner.prompt(named.id)).leftOut).toMatchObject([{ kind: 'directive', reason: 'relevance' }]);
    const { text, gate } = await partner.ask({ question: 'Take a square root' });
    expect(text).not.toContain('numpy');
    expect(gate).toMatchObject([{ action: 'rewritten' }]);
  });

  it('are all told where nothing enforces them, or a prompt costs little', async () => {
    const { partner, engine } = await banning(9);
    await partner.ask({ question: 'Hi', gate: false, conversation: 'new' });
    expect(systemOf(engine).match(/Never import/g)).toHaveLength(9);
    const info = await engine.info();
    engine.info = async () => ({ ...info, backend: 'cuda' });
    await partner.ask({ question: 'Hi', conversation: 'new' });
    expect(systemOf(engine).match(/Never import/g)).toHaveLength(9);
  });
});
