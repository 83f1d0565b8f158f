import type { EngineContext } from './context.ts';

/** The parts of the API. Each loads when first called, so that opening the diary never waits for an importer. */
export const PARTS = {
  backup: async (context: EngineContext) => (await import('./apis/backup.ts')).createBackupApi(context),
  browse: async (context: EngineContext) => (await import('./apis/browse.ts')).createBrowseApi(context),
  encoder: async (context: EngineContext) => (await import('./apis/encoder.ts')).createEncoderApi(context),
  exports: async (context: EngineContext) => (await import('./apis/exports.ts')).createExportsApi(context),
  imports: async (context: EngineContext) => (await import('./apis/imports.ts')).createImportsApi(context),
  jobs: async (context: EngineContext) => (await import('./apis/jobs.ts')).createJobsApi(context),
  memories: async (context: EngineContext) => (await import('./apis/memories.ts')).createMemoriesApi(context),
  search: async (context: EngineContext) => (await import('./apis/search.ts')).createSearchApi(context),
  settings: async (context: EngineContext) => (await import('./apis/settings.ts')).createSettingsApi(context),
  teach: async (context: EngineContext) => (await import('./apis/teach.ts')).createTeachApi(context),
  vault: async (context: EngineContext) => (await import('./apis/vault.ts')).createVaultApi(context),
  views: async (context: EngineContext) => (await import('./apis/views.ts')).createViewsApi(context),
};

export type PartName = keyof typeof PARTS;

export type EngineApi = { [Name in PartName]: Awaited<ReturnType<(typeof PARTS)[Name]>> };
