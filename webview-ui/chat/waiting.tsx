// What an answer shows before its first word.
import type { ModelStatus } from '../../src/partner/views.ts';
import type { Download, Running } from '../../src/vscode/panel-messages.ts';
import { Icon } from '../controls/icon.tsx';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { duration, number } from '../wording.ts';

export interface ModelWait {
  download: Download | null;
  model: ModelStatus | null;
}

export interface Wait extends ModelWait {
  running: Omit<Running, 'turn'>;
}

function describe({ running: { progress, gated, rewinds }, download, model }: Wait): string {
  if (progress?.type === 'reading' && progress.done < progress.total) {
    const estimate = progress.secondsLeft > 0 ? `, about ${duration(progress.secondsLeft)} left` : '';
    return `Reading ${number(progress.done)} of ${number(progress.total)} tokens${estimate}`;
  }
  if (gated?.heldBack) return 'Writing. The answer is held back until it has been verified.';
  if (rewinds > 0) return 'A rule took the draft back. Writing it again…';
  if (gated || progress?.type !== 'loading') return 'Working…';
  if (download)
    return download.progress ? 'Waiting for the download…' : `Waiting for your go-ahead to download ${download.name}…`;
  return model?.state === 'ready' ? 'Working…' : 'Loading the model…';
}

export function Waiting(wait: Wait) {
  const { progress } = wait.running;
  return (
    <div>
      <div class="note">
        <Icon name="loading codicon-modifier-spin" />
        {describe(wait)}
      </div>
      {progress?.type === 'reading' && progress.done < progress.total && (
        <ProgressBar label="Reading the prompt" fraction={progress.done / progress.total} />
      )}
    </div>
  );
}
