import { partition } from 'es-toolkit';
import type { Memory } from '../../../diary/memory.ts';
import type { OpenDiary } from '../../host/context.ts';
import { adoptImported, releasedNotes } from './adoption.ts';
import type { Ledger, Line } from './ledger.ts';
import { type Former, formersOf, Pairing, pairParts } from './pairing.ts';
import type { Arrival, Scan, Stage } from './scan.ts';
import {
  eraseUnshown,
  type Placement,
  releaseNotes,
  type Unshown,
  type Writing,
  writeNotes,
} from './write-notes.ts';

/** So many files going at once are asked about, or the smaller number if it is that share of the folder. */
const MANY = { always: 20, least: 5, share: 0.25 };

export interface Following extends Writing {
  ledger: Ledger;
  purge: OpenDiary['purge'];
  /** When each note was added, for those that a rescan added a moment ago. */
  justAdded: ReadonlyMap<string, number>;
}

export interface Plan {
  placements: Placement[];
  /** Linked notes that no file has any more. */
  lost: Former[];
  /** Entries that left a file which still has others. */
  dropped: Memory[];
  editedCount: number;
}

/** Pairs the files that were read with what the diary holds. `changed` are the notes of the files that changed or went. */
export async function planNotes(
  arrivals: Arrival[],
  changed: Line[],
  { diary, ledger, digests }: Pick<Following, 'diary' | 'ledger' | 'digests'>,
): Promise<Plan> {
  const linked = formersOf(await diary.get(changed.map(({ id }) => id)));
  const pairing = new Pairing(arrivals);
  pairing.withLinked(linked);
  if (pairing.unpaired.length > 0) pairing.withReleased(await releasedNotes(diary, ledger, digests));
  const { targets, editedCount } = await adoptImported(
    pairing.unpaired.filter(({ scan }) => scan.folder.isNew),
    diary,
    digests,
  );
  const dropped: Memory[] = [];
  const placements = arrivals.map((arrival): Placement => {
    const former = pairing.pairs.get(arrival);
    if (!former) return { arrival, targets: targets.get(arrival) ?? [] };
    const parts = pairParts(arrival, former.memories);
    const kept = new Set(parts);
    if (former.folderId) dropped.push(...former.memories.filter((memory) => !kept.has(memory)));
    return { arrival, targets: parts };
  });
  return { placements, lost: linked.filter((former) => !pairing.isTaken(former)), dropped, editedCount };
}

const idsOf = (formers: Former[]): string[] =>
  formers.flatMap(({ memories }) => memories.map(({ id }) => id));

function linesAt(scan: Scan, paths: string[]): Line[] {
  return paths.flatMap((path) => scan.known.get(path) ?? []);
}

/**
 * A move to another drive is a copy and then a deletion, and a rescan may come between them. The note that the copy
 * gave then makes way for the original's, unless it has been starred or changed.
 */
async function hastyCopies(
  scans: Scan[],
  gone: Line[],
  { diary, ledger, justAdded }: Following,
): Promise<Line[]> {
  if (gone.length === 0) return [];
  const originals = new Map(gone.filter(({ id }) => !justAdded.has(id)).map((line) => [line.hash, line]));
  const untouched = (await diary.get([...justAdded.keys()])).filter(({ revision }) => revision === 1);
  return untouched.flatMap(({ id }) => {
    const copy = ledger.lineOf(id);
    const scan = scans.find(({ folder }) => folder.id === copy?.folderId);
    if (!copy || !scan?.listing.files.has(copy.path) || scan.known.get(copy.path)?.length !== 1) return [];
    if (!originals.delete(copy.hash)) return [];
    scan.forced.add(copy.path);
    return copy;
  });
}

function areMany(count: number, { known, listing }: Scan): boolean {
  if (count > 0 && listing.files.size === 0) return true;
  return count >= MANY.always || (count >= MANY.least && count >= known.size * MANY.share);
}

async function followStage(scans: Scan[], stage: Stage, following: Following): Promise<Unshown[]> {
  const { diary, ledger } = following;
  const looks = scans.map((scan) => ({
    scan,
    wanted: scan.wanted(stage, stage === 'loose' ? ledger.linesOf(scan.folder.id) : []),
  }));
  const goneLines = (): Line[] =>
    looks.flatMap(({ scan, wanted }) => linesAt(scan, scan.gone(stage, wanted)));
  const copies = following.justAdded.size > 0 ? await hastyCopies(scans, goneLines(), following) : [];
  const arrivals: Arrival[] = [];
  for (const { scan, wanted } of looks) {
    for (const arrival of await scan.read(stage, wanted)) arrivals.push(arrival);
  }
  const reread = arrivals.flatMap(({ scan, path }) => linesAt(scan, [path]));
  const changed = [...goneLines(), ...reread.filter((line) => !copies.includes(line))];
  const { placements, lost, dropped } = await planNotes(arrivals, changed, following);

  const trashed = dropped.map(({ id }) => id);
  // Nothing is lost with these: a picture that a note has begun to show, and a copy that was never more than that.
  const needless = copies.filter((line) => reread.includes(line)).map(({ id }) => id);
  for (const scan of scans) {
    const own = lost.filter(({ folderId }) => folderId === scan.folder.id);
    const vanished = own.filter(({ path }) => !scan.listing.files.has(path));
    const isMany = scan.folder.vanished.length > 0 || areMany(vanished.length, scan);
    const isAsked = ({ path }: Former): boolean => isMany || scan.askedAbout.has(path);
    const [held, few] = partition(vanished, isAsked);
    scan.folder.vanished = [...scan.folder.vanished, ...held.map(({ path }) => path)].sort();
    trashed.push(...idsOf(few));
    for (const former of own.filter(({ path }) => scan.listing.files.has(path))) {
      const isPlain = former.memories.every(({ starred, tags }) => !starred && tags.length === 0);
      (stage === 'loose' && isPlain ? needless : trashed).push(...idsOf([former]));
    }
  }
  const unshown = await writeNotes(placements, following);
  await releaseNotes(diary, trashed, 'trash');
  if (needless.length > 0) await following.purge(needless);
  await ledger.catchUp();
  return unshown;
}

/** Brings the diary level with some folders, all at once so that a move between two of them is seen as one. */
export async function followFolders(scans: Scan[], following: Following): Promise<void> {
  for (const scan of scans) await scan.readSettings();
  const ofNotes = await followStage(scans, 'note', following);
  await eraseUnshown(following.diary, [...ofNotes, ...(await followStage(scans, 'loose', following))]);
}

/** The quick way for edits to known notes, whose cost does not grow with the folder. False if a full rescan must follow. */
export async function followEdits(scan: Scan, following: Following): Promise<boolean> {
  const paths = [...scan.forced];
  const lines = linesAt(scan, paths);
  const files = new Map(paths.map((path) => [path, scan.listing.files.get(path)?.file as File]));
  const { dayOrder } = scan.folder;
  const arrivals = await scan.read('note', files);
  const isPlainEdit = ({ path, uses, needsOrder }: Arrival): boolean =>
    String(scan.known.get(path)?.[0]?.uses) === String(uses) && (dayOrder !== undefined || !needsOrder);
  if (arrivals.length < paths.length || scan.folder.dayOrder !== dayOrder || !arrivals.every(isPlainEdit))
    return false;
  const { placements, lost, dropped } = await planNotes(arrivals, lines, following);
  await eraseUnshown(following.diary, await writeNotes(placements, following));
  await releaseNotes(following.diary, [...idsOf(lost), ...dropped.map(({ id }) => id)], 'trash');
  return scan.faults.size === 0;
}
