import type { KeptOut } from '../../diary/catalogue.ts';
import { engine } from '../bridge/engine.ts';
import { showToast } from '../kit/toast.tsx';

/** `what` completes the sentence "… is kept out". */
export async function keepOut(added: Partial<KeptOut>, what: string): Promise<void> {
  await engine.browse.keepOut(added);
  showToast(`${what} is kept out of On this day and related memories.`, {
    undo: () => engine.browse.letIn(added),
  });
}

export async function letIn(removed: Partial<KeptOut>, what: string): Promise<void> {
  await engine.browse.letIn(removed);
  showToast(`${what} is no longer kept out.`, { undo: () => engine.browse.keepOut(removed) });
}
