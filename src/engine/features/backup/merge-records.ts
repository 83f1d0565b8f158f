import { isRecord, type Json } from '../../../diary/memory.ts';
import { canonicalJson, type StoredRecord } from '../../../diary/stored-forms.ts';
import { isWellFormed } from '../../../store/record-schemas.ts';

/** Lists are joined, so that whatever either side keeps out of sight stays out. Otherwise the own choice wins. */
function mergeSettings(own: Json | undefined, incoming: Json): Json {
  if (Array.isArray(own) && Array.isArray(incoming)) {
    return [...new Map([...own, ...incoming].map((item) => [canonicalJson(item), item])).values()];
  }
  if (isRecord(own) && isRecord(incoming)) {
    const merged = Object.entries(incoming).map(
      ([key, value]) => [key, mergeSettings(own[key], value)] as const,
    );
    return { ...own, ...Object.fromEntries(merged) };
  }
  return own === undefined ? incoming : own;
}

const keyOf = ({ collection, id }: StoredRecord): string => JSON.stringify([collection, id]);

/** The records to store when a backup is merged into a diary that is in use. */
export function mergeRecords(own: StoredRecord[], incoming: StoredRecord[]): StoredRecord[] {
  const ownRecords = new Map(own.map((record) => [keyOf(record), record]));
  return incoming.flatMap((record) => {
    const ownRecord = ownRecords.get(keyOf(record));
    if (!ownRecord) return [record];
    // A record of the wrong shape spoils none that is here, and is repaired by a sound one.
    if (!isWellFormed(record)) return [];
    if (!isWellFormed(ownRecord)) return [record];
    return record.collection === 'settings'
      ? [{ ...record, value: mergeSettings(ownRecord.value, record.value) }]
      : [];
  });
}
