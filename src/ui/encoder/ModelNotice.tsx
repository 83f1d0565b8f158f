import type { ReactNode } from 'react';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { formatBytes } from '../kit/format-quantities.ts';
import { Hint } from '../kit/Layout.tsx';
import { Notice } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { useEncoderStatus } from './use-encoder-status.ts';

/** Says how the model's download is going, or why the model will not load. Otherwise it shows nothing. */
export function ModelNotice(): ReactNode {
  const status = useEncoderStatus().data;
  if (status?.phase === 'failed') {
    const retry = (
      <Button size="small" onClick={() => void engine.encoder.retry().catch(showError)}>
        Try again
      </Button>
    );
    return (
      <Notice tone="warning" title="The search model could not be loaded" actions={retry}>
        {status.problem} You can still write, and search by words, names and dates.
      </Notice>
    );
  }
  if (!status?.download) return null;
  return (
    <Hint>
      Downloading the search model, once: {formatBytes(status.download.doneBytes)} of{' '}
      {formatBytes(status.download.totalBytes)}. Until then, search goes by words.
    </Hint>
  );
}
