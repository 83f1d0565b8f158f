import type { FolderSource, InputFile } from '../../engine/contract.ts';
import { showError } from '../kit/toast.tsx';
import { inputsOf } from './offered-files.ts';

/** Only Chromium has it, and the standard types do not. */
declare const showDirectoryPicker:
  | ((options: { id: string; mode: 'read' }) => Promise<FileSystemDirectoryHandle>)
  | undefined;

/** Opens the browser's folder picker. Does nothing if the user backs out. */
export function pickFolder(onPicked: (files: InputFile[]) => void): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.webkitdirectory = true;
  input.addEventListener('change', () => onPicked(inputsOf(input.files ?? [])));
  input.click();
}

/** The same, asking for lasting access to read where the browser can give it. */
export function pickFolderToLink(onPicked: (source: FolderSource) => void): void {
  if (typeof showDirectoryPicker !== 'function') {
    pickFolder(onPicked);
    return;
  }
  showDirectoryPicker({ id: 'notes', mode: 'read' }).then(onPicked, (error: unknown) => {
    if (!(error instanceof DOMException && error.name === 'AbortError')) showError(error);
  });
}
