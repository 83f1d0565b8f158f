import { useEffect } from 'react';
import { randomId } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import { useMemoryCount } from '../bridge/use-memory-count.ts';
import { askForPersistence } from './persistence.ts';

/** Leaves the first moments to loading the index and the model. */
const FIRST_UPKEEP_MS = 30_000;
const UPKEEP_INTERVAL_MS = 30 * 60_000;

/** Once there is something to lose, asks the browser to keep it, and sees to the automatic backups. */
export function useUpkeep(): void {
  const hasEntries = (useMemoryCount().data ?? 0) > 0;

  useEffect(() => {
    if (!hasEntries) return;
    const ask = (): void => void askForPersistence();
    const keepUp = (): void => void engine.backup.keepUp(randomId()).catch(console.error);
    ask();
    // Browsers that refused before say yes to an installed app.
    addEventListener('appinstalled', ask);
    const first = setTimeout(keepUp, FIRST_UPKEEP_MS);
    const later = setInterval(keepUp, UPKEEP_INTERVAL_MS);
    return () => {
      removeEventListener('appinstalled', ask);
      clearTimeout(first);
      clearInterval(later);
    };
  }, [hasEntries]);
}
