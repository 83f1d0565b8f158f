import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect, useState } from 'react';
import { showError } from '../kit/toast.tsx';
import styles from './DropTarget.module.css';
import { droppedFiles, inputsOfDrop } from './offered-files.ts';

/** `dragover` repeats while a drag lasts, and no event reliably marks its end. */
const DRAG_OVER_AFTER_MS = 400;

/** Takes files that are dropped anywhere to the import screen, unless something there takes them first. */
export function DropTarget(): ReactNode {
  const navigate = useNavigate();
  const [isDragging, setDragging] = useState(false);

  useEffect(() => {
    let timer: number | undefined;
    let isOwnDrag = false;
    const isForUs = (event: DragEvent): boolean =>
      !event.defaultPrevented && !isOwnDrag && Boolean(event.dataTransfer?.types.includes('Files'));

    function onDragOver(event: DragEvent): void {
      const isTaken = isForUs(event);
      setDragging(isTaken);
      if (!isTaken) return;
      event.preventDefault();
      clearTimeout(timer);
      timer = window.setTimeout(() => setDragging(false), DRAG_OVER_AFTER_MS);
    }

    function onDrop(event: DragEvent): void {
      setDragging(false);
      if (!isForUs(event) || !event.dataTransfer) return;
      event.preventDefault();
      inputsOfDrop(event.dataTransfer)
        .then((files) => {
          droppedFiles.set(files);
          return navigate({ to: '/import' });
        })
        .catch(showError);
    }

    const listening = new AbortController();
    const options = { signal: listening.signal };
    // A photo dragged within the page counts as a file too.
    window.addEventListener('dragstart', () => (isOwnDrag = true), options);
    window.addEventListener('dragend', () => (isOwnDrag = false), options);
    window.addEventListener('dragover', onDragOver, options);
    window.addEventListener('drop', onDrop, options);
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [navigate]);

  if (!isDragging) return null;
  return (
    <div className={styles.veil}>
      <p>Drop it here to see what would be imported</p>
    </div>
  );
}
