/** The parts of the API. Each loads when first called, so that opening the diary never waits for an importer. */
export const PARTS = {
  backup: async () => (await import('../features/backup/api.ts')).createBackupApi,
  browse: async () => (await import('../features/browse/api.ts')).createBrowseApi,
  encoder: async () => (await import('../features/models/api.ts')).createEncoderApi,
  exports: async () => (await import('../features/export/api.ts')).createExportsApi,
  files: async () => (await import('../features/files/api.ts')).createFilesApi,
  imports: async () => (await import('../features/import/api.ts')).createImportsApi,
  jobs: async () => (await import('../features/jobs/api.ts')).createJobsApi,
  linked: async () => (await import('../features/linked/api.ts')).createLinkedApi,
  memories: async () => (await import('../features/entries/api.ts')).createMemoriesApi,
  packs: async () => (await import('../features/packs/api.ts')).createPacksApi,
  search: async () => (await import('../features/search/api.ts')).createSearchApi,
  settings: async () => (await import('../features/settings/api.ts')).createSettingsApi,
  teach: async () => (await import('../features/teach/api.ts')).createTeachApi,
  lock: async () => (await import('../features/lock/api.ts')).createLockApi,
  views: async () => (await import('../features/views/api.ts')).createViewsApi,
};

export type PartName = keyof typeof PARTS;

export type EngineApi = { [Name in PartName]: ReturnType<Awaited<ReturnType<(typeof PARTS)[Name]>>> };
