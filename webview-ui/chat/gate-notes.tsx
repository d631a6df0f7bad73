// Says which directives acted on an answer and how, and lets the user dispute or override them.
import { gateLabels, repairsListed } from '../../src/partner/remarks.ts';
import type { GateNote, Turn } from '../../src/partner/views.ts';
import { FailureNotice } from '../controls/failure-notice.tsx';
import { Fold } from '../controls/fold.tsx';
import { useRequest } from '../controls/hooks.ts';
import { Icon } from '../controls/icon.tsx';
import { LongText } from '../controls/long-text.tsx';
import { counted, shortened } from '../wording.ts';

const icons: Record<GateNote['action'], string> = {
  withheld: 'shield',
  marked: 'warning',
  rewritten: 'debug-step-back',
  repaired: 'wrench',
  waived: 'circle-slash',
};

const cautions: Record<Turn['caution'], string | null> = {
  none: null,
  careful: 'Written with extra care: a similar request once went wrong.',
  verify: 'Verified before it was shown: a similar request went wrong.',
  replan: 'Replanned around a directive, and verified before it was shown.',
};

/** Only the `last` turn can be answered again, and so overridden. */
export function GateNotes({ turn, last }: { turn: Turn; last: boolean }) {
  const caution = cautions[turn.caution];
  if (turn.gate.length === 0 && !caution) return null;
  const having = (action: GateNote['action']) => turn.gate.filter((note) => note.action === action);
  const lines = (action: GateNote['action']) =>
    having(action).map((note) => <ActionLine key={note.directiveId} turnId={turn.id} note={note} />);
  const repairs = lines('repaired');
  return (
    <section class="gate-notes" aria-label="Directives that acted">
      {having('withheld').length > 0 && <Withheld turn={turn} last={last} />}
      {lines('withheld')}
      {lines('marked')}
      {lines('rewritten')}
      {repairs.length > repairsListed ? (
        <Fold icon={icons.repaired} summary={`Repaired to keep ${counted(repairs.length, 'directive')}`}>
          <div class="gate-notes nested">{repairs}</div>
        </Fold>
      ) : (
        repairs
      )}
      {having('waived').map(({ directiveId, text }) => (
        <div key={directiveId} class="note">
          <Icon name={icons.waived} />
          {gateLabels.waived} for this answer: {shortened(text)}
        </div>
      ))}
      {caution && (
        <div class="note">
          <Icon name="eye" />
          {caution}
        </div>
      )}
    </section>
  );
}

function ActionLine({ turnId, note }: { turnId: string; note: GateNote }) {
  const { send, pending, failure } = useRequest();
  const [icon, label] = [icons[note.action], gateLabels[note.action]];
  return (
    <div class={note.falseAlarm ? undefined : note.action}>
      <Fold icon={icon} summary={`${label}: ${shortened(note.text)}${note.falseAlarm ? ' (false alarm)' : ''}`}>
        <div class="nested">
          {note.breaches.map(({ message, line }) => (
            <div key={message + line}>
              {message}
              <div class="excerpt">
                <LongText text={line} limit={200} />
              </div>
            </div>
          ))}
          {note.falseAlarm ? (
            <div role="status">Noted. It will let this pass from now on.</div>
          ) : (
            <button
              type="button"
              class="link"
              title="The directive should not have acted here"
              disabled={pending}
              onClick={() => send({ type: 'reportFalseAlarm', turnId, directiveId: note.directiveId })}
            >
              This was wrong
            </button>
          )}
          <FailureNotice failure={failure} />
        </div>
      </Fold>
    </div>
  );
}

function Withheld({ turn, last }: { turn: Turn; last: boolean }) {
  const { send, pending, failure } = useRequest();
  // What was set aside already stays so, or two scars would take turns at withholding.
  const override = turn.gate
    .filter(({ action }) => action === 'withheld' || action === 'waived')
    .map(({ directiveId }) => directiveId);
  return (
    <>
      <div class="notice warning">
        <Icon name="shield" />
        <div class="notice-body">
          <div>Part of this answer broke a scar and could not be mended, so it is withheld.</div>
          {last && (
            <button
              type="button"
              class="button secondary"
              title="Answer again with the scar set aside, this time only"
              disabled={pending}
              onClick={() => send({ type: 'regenerate', turnId: turn.id, override })}
            >
              Override once
            </button>
          )}
        </div>
      </div>
      <FailureNotice failure={failure} />
    </>
  );
}
