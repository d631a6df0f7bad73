// Words directives, and what they did to an answer, for people.
import { gateLabels, repairsListed } from '../partner/remarks.ts';
import type { DirectiveView, GateNote, Turn } from '../partner/views.ts';
import { dim, oneLine } from './format.ts';
import type { Line } from './output.ts';

/** How the reader answers the gate, in a shell or in the chat. */
export interface GateHints {
  scar(directiveId: string): string;
  falseAlarm(turnId: string, directiveId: string): string;
  override(directiveIds: string[]): string;
}

type Probe = DirectiveView['probes'][number];

const targets = { answers: 'answers', files: 'files', both: 'answers and files' } as const;
const exampleLines = 8;

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const warning = (text: string): Line => ({ text, style: 'yellow' });

/** What is enforced, or that nothing is, and what waits for the user's word. */
export function enforcementLines(directive: DirectiveView, hints: GateHints): Line[] {
  const { id, strength, checks, target, notice, scarProposed } = directive;
  return [
    ...(strength === 'advice'
      ? [dim('  Advice: the model is told, but no check enforces it.')]
      : checks.map((check) => `  Enforced in ${targets[target]}: ${oneLine(check)}`)),
    ...(notice ? [warning(`  ${notice}`)] : []),
    ...(scarProposed ? [warning(`  Proposed as a scar, which no message can waive. ${hints.scar(id)}`)] : []),
  ];
}

export function directiveLines(directive: DirectiveView, hints: GateHints): Line[] {
  const { id, strength, text } = directive;
  return [
    `${id}  ${strength}  ${oneLine(text)}`,
    dim(`  ${recordOf(directive)}`),
    ...enforcementLines(directive, hints),
  ];
}

export function directiveList(directives: readonly DirectiveView[], hints: GateHints): Line[] {
  if (directives.length === 0) return ['No directives yet. A correction adds one.'];
  return directives.flatMap((directive) => directiveLines(directive, hints));
}

function recordOf({ origin, count, strength, firings, falseAlarms }: DirectiveView): string {
  const given = count > 1 ? `${origin} ${count} times` : origin;
  if (strength === 'advice') return given;
  return `${given}, fired ${counted(firings, 'time')}, ${counted(falseAlarms, 'false alarm')}`;
}

/** One example that is caught and one that is allowed. */
export function exampleProbes({ strength, probes }: DirectiveView): Probe[] {
  if (strength === 'advice') return [];
  return [true, false].flatMap((fires) => probes.find((probe) => probe.fires === fires) ?? []);
}

export function probeLines({ text, fires }: Probe): Line[] {
  const lines = text
    .trim()
    .split('\n')
    .filter((line) => !line.startsWith('```'));
  const shown = lines.length > exampleLines ? [...lines.slice(0, exampleLines), '…'] : lines;
  const label = fires ? 'Caught:' : 'Allowed:';
  return shown.map((line, index) => dim(`  ${(index === 0 ? label : '').padEnd(9)}${line}`.trimEnd()));
}

export const gateHeading = ({ action, text, directiveId }: GateNote) =>
  `${gateLabels[action]}: ${oneLine(text, 100)} (${directiveId})`;

/** Gravest first. Breaches are quoted where they are still in the answer. */
export function gateLines({ id, gate }: Turn, hints: GateHints): Line[] {
  const having = (...wanted: GateNote['action'][]) =>
    wanted.flatMap((each) => gate.filter(({ action }) => action === each));
  const repaired = having('repaired');
  const acted = having('withheld', 'marked', 'rewritten', 'repaired');
  const overridden = having('withheld', 'waived').map(({ directiveId }) => directiveId);
  return [
    ...having('withheld', 'marked').flatMap((note) => [
      warning(gateHeading(note)),
      ...note.breaches.map(
        ({ message, line }) => `  ${message}${note.action === 'marked' ? `  > ${oneLine(line, 100)}` : ''}`,
      ),
    ]),
    ...having('rewritten').map(gateHeading),
    ...(repaired.length > repairsListed
      ? [
          `Repaired to keep ${repaired.length} directives (${repaired.map(({ directiveId }) => directiveId).join(', ')})`,
        ]
      : repaired.map(gateHeading)),
    ...having('waived').map(gateHeading),
    ...(having('withheld').length > 0 ? [dim(hints.override(overridden))] : []),
    ...(acted[0] ? [dim(hints.falseAlarm(id, acted.length === 1 ? acted[0].directiveId : 'ID'))] : []),
  ];
}
