import { useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { isPdf, isPhoto } from '../../diary/file-kinds.ts';
import type { Memory } from '../../diary/memory.ts';
import { PdfViewer } from './PdfViewer.tsx';
import { PictureViewer } from './PictureViewer.tsx';

/** Opens the document or picture that the entry's address names, at the words that were found. */
export function FoundFile({ memory }: { memory: Memory }): ReactNode {
  const { file: fileId, page, from, to } = useSearch({ from: '/entry/$id' });
  const navigate = useNavigate({ from: '/entry/$id' });
  const file = memory.attachments.find(({ id }) => id === fileId);
  if (!file) return null;
  const props = {
    file,
    marked: from === undefined || to === undefined ? undefined : { start: from, end: to },
    onClose: () => void navigate({ search: {}, replace: true, resetScroll: false }),
  };
  if (isPdf(file)) return <PdfViewer key={`${file.id} ${page}`} firstPage={page} {...props} />;
  return isPhoto(file) && <PictureViewer {...props} />;
}
