import { debounce } from 'es-toolkit';
import { hasCode } from '../../../base/errors.ts';
import type { EngineContext, OpenDiary } from '../../host/context.ts';
import type { Encoders } from '../../indexing/encoders.ts';

const QUIET_MS = 300;

/** Gets search ready once the model has loaded. Returns the way to stop. */
export function warmUpWhenIdle(
  opened: OpenDiary,
  encoders: Encoders,
  listen: EngineContext['listen'],
): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;

  function warmUp(): void {
    if (encoders.status('text').phase !== 'ready') return;
    stopListening();
    import('./rehearsal.ts')
      .then(({ rehearse }) => rehearse(opened, signal))
      .catch((error: unknown) => {
        if (!signal.aborted && !hasCode(error, 'locked')) console.error(error);
      });
  }

  const soon = debounce(warmUp, QUIET_MS, { signal });
  const stopListening = listen((topic) => topic === 'encoder' && soon());
  soon();

  return () => {
    stopping.abort();
    stopListening();
  };
}
