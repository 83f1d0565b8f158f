import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { IndexingStatus } from '../../engine/contract.ts';
import { useIndexingStatus } from '../bridge/use-indexing-status.ts';
import { useSettings } from '../bridge/use-settings.ts';
import { IconButton } from '../kit/Button.tsx';
import { formatDuration } from '../kit/format-quantities.ts';
import { Hint } from '../kit/Layout.tsx';
import { ProgressBar } from '../kit/ProgressBar.tsx';
import { showError } from '../kit/toast.tsx';

/** The words of a file that has just been read are indexed under the files' bar, so that the two do not flicker. */
const FEW_PASSAGES = 100;

function detailOf({ phase, done, total, secondsLeft }: IndexingStatus): string {
  if (phase === 'waiting-for-model') return 'Loading the model…';
  const share = `${Math.floor((100 * done) / Math.max(1, total))}%`;
  if (phase === 'reading') return `Reading the words, ${share}`;
  return secondsLeft === null || phase === 'paused' ? share : `${share}, ${formatDuration(secondsLeft)} left`;
}

/** In view on every screen for as long as some entry cannot yet be found by meaning, or some attachment waits. */
export function IndexingProgress(): ReactNode {
  const status = useIndexingStatus();
  const { settings, update } = useSettings();
  if (!status) return null;
  const { files } = status;
  const isPaused = settings.isIndexingPaused;
  const action = (
    <IconButton
      size="small"
      icon={isPaused ? Play : Pause}
      label={isPaused ? 'Resume indexing' : 'Pause indexing'}
      onClick={() => void update({ isIndexingPaused: !isPaused }).catch(showError)}
    />
  );

  if (files?.problem) return <Hint role="alert">Reading attachments has stopped. {files.problem}</Hint>;
  const isNearlyIndexed = status.phase !== 'failed' && status.total - status.done <= FEW_PASSAGES;
  if (files && (isNearlyIndexed || status.phase === 'no-model')) {
    return (
      <ProgressBar
        label={isPaused ? 'Reading attachments is paused' : 'Reading attachments'}
        done={files.done}
        total={files.total}
        detail={`${Math.min(files.total, Math.floor(files.done) + 1)} of ${files.total}`}
        action={action}
      />
    );
  }
  if (status.phase === 'done') return null;
  if (status.phase === 'no-model')
    return <Hint role="status">Searching by words only: the model did not load.</Hint>;
  if (status.phase === 'failed') {
    return (
      <Hint role="alert">
        Indexing has stopped. {status.problem} Your entries are safe; reload to try again.
      </Hint>
    );
  }

  return (
    <ProgressBar
      label={status.phase === 'paused' ? 'Indexing is paused' : 'Indexing your diary'}
      done={status.done}
      total={status.total}
      detail={detailOf(status)}
      action={action}
    />
  );
}
