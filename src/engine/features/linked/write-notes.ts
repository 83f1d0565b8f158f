import { uniqBy } from 'es-toolkit';
import { DiaryError } from '../../../base/errors.ts';
import { hasAttachment } from '../../../diary/attached.ts';
import { type Attachment, createMemory, DEFAULT_JOURNAL, type Memory } from '../../../diary/memory.ts';
import { isLinked, unlinked } from '../../../diary/note.ts';
import { tagKey } from '../../../diary/tags.ts';
import { localWallClock } from '../../../diary/when.ts';
import type { NoteDraft } from '../../../formats/notebook/read-note.ts';
import { baseName } from '../../../formats/paths.ts';
import { DRAFT_LINK } from '../../../formats/reading/attachments.ts';
import type { DraftAttachment } from '../../../formats/types.ts';
import { politeBatches } from '../../../store/db/write-queue.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { Job } from '../../host/context.ts';
import type { Digests } from '../import/digests.ts';
import { hashOfFile } from './hashes.ts';
import { whyUnreadable } from './listing.ts';
import type { Arrival, Scan } from './scan.ts';

const ID_DIGITS = 24;

export interface Writing {
  diary: DiaryStore;
  digests: Digests;
  job: Job;
  /** Told of the notes that are new to the diary. */
  onAdded(ids: string[]): void;
}

/** A file, and for each of its notes the memory that it replaces. */
export interface Placement {
  arrival: Arrival;
  targets: (Memory | undefined)[];
}

/** A file's id comes from its bytes, so one that is renamed, or shown by many notes, is stored and read once. */
async function copyFile(
  { file: source, name, mediaType }: DraftAttachment,
  scan: Scan,
  { diary, job }: Writing,
): Promise<Attachment | null> {
  job.signal.throwIfAborted();
  const file = scan.listing.files.get(source.path)?.file;
  if (!file) return null;
  try {
    const id = (await diary.digest(await hashOfFile(file))).slice(0, ID_DIGITS);
    if (!(await diary.attachments.has(id))) await diary.attachments.put(file, { id, name, mediaType });
    return { id, name, mediaType, size: file.size };
  } catch (error) {
    if (error instanceof DiaryError && error.code !== 'bad-input') throw error;
    scan.faults.set(source.path, whyUnreadable(error));
    return null;
  }
}

async function memoryOf(
  { draft, ...linking }: NoteDraft,
  { scan, path, file, hash, uses, notes }: Arrival,
  target: Memory | undefined,
  writing: Writing,
): Promise<Memory> {
  const { format, sourceId, isIdUnique: _isIdUnique, missing, createdAt, editedAt, ...content } = draft;
  const { folder, listing } = scan;
  const held = (name: string): Attachment | undefined => target?.attachments.find((one) => one.name === name);
  const copies: (Attachment | null)[] = [];
  for (const attachment of draft.attachments) copies.push(await copyFile(attachment, scan, writing));
  const shown = draft.attachments.map(({ name }, at) => copies[at] ?? held(name));
  // A picture that is only out of reach stays as it was copied.
  const isAway = (name: string): boolean =>
    [...listing.gaps.keys()].some((gap) => gap.endsWith('/') || baseName(gap) === name);
  const attachments = [...shown, ...missing.filter(isAway).map(held)].filter((one) => one !== undefined);
  const changed = new Date(file.lastModified);
  const isFinal = !copies.includes(null) && !scan.isUnsettled(file);
  const memory = createMemory({
    ...content,
    text: draft.text.replace(DRAFT_LINK, (link, at: string) => {
      const attachment = shown[Number(at)];
      return attachment ? `attachment:${attachment.id}` : link;
    }),
    journal: draft.journal === DEFAULT_JOURNAL ? folder.name : draft.journal,
    attachments: uniqBy(attachments, ({ id }) => id),
    createdAt: createdAt ?? changed.toISOString(),
    editedAt: editedAt ?? changed.toISOString(),
    note: {
      ...linking,
      folderId: folder.id,
      path,
      fileDay: localWallClock(changed).slice(0, 10),
      stamp: isFinal ? scan.stampOf(path, file, uses, notes.length) : '',
      hash,
      uses,
      fileTags: draft.tags,
    },
  });
  const digest = writing.digests.ofContent(memory);
  return { ...memory, source: { format, id: sourceId, importId: folder.id, digest } };
}

/** The file's state of a note, with what belongs to the diary. */
function following(current: Memory, fromFile: Memory): Memory {
  const added = current.tags.filter((tag) => !current.note?.fileTags.includes(tag));
  const { createdAt, starred } = current;
  return { ...fromFile, createdAt, starred, tags: uniqBy([...fromFile.tags, ...added], tagKey) };
}

/** A file that a note no longer shows. A linked note has no earlier versions that could. */
export type Unshown = [memoryId: string, attachmentId: string];

function unshownFiles(before: Memory, after: Memory): Unshown[] {
  const unshown = before.attachments.filter(({ id }) => !hasAttachment(after, id));
  return isLinked(before) ? unshown.map(({ id }) => [before.id, id]) : [];
}

/** Call it last, since another note may take one of the files over. */
export async function eraseUnshown(diary: DiaryStore, files: Unshown[]): Promise<void> {
  for (const [memoryId, attachmentId] of files) await diary.eraseAttachment(memoryId, attachmentId);
}

export async function writeNotes(placements: Placement[], writing: Writing): Promise<Unshown[]> {
  const { diary, job } = writing;
  const unshown: Unshown[] = [];
  let done = 0;
  for await (const batch of politeBatches(placements)) {
    const added: Memory[] = [];
    const changed = new Map<string, Memory>();
    for (const { arrival, targets } of batch) {
      job.signal.throwIfAborted();
      job.report({ label: 'Saving notes', done: done++, total: placements.length });
      for (const [at, note] of arrival.notes.entries()) {
        const target = targets[at];
        const memory = await memoryOf(note, arrival, target, writing);
        if (!target) added.push(memory);
        else changed.set(target.id, memory);
        if (target) unshown.push(...unshownFiles(target, memory));
      }
    }
    if (added.length > 0) await diary.add(added);
    writing.onAdded(added.map(({ id }) => id));
    if (changed.size === 0) continue;
    const ids = [...changed.keys()];
    await diary.update(ids, (current) => following(current, changed.get(current.id) ?? current), {
      includesTrash: true,
    });
    await diary.restore(ids);
  }
  return unshown;
}

/** Makes ordinary entries of notes. In the trash one can be restored, and comes back by itself if its file does. */
export async function releaseNotes(diary: DiaryStore, ids: string[], fate: 'keep' | 'trash'): Promise<void> {
  for await (const batch of politeBatches(ids)) {
    if (fate === 'trash') await diary.trash(batch);
    await diary.update(batch, unlinked, { includesTrash: true });
  }
}
