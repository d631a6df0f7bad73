// Words lessons, and what follows an answer, for people.
import type { Lesson, Turn, UndoneLesson } from '../partner/views.ts';
import { claimLines } from './claim-format.ts';
import { enforcementLines, exampleProbes, type GateHints, gateLines, probeLines } from './directive-format.ts';
import { dim, oneLine } from './format.ts';
import type { Line } from './output.ts';

/** How the reader gives a command: `cultivar undo ID` in a shell, `/undo` in the chat. */
export interface Hints extends GateHints {
  undo(lesson: Lesson): string;
  feedback(turn: Turn): string;
}

export const shellHints: Hints = {
  undo: ({ id }) => `Undo: cultivar undo ${id}`,
  feedback: ({ id }) => `cultivar rate ${id} 1-5  |  cultivar correct --answer ${id} "..."`,
  scar: (id) => `cultivar directives confirm-scar ${id}  |  decline-scar ${id}`,
  falseAlarm: (turnId, id) => `If that was wrong: cultivar directives false-alarm ${id} --answer ${turnId}`,
  override: (ids) => `To override once, ask again with ${ids.map((id) => `--override ${id}`).join(' ')}`,
};

export const endings: Partial<Record<Turn['outcome'], string>> = {
  stopped: 'Stopped.',
  limit: 'The answer was cut off at the token limit; --max-tokens raises it.',
  blocked: 'Part of the answer broke a scar and could not be mended, so it is withheld.',
};

export function lessonLines(lesson: Lesson, hints: Hints): Line[] {
  const learned = (text: string): Line => ({ text, style: 'green' });
  // A directive that is said again takes its own place, which is no news.
  const replaced = lesson.replaced.filter((old) => !lesson.directives.some(({ text }) => text === old.text));
  return [
    ...lesson.facts.map(({ text }) => learned(`Remembered: ${oneLine(text)}`)),
    ...lesson.directives.flatMap((directive) => [
      learned(`Directive (${directive.strength}): ${oneLine(directive.text)} (${directive.id})`),
      ...enforcementLines(directive, hints),
      ...exampleProbes(directive).flatMap(probeLines),
    ]),
    ...replaced.map(({ text }) => `Replaces: ${oneLine(text)}`),
    ...(lesson.note ? [{ text: lesson.note, style: 'yellow' } as const] : []),
    dim(hints.undo(lesson)),
  ];
}

export function undoneLines({ text, stillInForce }: UndoneLesson): Line[] {
  return [
    `Undone: ${oneLine(text)}`,
    ...stillInForce.map(
      (later): Line => ({
        text: `It had since been replaced, and this stays in force: ${oneLine(later.text)} (${later.id})`,
        style: 'yellow',
      }),
    ),
  ];
}

export function memoryLines({ memories }: Turn): Line[] {
  const lines = memories.map(({ id, text, byAgent }) => `  ${id}  ${byAgent ? '[agent] ' : ''}${oneLine(text, 100)}`);
  return lines.length > 0 ? ['Memories used:', ...lines].map(dim) : [];
}

/** What follows an answer's text: how it ended, what the gate did, the memories used, the lessons, how to respond. */
export function turnFooter(turn: Turn, hints: Hints): Line[] {
  const warnings = [endings[turn.outcome] ?? [], turn.notes].flat();
  const lines: Line[] = [
    ...warnings.map((text): Line => ({ text, style: 'yellow' })),
    ...gateLines(turn, hints),
    ...claimLines(turn),
    ...turn.attachments
      .filter(({ kind }) => kind === 'excerpt' || kind === 'function')
      .map(({ path, startLine, endLine }) => dim(`Read ${path}:${startLine}-${endLine}`)),
    ...memoryLines(turn),
    ...turn.lessons.flatMap((lesson) => lessonLines(lesson, hints)),
  ];
  return turn.text === '' ? lines : ['', ...lines, dim(hints.feedback(turn))];
}
