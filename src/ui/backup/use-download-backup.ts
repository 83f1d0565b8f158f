import { engine } from '../bridge/engine.ts';
import { type JobHandle, useJob } from '../bridge/use-job.ts';
import { download } from '../kit/download.ts';
import { formatBytes, formatCount } from '../kit/format.ts';
import { showError, showToast } from '../kit/toast.tsx';

export function useDownloadBackup(): { job: JobHandle; start: (options: { hasIndex: boolean }) => void } {
  const job = useJob();

  async function backUp(options: { hasIndex: boolean }): Promise<void> {
    const file = await job.run((jobId) => engine.backup.create(jobId, options));
    download(file.content, file.name);
    const kind = file.isEncrypted ? 'An encrypted backup' : 'A backup';
    showToast(
      `${kind} of ${formatCount(file.entryCount)} (${formatBytes(file.content.size)}) was handed to your browser. Check that it is saved.`,
    );
    if (file.leftOutCount > 0) {
      showError(
        `The backup lacks ${formatCount(file.leftOutCount, 'damaged item')}. Keep your earlier backups.`,
      );
    }
  }

  return { job, start: (options) => void backUp(options).catch(showError) };
}
