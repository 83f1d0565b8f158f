import { delay } from 'es-toolkit';
import type { OpenDiary } from '../../host/context.ts';

const REHEARSAL_MS = 600;
/** Between them they have a date, a question and a quotation. Their results are thrown away. */
const QUERIES = [
  'a picnic by the river last spring',
  'when did we move house',
  'letters from home on a Sunday evening',
  '"the garden" three years ago',
];

/**
 * Reads a small diary into memory and runs a few searches, so that the first keys meet compiled code. A real search
 * ends the rehearsal.
 */
export async function rehearse(opened: OpenDiary, signal: AbortSignal): Promise<void> {
  const index = await opened.index();
  await index.loadIfSmall();
  if (index.progress().embedded === 0) return;
  const until = Date.now() + REHEARSAL_MS;
  for (let round = 0; Date.now() < until && opened.searchedAt() === 0 && !signal.aborted; round++) {
    await opened.rehearse({ text: QUERIES[round % QUERIES.length] as string });
    // A timer, unlike a promise, lets a real search in.
    await delay(0);
  }
}
