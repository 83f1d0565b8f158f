import type { Release } from '../../base/locks.ts';
import type { Settings } from '../../diary/settings.ts';
import type { Stores } from '../../store/types.ts';
import { createSearching, type SearchServices } from '../features/search/searching.ts';
import { warmUpWhenIdle } from '../features/search/warm-up.ts';
import { readSettings } from '../features/settings/settings.ts';
import { prepareTeachWhenIdle } from '../features/teach/idle.ts';
import { type IndexingServices, TabIndexing } from '../indexing/tab-indexing.ts';
import type { OpenDiary } from './context.ts';

export interface ClosableDiary extends OpenDiary {
  close(): Promise<void>;
}

export function openDiary(
  stores: Stores,
  services: IndexingServices & SearchServices,
  onClosed: Release,
): ClosableDiary {
  const { diary } = stores;
  let cachedSettings: Settings | null = null;
  let settingsVersion = 0;
  // Listens before indexing does, which reads the settings as soon as it hears that they changed.
  const stopListening = services.listen((topic) => {
    if (topic !== 'settings') return;
    cachedSettings = null;
    settingsVersion += 1;
  });
  const indexing = new TabIndexing(stores, services, settings);

  async function settings(): Promise<Settings> {
    const version = settingsVersion;
    const current = cachedSettings ?? (await readSettings(diary));
    if (version === settingsVersion) cachedSettings = current;
    return current;
  }

  async function purge(ids: string[]): Promise<void> {
    const { forgetMemories } = await import('../features/teach/forget.ts');
    await indexing.purgeAfter(async () => {
      await forgetMemories(diary, ids);
      await diary.purge(ids);
      // It may name their files, and is made again when it is needed.
      await diary.collection('linked-ledger').clear();
    });
  }

  const opened: ClosableDiary = {
    diary,
    settings,
    ...createSearching(indexing, services, settings),
    purge,
    eraseAttachment: (id, attachmentId) => indexing.purgeAfter(() => diary.eraseAttachment(id, attachmentId)),
    index: () => indexing.index(),
    indexingStatus: () => indexing.status(),
    flushIndex: () => indexing.flush(),
    async close() {
      stopListening();
      stopPreparingTeach();
      stopWarmingUp();
      await indexing.close().finally(onClosed);
    },
  };
  const stopPreparingTeach = prepareTeachWhenIdle(opened, services.listen);
  const stopWarmingUp = warmUpWhenIdle(opened, services.encoders, services.listen);
  return opened;
}
