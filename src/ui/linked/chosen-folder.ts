import type { FolderSource } from '../../engine/contract.ts';
import { createSlot } from '../kit/slot.ts';

/** A folder that was picked on another screen, until the import screen takes it. */
export const chosenFolder = createSlot<FolderSource | null>(null);
