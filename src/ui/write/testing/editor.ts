import type { Memory } from '../../../diary/memory.ts';
import { createMemoriesApi } from '../../../engine/features/entries/api.ts';
import type { EngineContext, OpenDiary } from '../../../engine/host/context.ts';
import { openVault } from '../../../store/testing/vaults.ts';
import { createEditSession } from '../edit-session.ts';
import { statusOf } from '../edit-state.ts';

/** The engine's own API over the real store. */
export async function openDiary() {
  const { diary: store } = await openVault().stores();
  const open = {
    diary: store,
    purge: (ids) => store.purge(ids),
    eraseAttachment: (id, file) => store.eraseAttachment(id, file),
  } as OpenDiary;
  const context: Partial<EngineContext> = { open: async () => open };
  const diary = createMemoriesApi(context as EngineContext);
  function openEditor(initial: Memory) {
    const session = createEditSession(initial, diary);
    return { session, initial, close: session.open(), status: () => statusOf(session.state.get()) };
  }
  return { store, diary, openEditor };
}

export type OpenEditor = ReturnType<Awaited<ReturnType<typeof openDiary>>['openEditor']>;

export const fileNamed = (name: string) => new File([`the bytes of ${name}`], name);
export const namesOf = (memory: Memory) => memory.attachments.map(({ name }) => name);
