// The turns of the open conversation, which follow a growing answer only while the reader is at the end.
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Turn } from '../../src/partner/views.ts';
import { IconButton } from '../controls/icon.tsx';
import type { PanelState } from '../state/panel.ts';
import type { Compared } from './comparison.tsx';
import { TurnView } from './turn-view.tsx';

/** Within this many pixels of the end counts as at the end. */
const slack = 12;

function useFollowing() {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const [away, setAway] = useState(false);

  // Growth also moves the end away; only a scroll upwards is the reader leaving.
  const onScroll = () => {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    if (scrollHeight - scrollTop - clientHeight <= slack) following.current = true;
    else if (scrollTop < lastTop.current) following.current = false;
    lastTop.current = scrollTop;
    setAway(!following.current);
  };
  const toEnd = () => {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    onScroll();
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      onScroll();
      if (following.current) toEnd();
    });
    for (const { current } of [scroller, content]) if (current) observer.observe(current);
    return () => observer.disconnect();
  }, []);
  return { scroller, content, away, onScroll, toEnd };
}

export function Transcript({ state }: { state: PanelState }) {
  const { turns, running, comparison } = state.conversation;
  const { prompts, sources, revision, download, model } = state;
  const { scroller, content, away, onScroll, toEnd } = useFollowing();
  const runningId = running?.turn.id;
  useLayoutEffect(() => {
    if (runningId) toEnd();
  }, [runningId]);

  const finishedView = (turn: Turn, compared?: Compared) => (
    <TurnView
      key={turn.id}
      turn={turn}
      stage={{
        is: 'finished',
        last: !runningId && turn === turns.at(-1),
        prompt: prompts.get(turn.id),
        sources: sources.get(turn.id),
        revision,
        compared,
      }}
    />
  );
  // The same elements as last time are skipped, so a stream redraws only its own turn.
  const unchanged = useMemo(
    () => turns.map((turn) => finishedView(turn)),
    [turns, runningId, prompts, sources, revision, comparison?.turnId],
  );
  const finished = turns.map((turn, index) =>
    turn.id === comparison?.turnId ? finishedView(turn, { ...comparison, download, model }) : unchanged[index],
  );
  const live = running
    ? [<TurnView key={runningId} turn={running.turn} stage={{ is: 'running', running, download, model }} />]
    : [];
  return (
    <div class="column transcript">
      <div class="scroller" ref={scroller} onScroll={onScroll}>
        <div ref={content} role="log" aria-label="Conversation">
          {[...finished, ...live]}
        </div>
      </div>
      {away && <IconButton icon="arrow-down" label="Scroll to the end" onClick={toEnd} />}
    </div>
  );
}
