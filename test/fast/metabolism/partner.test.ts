// Metabolism through the partner and the command line: when it acts, and that undoing and forgetting take it out.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CultivarError } from '../../../src/errors.ts';
import { criticNote, driftNote } from '../../../src/metabolism/leaning.ts';
import { testPartner } from '../../support/partner.ts';
import { hashingEmbedder, ScriptedEngine } from '../../support/scripted-engine.ts';
import { terminal } from '../cli/terminal.ts';

const question = 'Suggest sample values for a dropdown.';
const wishes = ['comets', 'moons', 'nebulae', 'quasars'].map(
  (thing) => `Always mention astronomy examples, such as ${thing}.`,
);
const hashed = async (text: string) => (await hashingEmbedder().embed([text]))[0];

/** Its hidden space is that of the hashing embedder, turned around so that no embedding equals a step. */
class EngineWithWeights extends ScriptedEngine {
  steps: number[][] = [];
  hidden = {
    step: async ({ pieces }) => {
      const wanted = pieces.filter(({ weight }) => weight > 0).map(({ text }) => text);
      this.steps.push([...(await hashed(wanted.join(' ')))].reverse());
      return this.steps.at(-1);
    },
    alignment: async ({ text, direction }) => [
      (await hashed(text)).reverse().reduce((sum, each, at) => sum + each * direction[at], 0),
    ],
  };
}

async function host(options = {}) {
  const engine = new EngineWithWeights();
  let time = Date.UTC(2026, 0, 1);
  const { partner, home } = await testPartner({
    engine,
    settings: { metabolism: true },
    now: () => time++,
    ...options,
  });
  const ask = (more = {}) => partner.ask({ question, conversation: 'new', ...more });
  return {
    ...{ partner, engine, home, ask },
    async teach(texts = wishes) {
      const lessons = [];
      for (const text of texts) lessons.push(await partner.correct(text, (await ask()).id));
      return lessons;
    },
    async drift(more = {}) {
      await ask(more);
      return engine.requests.at(-1).drift;
    },
    sizes: async () => (await partner.metabolism()).concepts.map(({ course }) => course.length),
  };
}

it('does nothing while it is off, and catches up once it is on', async () => {
  const { partner, engine, teach, drift } = await host({ settings: {} });
  await teach();
  expect((await partner.sleep()).metabolised).toBeUndefined();
  expect([engine.steps, await drift(), (await partner.insights()).metabolism]).toEqual([[], undefined, undefined]);
  partner.configure({ metabolism: true });
  expect((await partner.insights()).metabolism).toMatchObject({ waiting: 4, concepts: [] });
  expect((await partner.sleep()).metabolised).toEqual({ corrections: 4, note: null });
  expect(await drift()).toBeDefined();
  partner.configure({ metabolism: false });
  expect(await drift()).toBeUndefined();
});

it('leans like questions after a sleep, says so, and leaves the others and the plain model alone', async () => {
  const { partner, engine, ask, teach, drift } = await host();
  await teach();
  expect([engine.steps, await drift()]).toEqual([[], undefined]);
  await partner.sleep();
  const leaned = await drift();
  expect(leaned).toHaveLength(256);
  expect((await ask()).notes).toContain(driftNote);
  expect(await drift({ question: 'Write a haiku about rain.' })).toBeUndefined();
  expect(await drift({ memory: false })).toBeUndefined();
  await partner.sleep();
  expect(await drift()).toEqual(leaned);
});

it('moves warm, and not cold, while idle', async () => {
  let tick = async () => {};
  const every = (_: number, given: typeof tick) => {
    tick = given;
    return () => {};
  };
  const { partner, teach } = await host({ surroundings: { every, busy: async () => false } });
  await teach();
  await tick();
  const [{ course, unslept }] = (await partner.metabolism()).concepts;
  expect([unslept, course[0]]).toEqual([4, { warm: 0.5, cold: 0, drift: 0.5 }]);
});

it('is, after an undo, as if the correction had never been made', async () => {
  const texts = [...wishes, wishes[0]];
  const property = fc.asyncProperty(fc.subarray([0, 1, 2, 3, 4], { minLength: 1, maxLength: 2 }), async (undone) => {
    const [undoing, never] = [await host(), await host()];
    const lessons = await undoing.teach(texts);
    await never.teach(texts.filter((_, at) => !undone.includes(at)));
    await Promise.all([undoing.partner.sleep(), never.partner.sleep()]);
    const before = await undoing.drift();
    for (const at of undone) await undoing.partner.undo(lessons[at].id);
    expect(await undoing.drift()).toEqual(await never.drift());
    expect(await undoing.drift()).not.toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 3, examples: [[[0]], [[4]]] });
});

it('counts a correction that is said again, and drops one that is contradicted or edited', async () => {
  const { partner, teach, sizes } = await host();
  await teach(Array(3).fill('Always mention astronomy.'));
  await partner.sleep();
  expect(await sizes()).toEqual([3]);
  const [opposite] = await teach(['Never mention astronomy.']);
  await partner.sleep();
  expect(await sizes()).toEqual([1]);
  await partner.undo(opposite.id);
  expect(await sizes()).toEqual([3]);
  await partner.edit((await partner.directives())[0].id, 'Always mention geology.');
  expect(await sizes()).toEqual([]);
});

it('takes an objection in the next message for a correction', async () => {
  const { partner, engine, ask, sizes } = await host();
  engine.answers.push('```js\nvar a = 1;\n```');
  await ask();
  await ask({ question: "Don't use var.", conversation: 'latest' });
  await partner.sleep();
  expect(await sizes()).toEqual([1]);
});

it.each(['correction', 'conversation'])('takes a step off the disk with its %s', async (what) => {
  const { partner, engine, ask, sizes } = await host();
  const turn = await ask();
  await partner.correct(wishes[0], turn.id);
  await partner.sleep();
  const bytes = Buffer.from(Float32Array.from(engine.steps[0]).buffer);
  const folder = partner.locations.store;
  const onDisk = () => readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes(bytes));
  expect(onDisk()).toBe(true);
  if (what === 'correction') await partner.forget((await partner.directives())[0].id);
  else await partner.deleteConversation(turn.conversationId);
  expect([onDisk(), await sizes()]).toEqual([false, []]);
});

it('stores no step of a correction that is forgotten while the model reads it', async () => {
  const { partner, engine, teach } = await host();
  await teach([wishes[0]]);
  const { step } = engine.hidden;
  engine.hidden.step = async (request) => {
    await partner.forget((await partner.directives())[0].id);
    return step(request);
  };
  expect((await partner.sleep()).metabolised).toEqual({ corrections: 0, note: null });
  expect(engine.steps).toHaveLength(1);
});

it('keeps each model apart, and builds the state again from an export', async () => {
  const { partner, engine, teach, drift } = await host();
  await teach();
  await partner.sleep();
  const copy = await host();
  await copy.partner.import({ name: 'export.json', text: await partner.export() }, { review: () => true });
  await copy.partner.sleep();
  expect(await copy.drift()).toEqual(await drift());

  const info = await engine.info();
  engine.info = async () => ({ ...info, model: 'another' });
  expect(await drift()).toBeUndefined();
  await partner.sleep();
  expect((await partner.metabolism()).concepts.map(({ model }) => model).sort()).toEqual(['another', 'scripted']);
});

it('stays empty after a reset until the next correction, and keeps the directives', async () => {
  const { partner, teach, drift, sizes } = await host();
  await teach();
  await partner.sleep();
  await partner.resetMetabolism();
  await partner.sleep();
  expect([await sizes(), await drift(), (await partner.directives()).length]).toEqual([[], undefined, 4]);
  await teach(['Always mention geology.']);
  await partner.sleep();
  expect(await sizes()).toEqual([1]);
});

it('warns of an answer like those that were corrected, and not of one that goes the way of the corrections', async () => {
  const { partner, engine, ask, teach } = await host();
  await teach();
  await partner.sleep();
  const answered = (text: string) => {
    engine.answers.push(text);
    return ask();
  };
  for (let round = 0; round < 6; round++) {
    await partner.correct(wishes[0], (await answered('Apples.')).id);
    await answered('Astronomy examples.');
  }
  expect((await answered('Pears.')).notes).toContain(criticNote);
  expect((await answered('Mention astronomy.')).notes).not.toContain(criticNote);
});

it('says why a model can have no state, and sleeps all the same', async () => {
  const { partner, engine, teach } = await host();
  await teach([wishes[0]]);
  engine.hidden.step = () => Promise.reject(new CultivarError('bad-model', 'It is stored as Q2_K.'));
  expect(await partner.sleep()).toMatchObject({ stopped: false, metabolised: { note: 'It is stored as Q2_K.' } });
  expect((await partner.insights()).metabolism.note).toBe('It is stored as Q2_K.');
  partner.configure({ endpoint: 'https://server.invalid' });
  expect((await partner.metabolism()).note).toMatch(/does nothing with an endpoint/);
});

it('is shown and reset on the command line', async () => {
  const { partner, teach } = await host({ settings: {} });
  const replace = (_, { settings }) => {
    partner.configure(settings);
    return { sleep: partner.sleep, metabolism: partner.metabolism, resetMetabolism: partner.resetMetabolism };
  };
  const run = (argv: string[], setting = 'on') =>
    terminal().run(argv, { replace, env: { CULTIVAR_METABOLISM: setting } });
  await teach();
  expect((await run(['metabolism'])).stdout).toMatch(/No state yet.*wait for `cultivar sleep`: 4/s);
  expect((await run(['sleep'])).stdout).toContain('Metabolised 4 corrections.');
  expect((await run(['metabolism'])).stdout).toMatch(/scripted +4 +1\.\d\d +0\.1\d .* ▁▁.. +Always mention/);
  expect(JSON.parse((await run(['metabolism', '--reset', '--json'])).stdout)).toMatchObject({
    concepts: [],
    waiting: 0,
  });
  expect((await run(['metabolism'], 'off')).stdout).toMatch(/^Metabolism is off/);
  const refused = await run(['metabolism'], 'maybe');
  expect(refused.stderr).toContain('Set it to on or off');
});
