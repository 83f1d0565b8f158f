import type { ReactNode } from 'react';
import { messageOf } from '../../base/errors.ts';
import { isPhoto } from '../../diary/file-kinds.ts';
import type { Attachment, Span } from '../../diary/memory.ts';
import { useAttachmentUrl } from '../kit/attachments.ts';
import { Dialog } from '../kit/Dialog.tsx';
import { DownloadButton } from '../kit/FileNote.tsx';
import { ReadingNote } from '../kit/ReadingNote.tsx';
import { Notice } from '../kit/States.tsx';
import { PackOffer } from '../packs/PackOffer.tsx';
import styles from './files.module.css';
import { ReadWords } from './ReadWords.tsx';
import { useFileTexts } from './use-file-texts.ts';

interface PictureViewerProps {
  file: Attachment;
  title?: string;
  marked?: Span;
  onClose: () => void;
}

export function PictureViewer({ file, title = file.name, marked, onClose }: PictureViewerProps): ReactNode {
  const { url, error } = useAttachmentUrl(file);
  const texts = useFileTexts(file.id);
  const read = texts?.find(({ by }) => by === 'pictures');
  return (
    <Dialog title={title} width="wide" onClose={onClose} actions={<DownloadButton attachment={file} />}>
      {error !== undefined && <Notice tone="warning">{messageOf(error)}</Notice>}
      {url && <img className={styles.picture} src={url} alt="" />}
      <ReadWords
        summary="Words read from this picture by machine"
        text={read?.parts[0]?.text}
        marked={marked}
      />
      <ReadingNote file={file} by="pictures" />
      {texts && !read && isPhoto(file) && <PackOffer pack="pictures" />}
    </Dialog>
  );
}
