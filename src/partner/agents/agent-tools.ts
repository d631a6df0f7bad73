// The tools that other agents get, declared once for every adapter that offers them.
import { z } from 'zod';
import { origins } from '../memory-filter.ts';

const mostMemories = 50;
const strength = z.enum(['advice', 'rule', 'scar']);
const memory = z.object({
  id: z.string(),
  type: z.string(),
  text: z.string(),
  origin: z.enum(origins).describe('"agent" marks a note by an agent, which the user has not confirmed.'),
  stale: z.boolean().describe('The code that it is about has changed since.'),
});

export const agentTools = {
  recall: {
    title: 'Recall memories',
    description:
      "Search this workspace's long-term memory: facts, decisions and instructions from the user, and notes by agents. Use it before guessing at a convention, a name, a port or a past decision.",
    readOnly: true,
    input: z.strictObject({
      query: z.string().describe('A question or a topic.'),
      count: z.int().min(1).max(mostMemories).optional().describe('How many memories at most. Default: 10.'),
    }),
    output: z.object({ memories: z.array(memory.extend({ score: z.number() })).describe('Best first.') }),
  },
  remember: {
    title: 'Remember a note',
    description:
      "Save one lasting fact about this workspace, as a sentence that stands alone. It is kept as an agent's note: it cannot replace what the user said, and never becomes a rule.",
    readOnly: false,
    input: z.strictObject({ text: z.string().describe('The fact.') }),
    output: z.object({
      outcome: z.enum(['stored', 'known', 'refused']).describe('"refused" means that the user has said otherwise.'),
      memories: z.array(memory).describe('The new note, the memory that says the same, or what the user said.'),
      replaced: z.array(z.string()).describe('The ids of the earlier notes that it superseded.'),
    }),
  },
  directives: {
    title: 'List directives',
    description:
      "List the user's standing instructions for this workspace. Rules and scars are enforced, and a scar is never to be broken. Read them before writing code or running commands.",
    readOnly: true,
    input: z.strictObject({}),
    output: z.object({
      directives: z.array(
        z.object({
          id: z.string(),
          text: z.string(),
          strength,
          origin: z.enum(origins),
          checks: z.array(z.string()).describe('What is enforced, in plain words.'),
        }),
      ),
    }),
  },
  check: {
    title: 'Check against the rules',
    description:
      "Check something against the user's rules and scars, without running or writing it. Give `command` for a shell command, `path` and `text` for a file that you mean to write, `path` alone for a file on disk, or `text` alone for a Markdown answer.",
    readOnly: true,
    input: z.strictObject({
      command: z.string().optional().describe('A shell command.'),
      path: z.string().min(1).max(4096).optional().describe('A file: absolute, or relative to the workspace.'),
      text: z.string().optional().describe("The file's whole new text or, without a path, an answer."),
    }),
    output: z.object({
      findings: z.array(
        z.object({
          directive: z.string(),
          directiveText: z.string(),
          strength,
          message: z.string(),
          line: z.int().nullable(),
        }),
      ),
      unchecked: z.array(z.string()).describe('What could not be checked, and why.'),
      doubts: z
        .array(z.object({ directive: z.string(), directiveText: z.string() }))
        .optional()
        .describe('Scars whose mistake it resembles, though no check objects. Ask the user before going ahead.'),
    }),
  },
} as const;

export type AgentTool = keyof typeof agentTools;
export type ToolInput<Name extends AgentTool> = z.infer<(typeof agentTools)[Name]['input']>;
export type ToolOutput<Name extends AgentTool> = z.infer<(typeof agentTools)[Name]['output']>;

export const agentToolNames = Object.keys(agentTools) as AgentTool[];
