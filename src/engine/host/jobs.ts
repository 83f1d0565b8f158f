import { DiaryError } from '../../base/errors.ts';
import type { EngineContext, Job } from './context.ts';
import type { EngineEvent } from './events.ts';

const REPORT_INTERVAL_MS = 100;

export function createJobs(emit: (event: EngineEvent) => void): Pick<EngineContext, 'runJob' | 'cancelJob'> {
  const running = new Map<string, AbortController>();
  return {
    async runJob<T>(jobId: string, work: (job: Job) => Promise<T>): Promise<T> {
      const controller = new AbortController();
      running.set(jobId, controller);
      let last = { at: 0, label: '' };
      const report: Job['report'] = (progress) => {
        const isNews = progress.label !== last.label || progress.done === progress.total;
        if (!isNews && Date.now() - last.at < REPORT_INTERVAL_MS) return;
        last = { at: Date.now(), label: progress.label };
        emit({ type: 'job', progress: { ...progress, jobId } });
      };
      try {
        return await work({ signal: controller.signal, report });
      } finally {
        running.delete(jobId);
      }
    },

    cancelJob(jobId) {
      running.get(jobId)?.abort(new DiaryError('cancelled', 'Cancelled.'));
    },
  };
}
