// Metabolism on the real model: a correction's step, used as a drift, moves words and text.
import { expect, onTestFinished, test } from 'vitest';
import { piecesOf } from '../../../src/metabolism/digest.ts';
import { question, useRealEngines } from '../../support/real-engine.ts';

const engines = useRealEngines();

test('a step moves the answer, and words that the correction never had, and then leaves no trace', async () => {
  const { engine } = engines.start({ threads: 1 });
  onTestFinished(() => engine.dispose());
  const request = question('Which language should I use for a command line tool?', { maxTokens: 24 });
  const { messages } = request;
  const { text: answer } = await engine.generate(request);
  expect(answer).not.toContain('Rust');
  const driftFrom = async (correction: string) =>
    (await engine.hidden.step({ messages, answer, pieces: piecesOf(correction, answer) })).map((each) => 14 * each);

  const drift = await driftFrom('Use Rust, not Python.');
  expect((await engine.generate({ ...request, drift })).text).toContain('Rust');
  const start = 'I recommend';
  expect((await engine.generate({ ...request, drift, answerStart: start })).text).toContain('Rust');
  expect((await engine.generate({ ...request, drift, answerStart: start, avoid: ['Rust'] })).text).not.toMatch(
    /^\s*Rust/,
  );
  expect((await engine.generate(request)).text).not.toContain('Rust');

  const probe = { messages, answerStart: 'Think about', words: [' galaxy', ' invoice'] };
  const plain = await engine.hidden.likelihoods(probe);
  const [near, far] = await engine.hidden.likelihoods({
    ...probe,
    drift: await driftFrom('Planets, stars and comets.'),
  });
  expect(near - plain[0]).toBeGreaterThan(Math.max(0, far - plain[1]) + 1);
});
