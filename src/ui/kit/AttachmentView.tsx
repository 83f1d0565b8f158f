import { Download, FileIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { messageOf } from '../../base/errors.ts';
import type { Attachment } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import styles from './AttachmentView.module.css';
import { mediaKindOf, useAttachmentUrl } from './attachments.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { download } from './download.ts';
import { formatBytes } from './format.ts';
import { showError } from './toast.tsx';

interface AttachmentViewProps {
  attachment: Attachment;
  /** What a photo shows, for those who cannot see it. */
  description?: string;
}

/** A photo, a player, or a file to download. It is made of inline elements, so it may sit in a paragraph. */
export function AttachmentView(props: AttachmentViewProps): ReactNode {
  return mediaKindOf(props.attachment) === 'file' ? (
    <FileNote attachment={props.attachment} />
  ) : (
    <Media {...props} />
  );
}

function Media({ attachment, description }: AttachmentViewProps): ReactNode {
  const { url, error } = useAttachmentUrl(attachment);
  const [isUnsupported, setUnsupported] = useState(false);
  const [isEnlarged, setEnlarged] = useState(false);
  const kind = mediaKindOf(attachment);
  const label = description || attachment.name;
  const source = { src: url, onError: () => setUnsupported(true) };

  if (error) return <FileNote attachment={attachment} note={messageOf(error)} />;
  if (isUnsupported) {
    const verb = kind === 'image' ? 'show' : 'play';
    const note = `This browser cannot ${verb} this kind of file. It is kept in your diary, and you can download it.`;
    return <FileNote attachment={attachment} note={note} />;
  }
  if (!url) return <span className={styles.placeholder} data-kind={kind} />;
  if (kind === 'audio') return <audio className={styles.audio} controls aria-label={label} {...source} />;
  if (kind === 'video')
    return <video className={styles.video} controls playsInline aria-label={label} {...source} />;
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

function FileNote({ attachment, note }: { attachment: Attachment; note?: string }): ReactNode {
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
      <DownloadButton attachment={attachment} />
    </span>
  );
}

function DownloadButton({ attachment }: { attachment: Attachment }): ReactNode {
  function save(): void {
    engine.memories.readAttachment(attachment).then((blob) => download(blob, attachment.name), showError);
  }
  return (
    <Button size="small" icon={Download} aria-label={`Download ${attachment.name}`} onClick={save}>
      Download
    </Button>
  );
}
