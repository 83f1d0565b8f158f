import type { EngineContext } from './context.ts';

/** The parts of the API. Each loads when first called, so that opening the diary never waits for an importer. */
export const PARTS = {
  backup: async (context: EngineContext) =>
    (await import('../features/backup/api.ts')).createBackupApi(context),
  browse: async (context: EngineContext) =>
    (await import('../features/browse/api.ts')).createBrowseApi(context),
  encoder: async (context: EngineContext) =>
    (await import('../features/models/api.ts')).createEncoderApi(context),
  exports: async (context: EngineContext) =>
    (await import('../features/export/api.ts')).createExportsApi(context),
  imports: async (context: EngineContext) =>
    (await import('../features/import/api.ts')).createImportsApi(context),
  jobs: async (context: EngineContext) => (await import('../features/jobs/api.ts')).createJobsApi(context),
  memories: async (context: EngineContext) =>
    (await import('../features/entries/api.ts')).createMemoriesApi(context),
  search: async (context: EngineContext) =>
    (await import('../features/search/api.ts')).createSearchApi(context),
  settings: async (context: EngineContext) =>
    (await import('../features/settings/api.ts')).createSettingsApi(context),
  teach: async (context: EngineContext) => (await import('../features/teach/api.ts')).createTeachApi(context),
  lock: async (context: EngineContext) => (await import('../features/lock/api.ts')).createLockApi(context),
  views: async (context: EngineContext) => (await import('../features/views/api.ts')).createViewsApi(context),
};

export type PartName = keyof typeof PARTS;

export type EngineApi = { [Name in PartName]: Awaited<ReturnType<(typeof PARTS)[Name]>> };
