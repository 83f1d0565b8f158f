import type { FileText } from '../../diary/file-text.ts';
import { useEngineCall } from '../bridge/queries.ts';

/** Undefined while it loads, and null if the file has not been listened to. */
export function useTranscript(fileId: string): FileText | null | undefined {
  const { data } = useEngineCall('files', 'texts', [fileId], { topics: ['files'] });
  return data && (data.find(({ by }) => by === 'speech') ?? null);
}
