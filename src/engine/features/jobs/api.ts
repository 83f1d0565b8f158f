import type { EngineContext } from '../../host/context.ts';

export interface JobsApi {
  /** The job's own call then fails with the code `cancelled`. */
  cancel(jobId: string): Promise<void>;
}

export function createJobsApi(context: EngineContext): JobsApi {
  return { cancel: async (jobId) => context.cancelJob(jobId) };
}
