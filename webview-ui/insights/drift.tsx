// Metabolism's state: a plot for each concept, and the reset.

import type { MetabolismView } from '../../src/partner/views.ts';
import { Confirmation } from '../controls/confirmation.tsx';
import { useDisclosure } from '../controls/hooks.ts';
import { Icon } from '../controls/icon.tsx';
import { counted, number } from '../wording.ts';

type Concept = MetabolismView['concepts'][number];

const shownConcepts = 6;
const lines = [
  { key: 'warm', name: 'Warm', tone: 'poor', dashes: '5 3' },
  { key: 'drift', name: 'Drift', tone: 'fair', dashes: '1 3' },
  { key: 'cold', name: 'Cold', tone: 'neutral', dashes: 'none' },
] as const;

export function Drift({ concepts, waiting, note, longest }: MetabolismView) {
  const reset = useDisclosure();
  const { ref, expanded, onClick } = reset.buttonProps;
  const severalModels = new Set(concepts.map(({ model }) => model)).size > 1;
  return (
    <>
      {note && (
        <div class="note">
          <Icon name="warning" />
          {note}
        </div>
      )}
      {waiting > 0 && !note && <p>{counted(waiting, 'correction waits', 'corrections wait')} for the model.</p>}
      <div class="concepts">
        {concepts.slice(0, shownConcepts).map((concept, at) => (
          <Course key={at} {...concept} top={longest.warm} named={severalModels} />
        ))}
      </div>
      {concepts.length > shownConcepts && (
        <p class="muted">And {counted(concepts.length - shownConcepts, 'smaller concept')}.</p>
      )}
      {concepts.length + waiting > 0 && (
        <button type="button" class="button secondary" ref={ref} aria-expanded={expanded} onClick={onClick}>
          Reset metabolism
        </button>
      )}
      {reset.open && (
        <Confirmation
          question="Empty the state for every model? Your facts and directives stay."
          confirmLabel="Reset"
          request={{ type: 'resetMetabolism' }}
          onClose={reset.close}
          onRemoved={onClick}
        />
      )}
    </>
  );
}

/** Lengths from 0 to `top`, against the number of corrections. The legend gives the last of each. */
function Course({ label, model, course, unslept, top, named }: Concept & { top: number; named: boolean }) {
  const points = (key: keyof Concept['course'][number]) =>
    [0, ...course.map((moment) => moment[key])].map((length, at) => `${at},${top - length}`).join(' ');
  const facts = [
    counted(course.length, 'correction'),
    ...(unslept > 0 ? [`${number(unslept)} since the last sleep`] : []),
    ...(named ? [model] : []),
  ];
  return (
    <div>
      <h3 title={label}>{label}</h3>
      <div class="muted">{facts.join(' · ')}</div>
      <svg class="course" viewBox={`0 0 ${course.length} ${top}`} preserveAspectRatio="none" role="img">
        <title>{`Warm, drift and cold over ${facts[0]}`}</title>
        {lines.map(({ key, tone, dashes }) => (
          <polyline key={key} class={tone} points={points(key)} stroke-dasharray={dashes} />
        ))}
      </svg>
      <div class="legend">
        {lines.map(({ key, name, tone, dashes }) => (
          <span key={key}>
            <svg viewBox="0 0 14 2" aria-hidden="true">
              <polyline class={tone} points="0,1 14,1" stroke-dasharray={dashes} />
            </svg>
            {name} {course.at(-1)?.[key].toFixed(2)}
          </span>
        ))}
      </div>
    </div>
  );
}
