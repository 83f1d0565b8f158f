import { debounce, delay } from 'es-toolkit';
import { hasCode } from '../../../base/errors.ts';
import type { EngineContext, OpenDiary } from '../../host/context.ts';

/** Longer than a writer's pause between two sentences. */
const QUIET_MS = 5000;
/** The work stands still until this long after a search, whose next key would wait behind it. */
const SEARCH_PAUSE_MS = 2000;

/** Gets Teach ready whenever the diary has been left alone for a while. Returns the way to stop. */
export function prepareTeachWhenIdle(opened: OpenDiary, listen: EngineContext['listen']): () => void {
  let changes = 0;

  async function prepare(): Promise<void> {
    if (opened.indexingStatus().phase === 'reading') return soon();
    const changesAtStart = changes;
    const { prepareTeach } = await import('./prepare.ts');
    await prepareTeach(opened, async () => {
      while (Date.now() - opened.searchedAt() < SEARCH_PAUSE_MS) await delay(SEARCH_PAUSE_MS / 4);
      return changes === changesAtStart;
    });
  }

  const soon = debounce(() => {
    prepare().catch((error: unknown) => {
      if (!hasCode(error, 'locked') && !hasCode(error, 'cancelled')) console.error(error);
    });
  }, QUIET_MS);
  const stopListening = listen((topic) => {
    if (topic !== 'memories' && topic !== 'knowledge') return;
    changes += 1;
    soon();
  });
  soon();

  return () => {
    changes += 1;
    stopListening();
    soon.cancel();
  };
}
