import { create, insertMultiple, load, type RawData, save, search } from '@orama/orama';
import { type IDBPDatabase, openDB } from 'idb';
import type { Recording } from '../recordings.ts';
import { timeMs } from '../statistics.ts';
import { copier } from './copies.ts';
import { ask } from './fetching.ts';
import { memoryBytes, offer } from './offer.ts';

const RESULTS = 10;
const TABLE = 'saved';
const KEY = 'orama';

const orama = create({ schema: { text: 'string', embedding: 'vector[384]' } as const });

function openDatabase(): Promise<IDBPDatabase> {
  return openDB('orama', 1, { upgrade: (created) => void created.createObjectStore(TABLE) });
}

async function find(term: string, value: number[]): Promise<string[]> {
  const { hits } = await search(orama, {
    mode: 'hybrid',
    term,
    vector: { value, property: 'embedding' },
    limit: RESULTS,
  });
  return hits.map((hit) => hit.document.text);
}

/**
 * Orama with its default settings. It is stored as the object that `save` gives: its persistence plug-in
 * would make one string of that, and at the largest size the object alone is longer than a string may be.
 */
export const oramaBench = offer({
  async build(size: number): Promise<void> {
    const vectorOf = copier(await ask<Recording>('peer-recording'), 384);
    const inputs = await ask<string[]>('inputs', size);
    await insertMultiple(
      orama,
      inputs.map((text) => ({ text, embedding: Array.from(vectorOf(text)) })),
    );
    await (await openDatabase()).put(TABLE, save(orama), KEY);
  },

  /** Returns the time since the page began to load. */
  async openAndShow(term: string, vector: number[]): Promise<number> {
    load(orama, (await (await openDatabase()).get(TABLE, KEY)) as RawData);
    const found = await find(term, vector);
    if (found.length === 0) throw new Error('Orama found nothing.');
    document.body.textContent = found.join('\n');
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now();
  },

  query: (term: string, vector: number[]) => timeMs(() => find(term, vector)),
  memoryBytes,
});
