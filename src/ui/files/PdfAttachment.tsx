import { BookOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Attachment } from '../../diary/memory.ts';
import { Button } from '../kit/Button.tsx';
import { FileNote } from '../kit/FileNote.tsx';
import { ReadingNote } from '../kit/ReadingNote.tsx';
import { PdfViewer } from './PdfViewer.tsx';

export function PdfAttachment({ file }: { file: Attachment }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <FileNote attachment={file}>
        <Button size="small" icon={BookOpen} aria-label={`Open ${file.name}`} onClick={() => setOpen(true)}>
          Open
        </Button>
      </FileNote>
      <ReadingNote file={file} by="pdf" />
      <ReadingNote file={file} by="pictures" />
      {isOpen && createPortal(<PdfViewer file={file} onClose={() => setOpen(false)} />, document.body)}
    </>
  );
}
