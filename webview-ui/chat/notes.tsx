// What the user should know about an answer, a line each.
import { Icon } from '../controls/icon.tsx';

export function Notes({ notes }: { notes: readonly (string | undefined)[] }) {
  return (
    <>
      {notes.filter(Boolean).map((note) => (
        <div key={note} class="note">
          <Icon name="info" />
          {note}
        </div>
      ))}
    </>
  );
}
