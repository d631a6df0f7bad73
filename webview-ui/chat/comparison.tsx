// The plain model's answer beside Cultivar's, and what sets the two apart.
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { plainGiven, ruleVerdict } from '../../src/partner/remarks.ts';
import type { RuleCheck, Turn } from '../../src/partner/views.ts';
import type { OpenComparison } from '../../src/vscode/panel-messages.ts';
import { FailureNotice } from '../controls/failure-notice.tsx';
import { Fold } from '../controls/fold.tsx';
import { Icon, IconButton } from '../controls/icon.tsx';
import { post } from '../host.ts';
import { Markdown } from '../markdown/markdown.tsx';
import { counted, outcomeNotes, shortened } from '../wording.ts';
import { Notes } from './notes.tsx';
import { type ModelWait, Waiting } from './waiting.tsx';

export type Compared = OpenComparison & ModelWait;

const noClaims: Turn['claims'] = [];

/** Its code has no buttons, since no gate has been over it. */
export function PlainAnswer({ turn, compared, onClose }: { turn: Turn; compared: Compared; onClose: () => void }) {
  const { text, progress, result, failure, download, model } = compared;
  const running = !result && !failure;
  const breaches = useMemo(() => result?.rules.plain.broken.flatMap(({ breaches }) => breaches) ?? [], [result]);
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (running) section.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <section
      class="plain-answer"
      ref={section}
      aria-label="The plain model's answer"
      aria-busy={running}
      onKeyDown={(event) => event.key === 'Escape' && onClose()}
    >
      <header class="side-name">
        <h3>Plain model</h3>
        {running && (
          <IconButton icon="stop-circle" label="Stop the plain model" onClick={() => post({ type: 'stop' })} />
        )}
        <IconButton icon="close" label="Close comparison" onClick={onClose} />
      </header>
      {text !== '' && <Markdown text={text} turnId={null} breaches={breaches} claims={noClaims} />}
      {running && text === '' && (
        <Waiting running={{ progress, gated: null, rewinds: 0 }} download={download} model={model} />
      )}
      <FailureNotice failure={failure} onRetry={() => post({ type: 'compare', turnId: turn.id })} />
      {result && <Notes notes={[...result.plain.notes, outcomeNotes[result.plain.outcome]]} />}
      {result && text !== '' && (
        <>
          <RuleVerdict check={result.rules.plain} />
          <Notes notes={[`${plainGiven(result.plain.exchanges, turn.attachments.length)} It is not kept.`]} />
        </>
      )}
    </section>
  );
}

/** What Cultivar's answer had, beyond the memories and the gate's notes that it always shows. */
export function Advantages({ result: { directives, rules } }: { result: NonNullable<OpenComparison['result']> }) {
  return (
    <>
      {directives && directives.length > 0 && (
        <Fold summary={`Was told ${counted(directives.length, 'directive')}`} open={directives.length <= 3}>
          <ul class="nested" aria-label="Directives in the prompt">
            {directives.map((text, index) => (
              <li key={index}>{text}</li>
            ))}
          </ul>
        </Fold>
      )}
      <RuleVerdict check={rules.turn} />
    </>
  );
}

function RuleVerdict({ check }: { check: RuleCheck }) {
  const verdict = ruleVerdict(check);
  if (!verdict) return null;
  if (check.broken.length === 0) {
    return (
      <div class="note">
        <Icon name="check" />
        {verdict}
      </div>
    );
  }
  return (
    <div class="broken-rules">
      <Fold icon="warning" summary={verdict} open>
        <ul class="nested" aria-label="Rules broken">
          {check.broken.map(({ directiveId, text, strength }) => (
            <li key={directiveId}>
              {shortened(text)}
              {strength === 'scar' && ' (a scar)'}
            </li>
          ))}
        </ul>
      </Fold>
    </div>
  );
}
