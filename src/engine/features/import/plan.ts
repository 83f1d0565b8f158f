import { chunk } from 'es-toolkit';
import type { Memory } from '../../../diary/memory.ts';
import type { Draft, Reading } from '../../../formats/types.ts';
import { giveWay } from '../../../store/db/write-queue.ts';
import type { DiaryStore } from '../../../store/types.ts';
import { Chats } from './chats.ts';
import { type Digests, wordsOf } from './digests.ts';
import { canBeMisread, isMisread, withEscapesDropped } from './mending.ts';
import { type ImportRecord, SAMPLE_FORMAT } from './past-imports.ts';
import { SAME_ENTRY_OVERLAP, shareKept, vocabularyOf } from './vocabulary.ts';

/** Thousands of undated rows share one spot, and comparing each with each would take hours. */
const MOST_CANDIDATES = 10;
const DIGESTS_AT_ONCE = 500;

export type Fate =
  | 'new'
  /** Changed in the other app and untouched here. */
  | 'changed'
  | 'present'
  /** Changed in the other app, but edited here as well: this diary's wording stays. */
  | 'edited'
  | 'trashed'
  | 'deleted';

export interface Step {
  draft: Draft;
  digest: string;
  /** Of the same entry as an import that dropped its escapes stored it. */
  bareDigest?: string;
  /** Its content's key first, then its id's if it has a unique one. */
  keys: string[];
  fate: Fate;
  /** The memory that a `changed` draft replaces. */
  target?: Memory;
}

interface Known extends Pick<Memory, 'id' | 'source'> {
  digest: string;
  /** Held only for the trash, which `get` does not reach. */
  trashed: Memory | null;
  isMatched: boolean;
}

/** Decides what becomes of each draft, given what the diary holds and what earlier imports brought. */
export async function planImport(
  reading: Reading,
  diary: DiaryStore,
  records: ImportRecord[],
  digests: Digests,
): Promise<Step[]> {
  // The sample and the user's own entries are never taken for one another.
  const isSample = reading.drafts[0]?.format === SAMPLE_FORMAT;
  const chats = new Chats();
  const known = (await listKnown(diary, digests, chats)).filter(
    ({ source }) => (source?.format === SAMPLE_FORMAT) === isSample,
  );
  if (!isSample) chats.place(reading);
  const byContent = groupBy(known, ({ digest, source }) => [digest, source?.digest]);
  // This app's own exports carry the memory's id.
  const bySource = groupBy(known, ({ id, source }) => [id, source && `${source.format}/${source.id}`]);
  const finished = records.filter((record) => record.isFinished && record.isSample === isSample);
  const seenKeys = new Set(finished.flatMap((record) => record.keys));

  const steps = await stepsOf(reading.drafts, digests);
  for (const step of steps) {
    const alike = byContent.get(step.digest) ?? byContent.get(step.bareDigest ?? '');
    const same = alike?.find(({ isMatched }) => !isMatched);
    if (!same) continue;
    same.isMatched = true;
    step.fate = same.trashed ? 'trashed' : 'present';
    if (!same.trashed && canBeMisread(step.draft)) await mend(step, same, diary);
  }
  for (const step of steps.filter(({ fate }) => fate === 'new')) {
    if (chats.holdsFilesOf(step.draft)) {
      step.fate = 'present';
      continue;
    }
    const { format, sourceId, isIdUnique } = step.draft;
    const candidates = bySource.get(`${format}/${sourceId}`) ?? (isIdUnique ? bySource.get(sourceId) : []);
    const match = await findEarlier(step.draft, candidates ?? [], diary);
    if (match) Object.assign(step, decide(step, match.known, match.memory, seenKeys));
    else if (step.keys.some((key) => seenKeys.has(key))) step.fate = 'deleted';
  }
  return steps;
}

async function mend(step: Step, { id, digest, source }: Known, diary: DiaryStore): Promise<void> {
  if (source?.digest !== digest || source.format !== step.draft.format) return;
  const [target] = await diary.get([id]);
  if (target && !target.note && isMisread(target, step.draft))
    Object.assign(step, { fate: 'changed', target });
}

async function stepsOf(drafts: Draft[], digests: Digests): Promise<Step[]> {
  const repeats = new Map<string, number>();
  const stepOf = (draft: Draft): Step => {
    const digest = digests.ofContent(draft);
    // People do say "ok" twice in a minute.
    const repeat = repeats.get(digest) ?? 0;
    repeats.set(digest, repeat + 1);
    const keys = [digests.of(digest, repeat)];
    if (draft.isIdUnique) keys.push(digests.of(draft.format, draft.sourceId));
    const bare = withEscapesDropped(draft);
    const bareDigest = bare ? digests.ofContent(bare) : undefined;
    if (bareDigest) keys.push(digests.of(bareDigest, repeat));
    return { draft, digest, bareDigest, keys, fate: 'new' };
  };
  const steps: Step[] = [];
  for (const batch of chunk(drafts, DIGESTS_AT_ONCE)) {
    await giveWay();
    steps.push(...batch.map(stepOf));
  }
  return steps;
}

async function listKnown(diary: DiaryStore, digests: Digests, chats: Chats): Promise<Known[]> {
  const known: Known[] = [];
  const note = (memory: Memory, trashed: Memory | null): void => {
    if (memory.kind === 'message') chats.note(memory);
    known.push({
      id: memory.id,
      source: memory.source,
      digest: digests.ofContent(memory),
      trashed,
      isMatched: false,
    });
  };
  for await (const batch of diary.scan()) for (const memory of batch) note(memory, null);
  for (const { memory } of await diary.listTrash()) note(memory, memory);
  return known;
}

function groupBy(
  known: Known[],
  keysOf: (one: Known) => (string | null | undefined)[],
): Map<string, Known[]> {
  const groups = new Map<string, Known[]>();
  for (const one of known) {
    for (const key of new Set(keysOf(one))) {
      if (key && !groups.get(key)?.push(one)) groups.set(key, [one]);
    }
  }
  return groups;
}

async function findEarlier(
  draft: Draft,
  candidates: Known[],
  diary: DiaryStore,
): Promise<{ known: Known; memory: Memory } | null> {
  for (const known of candidates.filter(({ isMatched }) => !isMatched).slice(0, MOST_CANDIDATES)) {
    const memory = known.trashed ?? (await diary.get([known.id]))[0];
    if (memory && (draft.isIdUnique || (await resembles(draft, memory, diary)))) {
      known.isMatched = true;
      return { known, memory };
    }
  }
  return null;
}

/** Two files of one name can hold different diaries, and one must never replace the other's entries. */
async function resembles(draft: Draft, memory: Memory, diary: DiaryStore): Promise<boolean> {
  // A linked note lists its properties and keeps its title apart, so it has more words than an import of its file.
  if (memory.note) {
    const own = vocabularyOf({ text: `${memory.title ?? ''} ${memory.text}` });
    return shareKept(vocabularyOf(draft), new Set(own)) >= SAME_ENTRY_OVERLAP;
  }
  const words = new Set(vocabularyOf(draft));
  const isKept = (earlier: Memory): boolean => shareKept(vocabularyOf(earlier), words) >= SAME_ENTRY_OVERLAP;
  return isKept(memory) || (await diary.versions(memory.id)).some(isKept);
}

function decide(
  step: Step,
  known: Known,
  memory: Memory,
  seenKeys: Set<string>,
): Pick<Step, 'fate' | 'target'> {
  if (known.trashed) return { fate: 'trashed' };
  if (memory.note) return { fate: 'present' };
  // This diary's own export, which may hold less than the diary does and so never replaces it.
  if (memory.id === step.draft.sourceId) {
    return { fate: wordsOf(step.draft).trim() === wordsOf(memory).trim() ? 'present' : 'edited' };
  }
  if (known.digest !== memory.source?.digest) return { fate: 'edited' };
  const isNewer = !seenKeys.has(step.keys[0] ?? '') && bringsNews(step.draft, memory);
  return isNewer ? { fate: 'changed', target: memory } : { fate: 'present' };
}

function bringsNews(draft: Draft, memory: Memory): boolean {
  const gain = draft.attachments.length - memory.attachments.length;
  // The same export without its photos must not take them away.
  // A message may hold files that its sender sent later that day.
  if (gain < 0 && (draft.missing.length > 0 || draft.kind === 'message')) return false;
  if (draft.editedAt === null || draft.editedAt > memory.editedAt) return true;
  // Unedited there, it can still read differently: this device may have moved to another time zone.
  return draft.editedAt === memory.editedAt && (gain > 0 || wordsOf(draft) !== wordsOf(memory));
}
