import { DEFAULT_SETTINGS, type Settings } from '../../diary/settings.ts';
import { engine } from './engine.ts';
import { queryClient, useEngineQuery } from './queries.ts';

const KEY = ['settings'];

export interface SettingsHandle {
  /** The defaults until loaded. */
  settings: Settings;
  isLoaded: boolean;
  /** Shows the change at once, and takes it back and rejects if it cannot be stored. */
  update: (change: Partial<Settings>) => Promise<void>;
}

async function update(change: Partial<Settings>): Promise<void> {
  queryClient.setQueryData<Settings>(KEY, (current) => current && { ...current, ...change });
  try {
    await engine.settings.update(change);
  } catch (error) {
    void queryClient.invalidateQueries({ queryKey: KEY });
    throw error;
  }
}

export function useSettings(): SettingsHandle {
  const { data } = useEngineQuery({
    key: KEY,
    topics: ['settings', 'lock'],
    load: () => engine.settings.get(),
  });
  return { settings: data ?? DEFAULT_SETTINGS, isLoaded: data !== undefined, update };
}
