// The partner's calls that say how well it is doing in this workspace.

import type { CategoryRatings, MistakeWeek } from '../feedback/insights/figures.ts';
import { repeatedMistakes } from '../feedback/insights/mistakes.ts';
import { ratingSpread } from '../feedback/insights/rating-spread.ts';
import type { MemoryType } from '../memory/kinds.ts';
import type { Clock } from '../memory/records.ts';
import type { Store } from '../memory/store.ts';
import type { Metabolism, MetabolismCalls, MetabolismView } from './idle/metabolism-calls.ts';
import type { DirectiveYield, ReflectionCalls } from './idle/reflection-calls.ts';

export interface Insights {
  /** How many of the latest rated answers got 1, 2, 3, 4 and 5 stars. */
  ratings: number[];
  categories: CategoryRatings[];
  mistakes: MistakeWeek[];
  /** Live ones. */
  memories: Record<MemoryType, number>;
  directiveYield: DirectiveYield;
  /** Only where it is on. */
  metabolism?: MetabolismView;
}

export interface InsightCalls extends MetabolismCalls {
  insights(): Promise<Insights>;
}

export function insightCalls(
  store: Store,
  now: Clock,
  reflection: ReflectionCalls,
  metabolism: Metabolism,
): InsightCalls {
  const live = (type: MemoryType) => store.review.liveCount(type);
  return {
    ...metabolism.calls,
    insights: async () => ({
      ...ratingSpread(store),
      mistakes: await repeatedMistakes(store, now()),
      memories: {
        semantic: live('semantic'),
        episodic: live('episodic'),
        procedural: live('procedural'),
        reflective: live('reflective'),
      },
      directiveYield: await reflection.directiveYield(),
      ...(metabolism.on && { metabolism: await metabolism.calls.metabolism() }),
    }),
  };
}
