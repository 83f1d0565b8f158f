import { defineApi } from '../../host/context.ts';

export const createJobsApi = defineApi((context) => ({
  /** The job's own call then fails with the code `cancelled`. */
  cancel: async (jobId: string): Promise<void> => context.cancelJob(jobId),
}));
