import { Download, FileIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attachment } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import styles from './AttachmentView.module.css';
import { Button, IconButton } from './Button.tsx';
import { download } from './download.ts';
import { formatBytes } from './format.ts';
import { showError } from './toast.tsx';

export function unsupportedNote(verb: 'show' | 'play'): string {
  return `This browser cannot ${verb} this kind of file. It is kept in your diary, and you can download it.`;
}

interface FileNoteProps {
  attachment: Attachment;
  note?: string;
  /** Further buttons. */
  children?: ReactNode;
}

export function FileNote({ attachment, note, children }: FileNoteProps): ReactNode {
  return (
    <span className={styles.file}>
      <FileIcon aria-hidden />
      <span className={styles.about}>
        <bdi>{attachment.name}</bdi>
        <small>
          {formatBytes(attachment.size)}
          {note && `. ${note}`}
        </small>
      </span>
      <span className={styles.buttons}>
        {children}
        <DownloadButton attachment={attachment} />
      </span>
    </span>
  );
}

export function DownloadButton({
  attachment,
  isIcon,
}: {
  attachment: Attachment;
  isIcon?: boolean;
}): ReactNode {
  function save(): void {
    engine.memories.readAttachment(attachment).then((blob) => download(blob, attachment.name), showError);
  }
  const label = `Download ${attachment.name}`;
  if (isIcon) return <IconButton icon={Download} label={label} onClick={save} />;
  return (
    <Button size="small" icon={Download} aria-label={label} onClick={save}>
      Download
    </Button>
  );
}
