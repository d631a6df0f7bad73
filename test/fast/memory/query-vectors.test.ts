import { expect, it, vi } from 'vitest';
import { QueryVectors } from '../../../src/memory/query-vectors.ts';

function counting() {
  const embedder = { id: 'one', embed: vi.fn(async (texts) => texts.map((text) => Float32Array.of(text.length))) };
  return { embedder, queries: new QueryVectors(embedder) };
}

it('embeds a text once, though two ask at the same time', async () => {
  const { embedder, queries } = counting();
  const [both] = await Promise.all([queries.of(['a', 'bb']), queries.of(['a'])]);
  expect(both.map(([value]) => value)).toEqual([1, 2]);
  expect(embedder.embed).toHaveBeenCalledTimes(2);
});

it('embeds again after a failure, with another embedder, and once many others have come', async () => {
  const { embedder, queries } = counting();
  const embeddings = () => embedder.embed.mock.calls.filter(([[text]]) => text === 'a').length;
  embedder.embed.mockRejectedValueOnce(new Error('down'));
  await expect(queries.of(['a'])).rejects.toThrow('down');
  await queries.of(['a']);
  embedder.id = 'two';
  await queries.of(['a']);
  expect(embeddings()).toBe(3);
  await queries.of([...Array.from({ length: 50 }, (_, number) => `text ${number}`), 'a']);
  expect(embeddings()).toBe(4);
});
