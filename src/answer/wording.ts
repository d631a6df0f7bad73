// The words of a prompt. Every token here is read on the user's CPU, so they are few.
import type { Caution } from '../gate/caution.ts';
import type { Attachment } from './prompt.ts';

export const identity =
  "You are Cultivar, a coding partner in the user's editor. Answer briefly and accurately. " +
  'Notes from the user about their workspace are true; answer from them when they apply.';

export const directivesHeading = 'Always follow these instructions from the user:';
export const memoriesHeading = 'Notes about this workspace:';
export const admission =
  'I do not know: I have no record of that for this project. ' +
  'Tell me and I will remember it, or attach a file that says.';
export const cutMark = '\n[The rest was cut to fit.]';

/** One line, unless it holds fenced code, whose lines are indented under the item. */
export const listItem = (text: string) =>
  `- ${text.includes('```') ? text.replaceAll('\n', '\n  ') : text.replace(/\s*\n\s*/g, ' ')}`;

export function systemMessage(directives: readonly string[]): string {
  return directives.length === 0 ? identity : `${identity}\n\n${[directivesHeading, ...directives].join('\n')}`;
}

/** What has changed since the system message opens the user's. Both lists are of items. */
export function withDirectives(message: string, changes: { added: string[]; waived: string[] }): string {
  const block = (heading: string, items: string[]) => (items.length > 0 ? [[heading, ...items].join('\n')] : []);
  return [
    ...block('From now on, always follow these instructions:', changes.added),
    ...block('For this answer only, ignore these instructions:', changes.waived),
    message,
  ].join('\n\n');
}

export function userMessage(parts: {
  attachments: readonly string[];
  memories: readonly string[];
  question: string;
}): string {
  const notes = parts.memories.length > 0 ? [[memoriesHeading, ...parts.memories].join('\n')] : [];
  return [...parts.attachments, ...notes, parts.question].join('\n\n');
}

/** Where a request is likely to go wrong, the rules at risk are repeated beside it. A list would be copied as the answer. */
export function withReminder(question: string, { level, rules }: Caution): string {
  const lead =
    level === 'replan' ? 'Find another way to do this, because these rules hold whatever is asked:' : 'Keep to this:';
  return `${question}\n\n(${lead} ${rules.map(({ text }) => text.replace(/\s+/g, ' ')).join(' ')})`;
}

/** Given only a signature, a small model often writes a call or a body. */
export function withOrderToDefine(question: string): string {
  const name = /\w+(?=(?:<[\w, ]+>)?\()/.exec(question)?.[0];
  return `${question}\n\nDefine ${name ? `the function ${name}` : 'this function'}.`;
}

/** Asked whether it has done something, a small model says yes. */
export const withLimits = (question: string) =>
  `${question}\n\n(You only write answers. You have never run, tested, saved or deployed anything.)`;

export function withResults(question: string, equations: readonly string[]): string {
  return equations.length === 0 ? question : `${question}\n\nA calculator gives: ${equations.join('; ')}`;
}

const outputHeadings: Partial<Record<Attachment['kind'], string>> = {
  problems: 'Problems that the editor reports',
  diff: 'Uncommitted changes',
  terminal: 'Terminal output',
};

export function attachmentLabel({ kind, path, startLine, endLine }: Omit<Attachment, 'text'>): string {
  const heading = outputHeadings[kind];
  if (heading) return path ? `${heading} (${path})` : heading;
  return kind === 'file' ? path : `${path}:${startLine}-${endLine}`;
}

/** The fence is longer than any run of backticks inside, so that the text cannot close it. */
export function attachmentBlock(attachment: Attachment, text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${attachmentLabel(attachment)}\n${fence}${attachment.language}\n${text.replace(/\n$/, '')}\n${fence}`;
}
