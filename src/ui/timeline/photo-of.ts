import type { Attachment, Memory } from '../../diary/memory.ts';
import { mediaKindOf } from '../kit/attachments.ts';

export function photoOf(memories: readonly Memory[]): Attachment | undefined {
  return memories.flatMap((memory) => memory.attachments).find((file) => mediaKindOf(file) === 'image');
}
