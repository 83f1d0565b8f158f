import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { messageOf } from '../../base/errors.ts';
import type { Attachment } from '../../diary/memory.ts';
import { Recording } from '../transcript/Recording.tsx';
import styles from './AttachmentView.module.css';
import { mediaKindOf, useAttachmentUrl } from './attachments.ts';
import { Dialog } from './Dialog.tsx';
import { DownloadButton, FileNote, unsupportedNote } from './FileNote.tsx';

interface AttachmentViewProps {
  attachment: Attachment;
  /** What a photo shows, for those who cannot see it. */
  description?: string;
}

/** A photo, a player, or a file to download. It is made of inline elements, so it may sit in a paragraph. */
export function AttachmentView(props: AttachmentViewProps): ReactNode {
  const kind = mediaKindOf(props.attachment);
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
      {isEnlarged &&
        createPortal(
          <Dialog
            title={label}
            width="wide"
            onClose={() => setEnlarged(false)}
            actions={<DownloadButton attachment={attachment} />}
          >
            <img className={styles.enlarged} src={url} alt="" />
          </Dialog>,
          document.body,
        )}
    </>
  );
}
