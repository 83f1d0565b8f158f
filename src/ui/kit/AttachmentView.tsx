import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { messageOf } from '../../base/errors.ts';
import { isPdf } from '../../diary/file-kinds.ts';
import type { Attachment } from '../../diary/memory.ts';
import { PdfAttachment } from '../files/PdfAttachment.tsx';
import { PictureViewer } from '../files/PictureViewer.tsx';
import { Recording } from '../transcript/Recording.tsx';
import styles from './AttachmentView.module.css';
import { mediaKindOf, useAttachmentUrl } from './attachments.ts';
import { FileNote, unsupportedNote } from './FileNote.tsx';
import { ReadingNote } from './ReadingNote.tsx';

interface AttachmentViewProps {
  attachment: Attachment;
  /** What a photo shows, for those who cannot see it. */
  description?: string;
}

/** A photo, a player, a PDF, or a file to download. It is made of inline elements, so it may sit in a paragraph. */
export function AttachmentView(props: AttachmentViewProps): ReactNode {
  const kind = mediaKindOf(props.attachment);
  if (isPdf(props.attachment)) return <PdfAttachment file={props.attachment} />;
  if (kind === 'file') return <FileNote attachment={props.attachment} />;
  return kind === 'image' ? <Photo {...props} /> : <Recording {...props} kind={kind} />;
}

function Photo({ attachment, description }: AttachmentViewProps): ReactNode {
  const { url, error } = useAttachmentUrl(attachment);
  const [isUnsupported, setUnsupported] = useState(false);
  const [isEnlarged, setEnlarged] = useState(false);
  const label = description || attachment.name;
  const source = { src: url, onError: () => setUnsupported(true) };

  if (error) return <FileNote attachment={attachment} note={messageOf(error)} />;
  if (isUnsupported) return <FileNote attachment={attachment} note={unsupportedNote('show')} />;
  if (!url) return <span className={styles.placeholder} />;
  return (
    <>
      <button type="button" className={styles.photo} title="Enlarge" onClick={() => setEnlarged(true)}>
        <img alt={label} {...source} />
      </button>
      <ReadingNote file={attachment} by="pictures" />
      {isEnlarged &&
        createPortal(
          <PictureViewer file={attachment} title={label} onClose={() => setEnlarged(false)} />,
          document.body,
        )}
    </>
  );
}
