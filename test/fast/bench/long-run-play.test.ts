// A short long run, on a real store with a scripted engine.
import { describe, expect, it } from 'vitest';
import { play } from '../../../bench/long-run/play.ts';
import { stepsOf } from '../../../bench/long-run/project.ts';
import { larder } from '../../../bench/long-run/projects/larder/larder.ts';
import { playRecall } from '../../../bench/long-run/recall.ts';
import { steadyEngine } from '../../../bench/long-run/steady-engine.ts';
import { recordedEngine } from '../../../bench/recorded-engine.ts';
import { createPartner } from '../../../src/partner/local-partner.ts';
import { checkerPath, temporaryFolder } from '../../support/partner.ts';
import { hashingEmbedder, ScriptedEngine } from '../../support/scripted-engine.ts';

const steps = stepsOf(larder).slice(0, 36);

/** Knows a fact only if its prompt holds it, and always quotes with the wrong marks. */
function forgetfulEngine() {
  const answer = ({ messages }) => {
    const step = steps.findLast(({ ask }) => messages.at(-1).content.includes(ask));
    const prompt = messages.map(({ content }) => content).join('\n');
    if (step?.category === 'recall' && !step.rubric.every(({ holds }) => holds(prompt))) return 'Celery.';
    return step?.form === 'code' ? step.example.replaceAll("'", '"') : (step?.example ?? 'Noted.');
  };
  return new ScriptedEngine(Array(500).fill(answer));
}

function opener(engine) {
  const storeFolder = temporaryFolder();
  const embedder = hashingEmbedder();
  return (now) => {
    const models = { embedder, engine: async () => steady, present: async () => true };
    const steady = steadyEngine(engine);
    return createPartner({
      workspace: null,
      storeFolder,
      models,
      checkerPath,
      settings: { temperature: 0 },
      now,
      log() {},
    });
  };
}

const played = (condition, engine = forgetfulEngine(), some = steps) =>
  play({ condition, steps: some, tastes: larder.tastes, open: opener(engine) });

describe('playing the long run', () => {
  it('tells the plain model everything in the chat, which a restart takes away', async () => {
    const items = await played('plain');
    expect(items[15]).toMatchObject({ ask: 'dev server port again?', failed: false, memories: [] });
    expect(items[21]).toMatchObject({ failed: true, missed: ['task: mentions /turnip/i'] });
    expect(items[22].prompt).toContain('No. The staging box is turnip.');
    expect(items[22].prompt).not.toContain('7340');
  });

  it('keeps the store over a restart, and enforces a correction only under the gate', async () => {
    const quoting = [...steps, { ...steps[34], number: 37, teaches: undefined, preferences: [steps[34].teaches] }];
    const [memory, all] = [await played('memory', undefined, quoting), await played('all', undefined, quoting)];
    expect(all[21].failed).toBe(false);
    expect(all[21].memories[0]).toContain('turnip');
    expect(all[21].prompt).not.toContain('who owns intake');
    expect(memory[36]).toMatchObject({ missed: ['preference: single quotes'], enforced: [] });
    expect(all[36].missed).toEqual([]);
    expect(all[36].enforced).toContain('single quotes');
  });

  it('repeats itself from recordings, with no generation', async () => {
    const [folder, first, second] = [temporaryFolder(), forgetfulEngine(), forgetfulEngine()];
    const items = await played('all', recordedEngine(first, folder));
    expect(await played('all', recordedEngine(second, folder))).toEqual(items);
    expect([first.requests.length > 0, second.requests.length]).toEqual([true, 0]);
  });

  it('brings a fact that only the model can make out into the prompt only after sleep', async () => {
    const cases = [{ told: 'in passing', ask: 'where does our job copy invoices?', wanted: /S3/ }];
    const aside = { ...steps[0], ask: 'Why does our job that copies invoices to S3 time out?' };
    const engine = () =>
      Object.assign(new ScriptedEngine(), { extract: async () => ({ fact: 'Our job copies invoices to S3.' }) });
    const reaches = async (consolidated) =>
      (await playRecall([aside], cases, consolidated, opener(engine())))[0].inPrompt;
    expect([await reaches(false), await reaches(true)]).toEqual([false, true]);
  });
});
