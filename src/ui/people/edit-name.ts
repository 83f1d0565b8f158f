import type { NameEdit } from '../../diary/facts.ts';
import type { NameChange } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { showToast } from '../kit/toast.tsx';

function offerUndo(message: string, undoing: NameChange): void {
  showToast(message, { undo: () => engine.browse.applyNameChange(undoing) });
}

export async function editName(edit: NameEdit, message: string): Promise<void> {
  offerUndo(message, await engine.browse.editName(edit));
}

export async function forgetNameEdit(edit: NameEdit): Promise<void> {
  offerUndo(`“${edit.name}” is back as it was.`, await engine.browse.forgetNameEdit(edit));
}
