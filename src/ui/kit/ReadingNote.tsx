import type { ReactNode } from 'react';
import type { FileReaderName } from '../../diary/file-text.ts';
import type { Attachment } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import { useFileTexts } from '../files/use-file-texts.ts';
import styles from './AttachmentView.module.css';
import { Button } from './Button.tsx';
import { showError } from './toast.tsx';

/** Why a file, or part of it, has not been read. */
export function ReadingNote({ file, by }: { file: Attachment; by: FileReaderName }): ReactNode {
  const text = useFileTexts(file.id)?.find((each) => each.by === by);
  if (!text?.note) return null;
  if (text.state !== 'failed') return <small className={styles.note}>{text.note}</small>;
  return (
    <small className={styles.note}>
      {text.parts.length > 0 ? 'Only its start can be searched.' : 'Its words cannot be searched.'}{' '}
      {text.note}{' '}
      <Button
        size="small"
        variant="quiet"
        onClick={() => void engine.files.retry(file.id, by).catch(showError)}
      >
        Try again
      </Button>
    </small>
  );
}
