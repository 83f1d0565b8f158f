import { FileText } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { Note } from '../../diary/note.ts';
import styles from './Linked.module.css';

export function OpenInApp({ note, ...rest }: { note: Note } & ComponentProps<'a'>): ReactNode {
  if (!note.folderId || !note.address) return null;
  return (
    <a href={note.address} {...rest}>
      Open in {note.address.startsWith('logseq:') ? 'Logseq' : 'Obsidian'}
    </a>
  );
}

/** Where a note lives, and with `isOpenable` the way there. */
export function NotePath({ note, isOpenable }: { note: Note; isOpenable?: boolean }): ReactNode {
  return (
    <p className={styles.path}>
      <span>
        <FileText aria-hidden />
        {!note.folderId && 'Was '}
        <bdi>{note.path}</bdi>{' '}
      </span>
      {isOpenable && <OpenInApp note={note} />}
    </p>
  );
}
