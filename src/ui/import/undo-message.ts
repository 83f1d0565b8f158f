import type { UndoOutcome } from '../../engine/contract.ts';
import { formatCount } from '../kit/format.ts';

export function undoMessage(opening: string, { trashed }: UndoOutcome): string {
  if (trashed === 0) return opening;
  return `${opening} ${formatCount(trashed)} that you had edited ${trashed === 1 ? 'is' : 'are'} in the trash.`;
}
