import type { UseQueryResult } from '@tanstack/react-query';
import { randomId } from '../../diary/memory.ts';
import type { LinkedFolder } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { pickFolderToLink } from '../import/pick-folder.ts';
import { showError, showToast } from '../kit/toast.tsx';

interface Permitted extends FileSystemDirectoryHandle {
  requestPermission?(options: { mode: 'read' }): Promise<PermissionState>;
}

export function useLinkedFolders(): UseQueryResult<LinkedFolder[]> {
  return useEngineCall('linked', 'list', [], { topics: ['linked'] });
}

export function chooseAgain({ id, name }: LinkedFolder): void {
  pickFolderToLink((source) => {
    engine.linked
      .reconnect(randomId(), id, source)
      .then(() => showToast(`“${name}” is up to date.`), showError);
  });
}

/** Asks for permission, or looks whether a drive is back. Only if that does not help must the folder be found again. */
export async function reconnect(folder: LinkedFolder): Promise<void> {
  const handle: Permitted | null = await engine.linked.handle(folder.id);
  const permission = (await handle?.requestPermission?.({ mode: 'read' })) ?? 'granted';
  if (permission !== 'granted')
    return showToast(`The browser may not read “${folder.name}”, so its notes stay as they are.`);
  const isThere = await handle
    ?.keys()
    .next()
    .catch(() => null);
  if (isThere) await engine.linked.rescan();
  else chooseAgain(folder);
}
