// The Insights tab: how well Cultivar is doing in this workspace.
import type { ComponentChildren } from 'preact';
import type { Insights, MemoryType } from '../../src/partner/views.ts';
import { FailureNotice } from '../controls/failure-notice.tsx';
import { useStoredData } from '../controls/hooks.ts';
import { Icon } from '../controls/icon.tsx';
import { memoryTypes } from '../memory/memory-types.ts';
import type { PanelState } from '../state/panel.ts';
import { counted, number } from '../wording.ts';
import { Bar, Bars, Histogram, sum } from './charts.tsx';
import { Drift } from './drift.tsx';

export function InsightsTab({ state }: { state: PanelState }) {
  const { insights } = state;
  const failure = useStoredData({ type: 'showInsights' }, state.view === 'insights', state.revision);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may hold no control, and the keyboard must be able to scroll it
    <section class="scroller insights" aria-label="Charts" tabIndex={0}>
      <FailureNotice failure={failure} />
      {insights && (
        <>
          <Ratings {...insights} />
          <Mistakes {...insights} />
          <Memories {...insights} />
          <Yield {...insights} />
          <Metabolism {...insights} />
        </>
      )}
    </section>
  );
}

function Part({ title, summary, children }: { title: string; summary: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <p class="muted">{summary}</p>
      {children}
    </section>
  );
}

function Ratings({ ratings, categories }: Insights) {
  const rated = sum(ratings);
  const summary =
    rated > 0
      ? counted(rated, 'rated answer')
      : 'Rate a few answers to see where Cultivar is strong and where it is weak.';
  return (
    <Part title="Ratings" summary={summary}>
      {rated > 0 && <Histogram ratings={ratings} />}
      <div class="categories">
        {categories
          .filter((each) => sum(each.ratings) > 0)
          .map(({ category, name, ratings, ratesBadly }) => (
            <div key={category}>
              <h3>
                {name} <span class="muted">{number(sum(ratings))}</span>
              </h3>
              <Histogram ratings={ratings} />
              {ratesBadly && (
                <div class="note">
                  <Icon name="warning" />
                  Rates badly
                </div>
              )}
            </div>
          ))}
      </div>
    </Part>
  );
}

function Mistakes({ mistakes }: Insights) {
  const most = Math.max(...mistakes.map(({ caught, reached }) => caught + reached));
  const summary =
    most > 0
      ? 'Answers that broke a directive: caught by the gate, or seen by you.'
      : 'No recent answer has repeated a corrected mistake.';
  return (
    <Part title="Repeated mistakes" summary={summary}>
      {most > 0 && (
        <table class="chart" aria-label="Repeated mistakes by week">
          <thead>
            <tr>
              <th scope="col">Week</th>
              <th scope="col" class="figure">
                Answers
              </th>
              <th scope="col" class="figure">
                <span class="key neutral">Caught</span>
              </th>
              <th scope="col" class="figure">
                <span class="key poor">Seen</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {mistakes.map(({ start, answers, caught, reached }) => (
              <tr key={start}>
                <th scope="row">{new Date(start).toLocaleDateString(undefined, { month: 'short', day: 'numeric' })}</th>
                <td class="figure">{number(answers)}</td>
                <td class="figure">{number(caught)}</td>
                <td class="figure">{number(reached)}</td>
                <td class="track" aria-hidden="true">
                  <Bar count={reached} whole={most} tone="poor" />
                  <Bar count={caught} whole={most} tone="neutral" />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Part>
  );
}

function Memories({ memories }: Insights) {
  const rows = (Object.keys(memoryTypes) as MemoryType[]).map((type) => ({
    name: memoryTypes[type].name,
    count: memories[type],
  }));
  const total = sum(Object.values(memories));
  return (
    <Part title="Memories" summary={counted(total, 'live memory', 'live memories')}>
      {total > 0 && <Bars label="Memories by type" rows={rows} />}
    </Part>
  );
}

function Metabolism({ metabolism }: Insights) {
  if (!metabolism) return null;
  const summary =
    metabolism.concepts.length > 0
      ? 'Warm moves with each correction. Cold follows in sleep, and leans answers. Drift is the gap between them.'
      : 'No correction has been metabolised yet.';
  return (
    <Part title="Metabolism" summary={summary}>
      <Drift {...metabolism} />
    </Part>
  );
}

function Yield({ directiveYield: { active, retired, proposed, rejected, filtered } }: Insights) {
  const decided = active + retired + rejected;
  const any = decided + proposed + filtered > 0;
  const summary = any
    ? `In force: ${number(active)} of the ${counted(decided, 'proposal')} that you have decided on.`
    : 'Reflection has proposed no directive yet.';
  return (
    <Part title="Directive yield" summary={summary}>
      {any && (
        <Bars
          label="Proposed directives"
          rows={[
            { name: 'Active', count: active, tone: 'good' },
            { name: 'Waiting', count: proposed },
            { name: 'Retired', count: retired, tone: 'fair' },
            { name: 'Rejected', count: rejected, tone: 'poor' },
            { name: 'Filtered out', count: filtered, tone: 'fair' },
          ]}
        />
      )}
    </Part>
  );
}
