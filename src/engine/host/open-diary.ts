import { DiaryError, hasCode } from '../../base/errors.ts';
import type { Release } from '../../base/locks.ts';
import { queryProblem } from '../../diary/query-limit.ts';
import type { Settings } from '../../diary/settings.ts';
import { localWallClock } from '../../diary/when.ts';
import type { SearchResponse } from '../../search/types.ts';
import type { Stores } from '../../store/types.ts';
import { hemisphereOf, readSettings } from '../features/settings/settings.ts';
import { forgetMemories } from '../features/teach/forget.ts';
import { prepareTeachWhenIdle } from '../features/teach/idle.ts';
import { type IndexingServices, TabIndexing } from '../indexing/tab-indexing.ts';
import type { OpenDiary, Question } from './context.ts';

const DEFAULT_LIMIT = 20;

export interface ClosableDiary extends OpenDiary {
  close(): Promise<void>;
}

export function openDiary(stores: Stores, services: IndexingServices, onClosed: Release): ClosableDiary {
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

  async function search(question: Question): Promise<SearchResponse> {
    const problem = queryProblem(question.text);
    if (problem) throw new DiaryError('bad-input', problem);
    const request = {
      ...question,
      now: question.now ?? localWallClock(),
      limit: question.limit ?? DEFAULT_LIMIT,
      hemisphere: hemisphereOf((await settings()).hemisphere),
    };
    const index = await indexing.index();
    try {
      return await index.search(request, services.encoder.current());
    } catch (error) {
      if (hasCode(error, 'damaged')) await indexing.repair(index);
      else if (!hasCode(error, 'model-unavailable')) throw error;
      return (await indexing.index()).search(request, null);
    }
  }

  async function purge(ids: string[]): Promise<void> {
    await indexing.purgeAfter(async () => {
      await forgetMemories(diary, ids);
      await diary.purge(ids);
    });
  }

  const opened: ClosableDiary = {
    diary,
    settings,
    search,
    purge,
    index: () => indexing.index(),
    indexingStatus: () => indexing.status(),
    flushIndex: () => indexing.flush(),
    async close() {
      stopListening();
      stopPreparingTeach();
      await indexing.close().finally(onClosed);
    },
  };
  const stopPreparingTeach = prepareTeachWhenIdle(opened, services.listen);
  return opened;
}
