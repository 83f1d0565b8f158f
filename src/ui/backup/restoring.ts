import { createSlot } from '../kit/slot.ts';

/** The dialog belongs to no screen, because restoring replaces the empty screen that it was opened from. */
export const fileToRestore = createSlot<File | null>(null);

/** Opens the dialog that previews and restores a backup. */
export function offerRestore(file: File): void {
  fileToRestore.set(file);
}
