import { once } from 'es-toolkit';
import { listOf } from '../../../base/lists.ts';
import type { Memory } from '../../../diary/memory.ts';
import { baseName, folderOf } from '../../../formats/paths.ts';
import { SAME_ENTRY_OVERLAP, shareKept, vocabularyOf } from '../import/vocabulary.ts';
import type { Arrival } from './scan.ts';

/** A file that has moved and changed at once must also be this much the old one, or any long note would hold a short one. */
const LEAST_OLD_SHARE = 0.3;
/** Comparing each new file with each lost one stops here, and only those of one name are compared. */
const MOST_COMPARISONS = 250_000;

/** The notes that one file gave at an earlier time. */
export interface Former {
  folderId: string | null;
  path: string;
  hash: string;
  memories: Memory[];
}

/** Groups notes by the file that they came from. */
export function formersOf(memories: Memory[]): Former[] {
  const byFile = new Map<string, Former>();
  for (const memory of memories.toSorted((a, b) => a.sequence - b.sequence)) {
    if (!memory.note) continue;
    const { folderId, path, hash } = memory.note;
    const key = JSON.stringify([folderId, path, folderId ? null : hash]);
    const former = byFile.get(key) ?? { folderId, path, hash, memories: [] };
    byFile.set(key, former);
    former.memories.push(memory);
  }
  return [...byFile.values()];
}

interface Words {
  list: string[];
  set: Set<string>;
}

function wordsOf(texts: { text: string }[]): Words {
  const list = texts.flatMap(vocabularyOf);
  return { list, set: new Set(list) };
}

/** Says which notes each file that was read is the new state of, so that they keep their ids and all that hangs on those. */
export class Pairing {
  readonly pairs = new Map<Arrival, Former>();
  readonly #arrivals: Arrival[];
  readonly #taken = new Set<Former>();
  readonly #words = new Map<Arrival | Former, Words>();

  constructor(arrivals: Arrival[]) {
    this.#arrivals = arrivals;
  }

  get unpaired(): Arrival[] {
    return this.#arrivals.filter((arrival) => !this.pairs.has(arrival));
  }

  isTaken(former: Former): boolean {
    return this.#taken.has(former);
  }

  /** With the linked notes whose files changed or went. The order tells an edit from a swap, and a copy from a move. */
  withLinked(formers: Former[]): void {
    const placeOf = ({ folderId, path }: Former): string => `${folderId}/${path}`;
    const place = ({ scan, path }: Arrival): string => `${scan.folder.id}/${path}`;
    const isSame = (arrival: Arrival, former: Former): boolean => arrival.hash === former.hash;
    const moved = once(() => {
      const free = new Set(formers.filter((former) => !this.isTaken(former)).map(({ hash }) => hash));
      return new Set(this.unpaired.filter(({ hash }) => free.has(hash)));
    });
    this.#pairBy(formers, placeOf, place, isSame);
    this.#pairBy(
      formers,
      placeOf,
      place,
      (arrival, former) => !moved().has(arrival) && this.#likeness(arrival, former) > 0,
    );
    this.#pairByHash(formers);
    this.#pairBy(formers, placeOf, place);
    this.#pairByWords(formers);
  }

  /** With notes that follow no file: in the trash since theirs went, or kept when their folder was unlinked. */
  withReleased(formers: Former[]): void {
    const inFolder = ({ path }: { path: string }): string => path.slice(path.indexOf('/'));
    this.#pairByHash(formers);
    this.#pairBy(formers, inFolder, inFolder, (arrival, former) => this.#likeness(arrival, former) > 0);
  }

  /** Of several identical files, the one of the same name goes first, then the one in the same folder. */
  #pairByHash(formers: Former[]): void {
    for (const part of [(path: string) => path, baseName, folderOf, () => '']) {
      const key = ({ hash, path }: Arrival | Former): string => `${hash}/${part(path)}`;
      this.#pairBy(formers, key, key);
    }
  }

  #pairBy(
    formers: Former[],
    keyOfFormer: (former: Former) => string,
    keyOfArrival: (arrival: Arrival) => string,
    fits: (arrival: Arrival, former: Former) => boolean = () => true,
  ): void {
    const byKey = new Map<string, Former[]>();
    for (const former of formers) if (!this.isTaken(former)) listOf(byKey, keyOfFormer(former)).push(former);
    for (const arrival of byKey.size > 0 ? this.unpaired : []) {
      const former = byKey
        .get(keyOfArrival(arrival))
        ?.find((one) => !this.isTaken(one) && fits(arrival, one));
      if (former) this.#pair(arrival, former);
    }
  }

  #pairByWords(formers: Former[]): void {
    const free = formers.filter((former) => !this.isTaken(former));
    const { unpaired } = this;
    if (free.length * unpaired.length > MOST_COMPARISONS) {
      const name = ({ path }: Arrival | Former): string => baseName(path);
      this.#pairBy(free, name, name, (arrival, former) => this.#likeness(arrival, former) > 0);
      return;
    }
    const likely = unpaired
      .flatMap((arrival) =>
        free.map((former) => ({ arrival, former, likeness: this.#likeness(arrival, former) })),
      )
      .filter(({ likeness }) => likeness > 0)
      .sort((a, b) => b.likeness - a.likeness);
    for (const { arrival, former } of likely) {
      if (!this.pairs.has(arrival) && !this.isTaken(former)) this.#pair(arrival, former);
    }
  }

  /** Zero unless one reads like an edit of the other. */
  #likeness(arrival: Arrival, former: Former): number {
    const now = this.#words.get(arrival) ?? wordsOf(arrival.notes.map(({ draft }) => draft));
    const then = this.#words.get(former) ?? wordsOf(former.memories);
    this.#words.set(arrival, now).set(former, then);
    const kept = then.list.length > 0 ? shareKept(then.list, now.set) : 0;
    const old = kept >= SAME_ENTRY_OVERLAP ? shareKept(now.list, then.set) : 0;
    return old >= LEAST_OLD_SHARE ? kept + old : 0;
  }

  #pair(arrival: Arrival, former: Former): void {
    this.pairs.set(arrival, former);
    this.#taken.add(former);
  }
}

/** For each note of a file, the memory that it replaces. In a run of dated entries that goes by text, then by date. */
export function pairParts({ notes }: Arrival, memories: Memory[]): (Memory | undefined)[] {
  if (notes.length === 1 && memories.length === 1) return memories;
  const free = new Set(memories);
  const targets: (Memory | undefined)[] = notes.map(() => undefined);
  type Part = Pick<Memory, 'when' | 'text'>;
  const textOf = (part: Part): string => vocabularyOf(part).join(' ');
  const keys = [(part: Part) => `${part.when} ${textOf(part)}`, textOf, ({ when }: Part) => String(when)];
  // A file that was one note and is now several, or the other way round, keeps its first.
  if (Math.min(notes.length, memories.length) === 1) keys.push(() => '');
  for (const keyOf of keys) {
    const byKey = new Map<string, Memory[]>();
    for (const memory of free) listOf(byKey, keyOf(memory)).push(memory);
    notes.forEach(({ draft }, at) => {
      targets[at] ??= byKey.get(keyOf(draft))?.shift();
      if (targets[at]) free.delete(targets[at]);
    });
  }
  return targets;
}
