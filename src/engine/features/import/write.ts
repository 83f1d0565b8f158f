import { hasCode } from '../../../base/errors.ts';
import { type Attachment, createMemory, type Memory, randomId } from '../../../diary/memory.ts';
import { DRAFT_LINK } from '../../../formats/reading/attachments.ts';
import type { DraftAttachment, Remark } from '../../../formats/types.ts';
import { giveWay, politeBatches } from '../../../store/db/write-queue.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { Job } from '../../host/context.ts';
import { importedText, mergeFileTexts } from '../transcripts/corrections.ts';
import type { Digests } from './digests.ts';
import { type ImportRecord, saveRecord } from './past-imports.ts';
import type { Step } from './plan.ts';

export interface Writing {
  diary: DiaryStore;
  job: Job;
  digests: Digests;
  record: ImportRecord;
}

interface PlannedFile {
  source: DraftAttachment;
  attachment: Attachment;
  /** An update keeps the files that its entry has already. */
  isHeld: boolean;
  isDamaged: boolean;
}

/** Stores new and changed entries under an import's record. Returns the attachments that proved damaged. */
export async function writeSteps(steps: Step[], writing: Writing): Promise<Remark[]> {
  const { diary, job, record } = writing;
  // Random, but in order, so that each batch lands in one stretch of the database.
  const ids = steps.map(() => randomId()).sort();
  const planned = steps.map((step, at) => ({ step, id: ids[at] as string, files: planFiles(step, writing) }));
  const files = planned.flatMap((one) => one.files).filter(({ isHeld }) => !isHeld);
  record.attachmentIds = [...new Set([...record.attachmentIds, ...files.map((file) => file.attachment.id)])];
  for (const { target } of steps) {
    if (target?.source) {
      record.replaced.push({
        id: target.id,
        revision: target.revision,
        source: target.source,
        starred: target.starred,
      });
    }
  }
  await saveRecord(diary, record);

  const damaged = await storeFiles(files, writing);
  await storeTranscripts(
    planned.flatMap((one) => one.files),
    diary,
  );
  let done = 0;
  for await (const batch of politeBatches(planned)) {
    job.signal.throwIfAborted();
    job.report({ label: 'Saving entries', done, total: planned.length });
    const memories = batch.map(({ step, id, files }) => ({
      step,
      memory: memoryOf(id, step, files, writing),
    }));
    await diary.add(memories.filter(({ step }) => !step.target).map(({ memory }) => memory));
    await replaceChanged(
      diary,
      memories.filter(({ step }) => step.target),
    );
    done += batch.length;
  }
  return damaged;
}

function planFiles({ draft, keys, target }: Step, { digests, record }: Writing): PlannedFile[] {
  const spare = [...(target?.attachments ?? [])];
  return draft.attachments.map((source, index) => {
    const { name, mediaType, file } = source;
    const heldAt = spare.findIndex((held) => held.name === name && held.size === file.size);
    const [held] = heldAt >= 0 ? spare.splice(heldAt, 1) : [];
    // The same on a second try, so that finishing an interrupted import copies no file twice.
    const id = digests.of(record.id, keys[0], index);
    return {
      source,
      attachment: held ?? { id, name, mediaType, size: file.size },
      isHeld: Boolean(held),
      isDamaged: false,
    };
  });
}

async function storeFiles(files: PlannedFile[], { diary, job }: Writing): Promise<Remark[]> {
  const damaged: Remark[] = [];
  const inArchiveOrder = files.toSorted((a, b) => a.source.file.position - b.source.file.position);
  for (const [done, planned] of inArchiveOrder.entries()) {
    job.signal.throwIfAborted();
    job.report({ label: 'Copying attachments', done, total: files.length });
    await giveWay();
    if (await diary.attachments.has(planned.attachment.id)) continue;
    try {
      const content = planned.source.file.stream().pipeThrough(new TransformStream(), { signal: job.signal });
      await diary.attachments.put(content, planned.attachment);
    } catch (error) {
      if (!hasCode(error, 'bad-input')) throw error;
      planned.isDamaged = true;
      damaged.push({ where: planned.source.name, why: error.message });
    }
  }
  return damaged;
}

async function storeTranscripts(files: PlannedFile[], diary: DiaryStore): Promise<void> {
  for (const { attachment, source } of files) {
    const text = source.transcript && importedText(attachment.id, source.transcript);
    if (text) await diary.fileTexts.update(attachment.id, 'speech', (own) => mergeFileTexts(own, text));
  }
}

function memoryOf(
  id: string,
  { draft, target }: Step,
  files: PlannedFile[],
  { digests, record }: Writing,
): Memory {
  const {
    format,
    sourceId,
    isIdUnique: _isIdUnique,
    missing: _missing,
    createdAt,
    editedAt,
    ...content
  } = draft;
  const memory = createMemory({
    ...content,
    id,
    text: draft.text.replace(DRAFT_LINK, (link, index: string) => {
      const file = files[Number(index)];
      return file ? `attachment:${file.attachment.id}` : link;
    }),
    attachments: files.filter(({ isDamaged }) => !isDamaged).map(({ attachment }) => attachment),
    createdAt: createdAt ?? record.startedAt,
    editedAt: editedAt ?? createdAt ?? record.startedAt,
  });
  const importId = target?.source?.importId ?? record.id;
  return { ...memory, source: { format, id: sourceId, importId, digest: digests.ofContent(memory) } };
}

async function replaceChanged(diary: DiaryStore, changes: { step: Step; memory: Memory }[]): Promise<void> {
  if (changes.length === 0) return;
  const byId = new Map(changes.map((change) => [change.step.target?.id ?? '', change]));
  await diary.update([...byId.keys()], (current) => {
    const change = byId.get(current.id);
    // It may have been edited in another tab since the plan was made.
    if (!change || current.revision !== change.step.target?.revision) return current;
    return { ...change.memory, id: current.id, journal: current.journal, createdAt: current.createdAt };
  });
}
