// What can be done with a finished answer: regenerate, copy, inspect, trace, compare, correct and rate it, or mend its failure.
import type { RefObject } from 'preact';
import type { PromptReport, Turn } from '../../src/partner/views.ts';
import type { SourceText } from '../../src/vscode/panel-messages.ts';
import { FailureNotice } from '../controls/failure-notice.tsx';
import { useDisclosure, useRequest } from '../controls/hooks.ts';
import { CopyButton, IconButton } from '../controls/icon.tsx';
import { post } from '../host.ts';
import { ClaimSources } from './claim-sources.tsx';
import type { Compared } from './comparison.tsx';
import { CorrectionBox } from './correction-box.tsx';
import { PromptInspector } from './prompt-inspector.tsx';
import { Rating } from './rating.tsx';

/** What a finished turn is drawn with. */
export interface Finished {
  /** Only the last turn can be regenerated. */
  last: boolean;
  prompt: PromptReport | null | undefined;
  sources: SourceText[] | undefined;
  revision: number;
  /** Set while it is compared with the plain model. */
  compared: Compared | undefined;
}

interface Props extends Finished {
  turn: Turn;
  /** The element that holds the answer's text. */
  answer: RefObject<HTMLElement | null>;
  compareButton: RefObject<HTMLButtonElement | null>;
}

export function AnswerActions({ turn, last, prompt, sources, revision, compared, answer, compareButton }: Props) {
  const { send, pending, failure } = useRequest();
  const correction = useDisclosure();
  const inspector = useDisclosure();
  const tracing = useDisclosure();
  const turnId = turn.id;
  const answered = turn.text !== '';
  const regenerate = () => {
    if (!pending) void send({ type: 'regenerate', turnId });
  };
  return (
    <>
      <FailureNotice failure={turn.error} onRetry={last ? regenerate : undefined} />
      <div class="answer-actions">
        {last && <IconButton icon="refresh" label="Regenerate" onClick={regenerate} />}
        {answered && <CopyButton label="Copy answer" text={turn.text} />}
        <IconButton icon="inspect" label="Inspect prompt" {...inspector.buttonProps} />
        {turn.claims.length > 0 && <IconButton icon="references" label="Show sources" {...tracing.buttonProps} />}
        {answered && (
          <IconButton
            icon="split-horizontal"
            label="Compare with the plain model"
            ref={compareButton}
            expanded={compared !== undefined}
            onClick={() => post(compared ? { type: 'closeComparison' } : { type: 'compare', turnId })}
          />
        )}
        {answered && (
          <IconButton icon="feedback" label="Correct this answer" caption="Correct" {...correction.buttonProps} />
        )}
        {answered && <Rating rating={turn.rating} onRate={(rating) => send({ type: 'rate', turnId, rating })} />}
      </div>
      <FailureNotice failure={failure} />
      {correction.open && <CorrectionBox turnId={turnId} answer={answer} onClose={correction.close} />}
      {tracing.open && <ClaimSources turn={turn} sources={sources} revision={revision} onClose={tracing.close} />}
      {inspector.open && <PromptInspector turn={turn} report={prompt} revision={revision} onClose={inspector.close} />}
    </>
  );
}
