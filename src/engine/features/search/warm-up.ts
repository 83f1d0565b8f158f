import { debounce, delay } from 'es-toolkit';
import { hasCode } from '../../../base/errors.ts';
import type { EngineContext, OpenDiary } from '../../host/context.ts';
import type { Encoders } from '../../indexing/encoders.ts';

const QUIET_MS = 300;
const REHEARSAL_MS = 600;
/** Between them they have a date, a question and a quotation. Their results are thrown away. */
const REHEARSALS = [
  'a picnic by the river last spring',
  'when did we move house',
  'letters from home on a Sunday evening',
  '"the garden" three years ago',
];

/**
 * Once the model has loaded, reads a small diary into memory and rehearses a few searches, so that the first keys
 * meet compiled code. A real search ends the rehearsal. Returns the way to stop.
 */
export function warmUpWhenIdle(
  opened: OpenDiary,
  encoders: Encoders,
  listen: EngineContext['listen'],
): () => void {
  let isStopped = false;

  async function warmUp(): Promise<void> {
    if (encoders.status('text').phase !== 'ready') return;
    stopListening();
    const index = await opened.index();
    await index.loadIfSmall();
    if (index.progress().embedded === 0) return;
    const until = Date.now() + REHEARSAL_MS;
    for (let round = 0; Date.now() < until && opened.searchedAt() === 0 && !isStopped; round++) {
      await opened.rehearse({ text: REHEARSALS[round % REHEARSALS.length] as string });
      // A timer, unlike a promise, lets a real search in.
      await delay(0);
    }
  }

  const soon = debounce(() => {
    warmUp().catch((error: unknown) => {
      if (!isStopped && !hasCode(error, 'locked')) console.error(error);
    });
  }, QUIET_MS);
  const stopListening = listen((topic) => topic === 'encoder' && soon());
  soon();

  return () => {
    isStopped = true;
    stopListening();
    soon.cancel();
  };
}
