// What adapters are shown of sleep and of skills.
import type { Reflected } from '../../reflection/reflect.ts';
import type { Recurring } from '../../reflection/replay/replay.ts';
import type { Skill } from '../../reflection/skills/skills.ts';
import type { Slept } from '../../reflection/sleep.ts';
import type { MemoryView } from '../views.ts';

export interface SkillView extends Pick<MemoryView, 'id' | 'origin' | 'salience' | 'createdAt' | 'lastUsedAt'> {
  /** Without the slash. */
  name: string;
  /** The kind of question that it is for, in one line. */
  situation: string;
  /** Markdown. */
  steps: string;
  /** The ids of the episodes in which it worked. Some may be gone. */
  evidence: string[];
  pinned: boolean;
  cold: boolean;
}

/** What a sleep learned beside facts. */
export interface SleepLessons {
  /** How many failed episodes it replayed, and what it puts to the user for those that recur. */
  replayed: number;
  recurring: Recurring[];
  skills: SkillView[];
  reflected: Reflected;
  metabolised?: Slept['metabolised'];
}

export function skillView(skill: Skill): SkillView {
  const { id, name, situation, steps, evidence, origin, salience, createdAt, lastUsedAt, pinned, cold } = skill;
  return { id, name, situation, steps, evidence, origin, salience, createdAt, lastUsedAt, pinned, cold };
}
