import type { FileText } from '../../diary/file-text.ts';
import { useFileTexts } from '../files/use-file-texts.ts';

/** Undefined while it loads, and null if the file has not been listened to. */
export function useTranscript(fileId: string): FileText | null | undefined {
  const texts = useFileTexts(fileId);
  return texts && (texts.find(({ by }) => by === 'speech') ?? null);
}
