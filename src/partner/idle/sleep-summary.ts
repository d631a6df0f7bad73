// Words the progress and reports of sleep and reflection, alike for the editor and the command line.
import type { ReflectionReport, SleepProgress, SleepReport } from '../views.ts';

const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

const steps: Record<SleepProgress['step'], string> = {
  checking: 'Checking facts about code',
  consolidating: 'Consolidating episodes',
  replaying: 'Replaying failures',
  practising: 'Looking for skills',
  reflecting: 'Reflecting',
  metabolising: 'Metabolising corrections',
  yielding: 'Waiting for an answer to end',
};

export function describeProgress({ step, done, total }: SleepProgress): string {
  return total > 0 ? `${steps[step]}: ${done} of ${total}` : steps[step];
}

/** Holds no memory's text. */
export function summariseSleep(report: SleepReport): string {
  const { faded, cooled, stale, fresh, episodes, facts, replayed, recurring, skills, reflected, waiting, stopped } =
    report;
  const scars = recurring.filter(({ scar }) => scar).length;
  const { corrections = 0, note } = report.metabolised ?? {};
  const directives = recurring.length - scars + reflected.proposed;
  const done = [
    faded > 0 && `${counted(faded, 'memory', 'memories')} faded${cooled > 0 ? `, and ${cooled} went cold` : ''}.`,
    stale.length > 0 && `${counted(stale.length, 'fact')} about code went stale.`,
    fresh.length > 0 && `${counted(fresh.length, 'fact is', 'facts are')} fresh again.`,
    episodes > 0 && `${counted(episodes, 'episode')} gave ${counted(facts.length, 'new fact')}.`,
    replayed > 0 && `Replayed ${counted(replayed, 'failure')}.`,
    scars > 0 && `${counted(scars, 'scar is', 'scars are')} proposed.`,
    skills.length > 0 && `Learned ${counted(skills.length, 'skill')}.`,
    reflected.assessed > 0 && `Reflected on ${counted(reflected.assessed, 'answer')}.`,
    directives > 0 && `${counted(directives, 'directive is', 'directives are')} proposed.`,
    reflected.retired > 0 &&
      `${counted(reflected.retired, 'reflected directive was', 'reflected directives were')} retired.`,
    corrections > 0 && `Metabolised ${counted(corrections, 'correction')}.`,
    note,
    stopped && 'Stopped; the next sleep goes on from here.',
  ].filter(Boolean);
  const later = waiting > 0 ? [`${counted(waiting, 'new episode')} will be consolidated on a later day.`] : [];
  return [...(done.length > 0 ? done : ['Nothing to do.']), ...later].join(' ');
}

export function summariseReflection({ stopped, ...counts }: ReflectionReport): string {
  const { assessed, patterns, proposed, rejected, retired } = counts;
  if (stopped) return 'Stopped. The next reflection goes on from here.';
  if (Object.values(counts).every((count) => count === 0)) return 'Nothing new to reflect on.';
  return `Answers assessed: ${assessed}. New patterns: ${patterns}. Proposed: ${proposed}. Rejected: ${rejected}. Retired: ${retired}.`;
}
