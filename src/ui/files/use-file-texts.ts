import type { FileText } from '../../diary/file-text.ts';
import { useEngineCall } from '../bridge/queries.ts';

/** What each reader has made of an attachment. Undefined while it loads. */
export function useFileTexts(fileId: string): FileText[] | undefined {
  return useEngineCall('files', 'texts', [fileId], { topics: ['files'] }).data;
}
