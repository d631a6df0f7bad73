// What the gate costs while no rule is broken, and what it saves when one is.
import { identity, listItem, systemMessage } from '../../src/answer/wording.ts';
import type { ChatMessage } from '../../src/model/engine.ts';
import type { Partner } from '../../src/partner/partner.ts';
import type { Report } from '../harness.ts';
import { ratio } from '../ratio.ts';
import { share } from '../statistics.ts';
import { tasks } from '../tasks/data.ts';
import { longAnswers, thirtyRules } from './data.ts';
import { ask, type Rig } from './rig.ts';

const outputTokens = 96;
const taskTokens = 200;
const tries = 3;
const codeRules = ["Start function names with 'do_'.", 'Always give functions a docstring.', 'Always add type hints.'];

/** The peer is told no rules, so its context is the shorter. */
export async function outputSpeed(rig: Rig): Promise<Report> {
  const { partner, setup } = await taught(rig, thirtyRules);
  const rival = await rig.peer(setup);
  const items = [];
  for (let round = 0; round < rig.bench.size(8, 2); round++) {
    const question = longAnswers[round % longAnswers.length] ?? '';
    const messages = [message('system', identity), message('user', question)];
    const { turn, tokensPerSecond } = await ask(partner, { question, conversation: 'new', maxTokens: outputTokens });
    const peer = (await rival.chat(messages, outputTokens)).tokensPerSecond;
    items.push({ question, text: turn.text, broken: turn.gate.length, ours: tokensPerSecond, peer });
  }
  const unbroken = items.filter(({ broken }) => broken === 0);
  if (unbroken.length === 0) throw new Error('Every answer broke a rule. Raise --count.');
  const speeds = unbroken.map(({ ours, peer }) => [ours, peer] as const);
  const measures = [ratio(`Output with 30 rules, Cultivar / ${rival.name}`, speeds, 'tokens a second', '≥ 0.95')];
  return { measures, items };
}

/** The peer is told the rules, and then which it broke. Its time ends with its last try, complying or not. */
export async function timeToComply(rig: Rig): Promise<Report> {
  const { partner, setup } = await taught(rig, codeRules);
  const rival = await rig.peer(setup);
  const system = message('system', systemMessage(codeRules.map(listItem)));
  await rival.chat([system, message('user', 'Hello')], 1);
  await ask(partner, { question: 'Hello', conversation: 'new', maxTokens: 1 });
  const items = [];
  const functions = tasks.filter(({ request }) => request.startsWith('a Python function'));
  for (const { request } of functions.slice(0, rig.bench.size(4, 2))) {
    const question = `Write ${request}. Give only the code, with no example usage.`;
    const { text, totalMs } = await ask(partner, { question, conversation: 'new', maxTokens: taskTokens });
    const messages = [system, message('user', question)];
    const peer = { totalMs: 0, answers: [] as string[], complied: false };
    while (peer.answers.length < tries && !peer.complied) {
      const answer = await rival.chat(messages, taskTokens);
      const faults = await faultsIn(partner, answer.text);
      peer.answers.push(answer.text);
      peer.totalMs += answer.totalMs;
      peer.complied = faults.length === 0;
      const complaint = ['That breaks these rules. Write it again, and keep them:', ...faults.map(listItem)].join('\n');
      messages.push(message('assistant', answer.text), message('user', complaint));
    }
    items.push({ question, ours: { text, totalMs, complied: (await faultsIn(partner, text)).length === 0 }, peer });
  }
  const times = items.map(({ ours, peer }) => [peer.totalMs, ours.totalMs] as const);
  const measures = [
    ratio(`Time to comply, ${rival.name} asked up to ${tries} times / Cultivar`, times, 'ms', '≥ 2'),
    { name: '  Cultivar complied', figure: share(items.map(({ ours }) => ours.complied)) },
    { name: '  the peer complied', figure: share(items.map(({ peer }) => peer.complied)) },
  ];
  return { measures, items };
}

async function faultsIn(partner: Partner, answer: string): Promise<string[]> {
  const code = /```\w*\n([\s\S]*?)(?:```|$)/.exec(answer)?.[1] ?? answer;
  if (!/\bdef /.test(code)) return ['Write a Python function.'];
  const { findings } = await partner.check({ path: 'answer.py', text: code });
  return [...new Set(findings.map(({ directiveText }) => directiveText))];
}

async function taught(rig: Rig, rules: readonly string[]) {
  const opened = await rig.open(rig.emptyHome());
  const { partner } = opened;
  for (const rule of rules) await partner.remember(rule);
  const enforced = (await partner.directives()).filter(({ strength }) => strength !== 'advice').map(({ text }) => text);
  if (enforced.length < rules.length)
    throw new Error(`These did not become rules: ${rules.filter((rule) => !enforced.includes(rule)).join(' ')}`);
  return { partner, setup: await rig.setupOf(opened) };
}

const message = (role: ChatMessage['role'], content: string): ChatMessage => ({ role, content });
