import type { Note } from '../note.ts';

export function noteAt(path: string, fields: Partial<Note> = {}): Note {
  return {
    folderId: 'folder',
    path,
    fileDay: '2024-03-09',
    aliases: [],
    links: [],
    blocks: {},
    address: null,
    stamp: '',
    hash: '',
    uses: [],
    fileTags: [],
    ...fields,
  };
}
