// Metabolism on the real model: a correction's step, used as a drift, moves words and text.
import { expect, onTestFinished, test } from 'vitest';
import { piecesOf } from '../../../src/metabolism/digest.ts';
import { question, useRealEngines } from '../../support/real-engine.ts';

const engines = useRealEngines();

test('steps move the answer, and words that no correction had, and then leave no trace', async () => {
  const { engine } = engines.start({ threads: 1 });
  onTestFinished(() => engine.dispose());
  const request = question('Which language should I use for a command line tool?', { maxTokens: 24 });
  const { messages } = request;
  const { text: answer } = await engine.generate(request);
  expect(answer).toMatch(/using Python/);
  const driftFrom = async (correction: string) =>
    (await engine.hidden.step({ messages, answer, pieces: piecesOf(correction, answer) })).map((each) => 20 * each);

  // Which word takes the place of the refused one is a near tie, and differs from one processor to another.
  const drift = await driftFrom('Use Rust, not Python.');
  expect((await engine.generate({ ...request, drift })).text).not.toMatch(/using Python/);
  const answerStart = 'For a command line tool, I recommend using';
  const { text: leaned } = await engine.generate({ ...request, drift, answerStart });
  expect(leaned).not.toMatch(/^ Python/);
  const [chosen] = leaned.trim().split(' ');
  const { text: other } = await engine.generate({ ...request, drift, answerStart, avoid: [chosen] });
  expect(other.trim().startsWith(chosen)).toBe(false);
  const rust = { messages, answerStart, words: [' Rust'] };
  const [[before], [after]] = [
    await engine.hidden.likelihoods(rust),
    await engine.hidden.likelihoods({ ...rust, drift }),
  ];
  expect(after - before).toBeGreaterThan(1);
  expect((await engine.generate(request)).text).toMatch(/using Python/);

  // One step is mostly its own words. What several share reaches others.
  const corrections = [
    'Planets, stars and comets.',
    'Talk about the moon, the sun and orbits.',
    'Mention telescopes, asteroids and the solar system.',
    'It is about space, rockets and the universe.',
  ];
  const steps = [];
  for (const correction of corrections) steps.push(await driftFrom(correction));
  const shared = steps[0].map((_, index) => steps.reduce((sum, step) => sum + step[index], 0) / steps.length);
  const shiftOf = async (words: string[]) => {
    const probe = { messages, answerStart: 'Think about', words };
    const [plain, moved] = [
      await engine.hidden.likelihoods(probe),
      await engine.hidden.likelihoods({ ...probe, drift: shared }),
    ];
    return moved.reduce((sum, each, index) => sum + each - plain[index], 0) / words.length;
  };
  const near = await shiftOf([' galaxy', ' galaxies', ' astronomy', ' Jupiter', ' cosmic']);
  const far = await shiftOf([' invoice', ' butter', ' lawyer', ' carpet', ' football']);
  expect(near).toBeGreaterThan(Math.max(0, far) + 0.5);
});
