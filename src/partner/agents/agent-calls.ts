// The partner's call for other agents: it runs one of their tools, with less trust than the user gets.
import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { noteFromAgent } from '../../feedback/agent-notes.ts';
import type { CodeFacts } from '../../feedback/code-facts.ts';
import { activeDirectives, rulesOf } from '../../feedback/directives.ts';
import { type Action, protectedBy, rulesForCommands, suspicionOf } from '../../gate/actions.ts';
import type { Checker } from '../../gate/checker/checker.ts';
import type { Store } from '../../memory/store.ts';
import { badInput, checkedText } from '../inputs.ts';
import { limits, type Partner } from '../partner.ts';
import { readTextFile } from '../text-file.ts';
import type { CheckReport, MemoryView } from '../views.ts';
import { placeInWorkspace } from '../workspace-file.ts';
import { type AgentTool, agentTools, type ToolInput, type ToolOutput } from './agent-tools.ts';
import { doubtsAbout } from './doubts.ts';

export interface AgentCalls {
  /** `input` is as the agent sent it, and is checked against the tool's schema in `agentTools`. */
  callTool<Name extends AgentTool>(this: Reader, name: Name, input: unknown): Promise<ToolOutput<Name>>;
}

interface Parts {
  store: Store;
  checker: Checker;
  codeFacts: CodeFacts;
  workspace: string | null;
}

type Reader = Pick<Partner, 'recall' | 'directives' | 'check'>;
type Tools = {
  [Name in AgentTool]: (partner: Reader, input: ToolInput<Name>, parts: Parts) => Promise<ToolOutput<Name>>;
};

const tools: Tools = {
  async recall(partner, { query, count }) {
    const recalled = await partner.recall(query, count);
    return { memories: recalled.map((memory) => ({ ...shown(memory), score: memory.score })) };
  },
  async remember(_, { text }, { store, codeFacts }) {
    const { outcome, memories, replaced } = noteFromAgent(store, checkedText(text, 'note'));
    if (outcome === 'stored') {
      await codeFacts.anchor(memories);
      await store.embedSoon();
    }
    return { outcome, memories: memories.map(shown), replaced: replaced.map(({ id }) => id) };
  },
  async directives(partner) {
    const all = await partner.directives();
    return {
      directives: all.map(({ id, text, strength, origin, checks }) => ({ id, text, strength, origin, checks })),
    };
  },
  async check(partner, { command, path, text }, parts) {
    if (command !== undefined && (path ?? text) === undefined) return checkCommand(command, parts);
    if (command === undefined && path !== undefined) return checkFile(partner, path, text, parts);
    if (command === undefined && text !== undefined) {
      return reported(await partner.check({ path: 'answer.md', text, answer: true, repairs: false }));
    }
    throw badInput('Give one thing to check: a command, a path with or without its text, or the text of an answer.');
  },
};

export function agentCalls(parts: Parts): AgentCalls {
  return {
    async callTool<Name extends AgentTool>(this: Reader, name: Name, input: unknown) {
      const { data, error } = agentTools[name].input.safeParse(input);
      const [issue] = error?.issues ?? [];
      if (issue) {
        const field = issue.path.length > 0 ? ` at "${issue.path.join('.')}"` : '';
        throw badInput(
          `The input of ${name} is wrong${field}: ${issue.message.slice(0, 200)}. Follow the tool's schema.`,
        );
      }
      return tools[name](this, data as ToolInput<Name>, parts);
    },
  };
}

async function checkCommand(command: string, { store, checker }: Parts): Promise<ToolOutput<'check'>> {
  if (command.trim() === '' || command.length > limits.checkedFile) {
    throw badInput(`A command must have 1 to ${limits.checkedFile.toLocaleString('en')} characters. Send another.`);
  }
  const rules = rulesForCommands(rulesOf(activeDirectives(store)));
  const report = await checker.check(rules, { path: 'command', language: 'shell', text: command, repairs: false });
  return withDoubts(reported(report), store, { kind: 'command', command });
}

/** Only a file that is to be written can breach a protected path, and only one in the workspace is read. */
async function checkFile(
  partner: Reader,
  given: string,
  text: string | undefined,
  { store, workspace }: Parts,
): Promise<ToolOutput<'check'>> {
  if (workspace === null && text !== undefined)
    return reported(await partner.check({ path: given, text, repairs: false }));
  const absolute = isAbsolute(given) ? given : resolve(workspace ?? '', given);
  const path = workspace === null ? undefined : placeInWorkspace(absolute, workspace);
  if (path === undefined) throw badInput(`"${given}" is outside the workspace. Name a file inside it.`);
  const checked = text ?? (await readTextFile(absolute, given, limits.checkedFile));
  const { findings, unchecked } = reported(await partner.check({ path, text: checked, repairs: false }));
  if (text === undefined) return { findings, unchecked };
  const forbidden = protectedBy(rulesOf(activeDirectives(store)), path, existsSync(absolute));
  const before = await readTextFile(absolute, given, limits.checkedFile).catch(() => null);
  return withDoubts({ findings: [...forbidden, ...findings], unchecked }, store, {
    kind: 'change',
    path,
    before,
    after: text,
  });
}

async function withDoubts(result: ToolOutput<'check'>, store: Store, action: Action): Promise<ToolOutput<'check'>> {
  const suspicion = result.findings.length === 0 && suspicionOf(rulesOf(activeDirectives(store)), action);
  const doubts = suspicion ? await doubtsAbout(store, suspicion) : [];
  return doubts.length > 0 ? { ...result, doubts } : result;
}

function reported({ findings, unchecked }: CheckReport): ToolOutput<'check'> {
  return {
    findings: findings.map(({ directive, directiveText, strength, message, line }) => ({
      directive,
      directiveText,
      strength,
      message,
      line,
    })),
    unchecked: unchecked.map(({ message }) => message),
  };
}

function shown({ id, type, text, origin, stale }: Pick<MemoryView, 'id' | 'type' | 'text' | 'origin' | 'stale'>) {
  return { id, type, text, origin, stale };
}
