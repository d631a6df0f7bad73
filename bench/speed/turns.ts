// Time to the first token in turns 5 to 12 of a conversation. The contestants take each turn one after another.
import { setTimeout as delay } from 'node:timers/promises';
import { identity, listItem, memoriesHeading } from '../../src/answer/wording.ts';
import type { ChatMessage } from '../../src/model/engine.ts';
import type { Partner } from '../../src/partner/partner.ts';
import type { Report } from '../harness.ts';
import { ratio } from '../ratio.ts';
import { random, share } from '../statistics.ts';
import { conversation, type Question } from './data.ts';
import type { Setup, Timed } from './peers.ts';
import { ask, type Rig } from './rig.ts';

type Ours = Timed & { memories: string[]; hadNeeded: boolean };
interface Item {
  question: Question;
  untyped: Ours;
  typed?: Ours;
  plain?: Timed;
  rebuilt?: Timed;
}

export const turnParts = ['rebuilt', 'typed', 'untyped', 'needed'] as const;
type TurnPart = (typeof turnParts)[number];

const firstTimed = 4;
const maxTokens = 64;
const typingMs = 3000;
/** Cultivar saves its state after 3 quiet seconds, which must not slow a peer. */
const settlingMs = 4000;

/** The parts share one run, which starts only the contestants that they need. */
export async function timeTurns(rig: Rig, parts: readonly TurnPart[]): Promise<Record<TurnPart, Report>> {
  const wants = (...some: TurnPart[]) => some.some((part) => parts.includes(part));
  const items: Item[] = [];
  for (let round = 0; round < rig.bench.size(1, 1); round++) {
    const untyped = await cultivar(rig, undefined);
    const typed = wants('typed', 'needed') ? await cultivar(rig, random(round)) : undefined;
    const plain = wants('typed', 'untyped') ? await peerChat(rig, untyped.setup) : undefined;
    const rebuilt = wants('rebuilt') ? await peerChat(rig, untyped.setup) : undefined;
    for (const [index, question] of conversation(round).entries()) {
      const item: Item = { question, typed: await typed?.take(question), untyped: await untyped.take(question) };
      if (index >= firstTimed && (plain || rebuilt)) await delay(settlingMs);
      item.plain = await plain?.(question, []);
      item.rebuilt = await rebuilt?.(question, item.untyped.memories);
      if (index >= firstTimed) items.push(item);
      const told = (['typed', 'untyped', 'plain', 'rebuilt'] as const).flatMap((name) => {
        const timed = item[name];
        return timed ? `${name} ${Math.round(timed.firstMs)} ms, ${timed.readTokens} tokens` : [];
      });
      rig.bench.progress(`Turn ${index + 1}: ${told.join('; ')}`);
    }
    await rig.endPart();
  }
  return reportsOf(items);
}

function reportsOf(items: Item[]): Record<TurnPart, Report> {
  type Contestant = Exclude<keyof Item, 'question'>;
  const compare = (name: string, above: Contestant, below: Contestant, bar?: string) => {
    const pairs = (key: 'firstMs' | 'readTokens') =>
      items.flatMap(({ [above]: a, [below]: b }) => (a && b ? [[a[key], b[key]] as const] : []));
    if (pairs('firstMs').length === 0) return [];
    return [
      ratio(`First token, ${name}`, pairs('firstMs'), 'ms', bar),
      ratio('  read after sending', pairs('readTokens'), 'tokens'),
    ];
  };
  const needy = items.filter(({ question }) => question.needs.length > 0);
  const hadNeeded = needy.flatMap(({ typed, untyped }) => [untyped.hadNeeded, ...(typed ? [typed.hadNeeded] : [])]);
  const report = (...measures: Report['measures']) => ({ measures, items });
  return {
    rebuilt: report(
      ...compare('the peer with a rebuilt block / Cultivar with no typing', 'rebuilt', 'untyped', '≥ 8'),
      ...compare('the peer with a rebuilt block / Cultivar after typing', 'rebuilt', 'typed'),
    ),
    typed: report(...compare('Cultivar after typing / the peer with no memory', 'typed', 'plain', '≤ 1')),
    untyped: report(...compare('Cultivar with no typing / the peer with no memory', 'untyped', 'plain', '≤ 4')),
    needed: report({
      name: 'Timed turns whose needed memories are in the prompt',
      figure: share(hadNeeded),
      bar: '≥ 90',
    }),
  };
}

/** With `pauses`, each question is typed before it is sent. */
async function cultivar(rig: Rig, pauses: (() => number) | undefined) {
  const opened = await rig.open(await rig.seededHome());
  const { partner } = opened;
  let conversation = 'new';
  return {
    setup: await rig.setupOf(opened),
    async take({ text, needs }: Question): Promise<Ours> {
      if (pauses) await type(partner, text, conversation, pauses);
      const { turn, ...timed } = await ask(partner, { question: text, conversation, maxTokens });
      conversation = turn.conversationId;
      // The panel sends its empty draft. What that has read must not overlap with the next contestant.
      await partner.prepare({ draft: '', conversation, maxTokens });
      const prompt = (await partner.prompt(turn.id))?.text ?? '';
      return {
        ...timed,
        memories: turn.memories.map((memory) => memory.text),
        hadNeeded: needs.every((fact) => prompt.includes(fact)),
      };
    },
  };
}

/** One character a key, with uneven pauses. Enter is the last key, so the whole draft is known only a pause before. */
async function type(partner: Partner, text: string, conversation: string, next: () => number): Promise<void> {
  const weights = [...text].map(() => 0.5 + next());
  const scale = typingMs / weights.reduce((total, weight) => total + weight, 0);
  let due = performance.now();
  for (const [index, weight] of weights.entries()) {
    void partner.prepare({ draft: text.slice(0, index + 1), conversation, maxTokens });
    due += weight * scale;
    await delay(Math.max(0, due - performance.now()));
  }
}

async function peerChat(rig: Rig, setup: Setup) {
  const peer = await rig.peer(setup);
  const history: ChatMessage[] = [];
  return async ({ text }: Question, memories: string[]): Promise<Timed> => {
    const block = memories.length > 0 ? ['', memoriesHeading, ...memories.map(listItem)] : [];
    history.push({ role: 'user', content: text });
    const timed = await peer.chat(
      [{ role: 'system', content: [identity, ...block].join('\n') }, ...history],
      maxTokens,
    );
    history.push({ role: 'assistant', content: timed.text });
    return timed;
  };
}
