import { useNavigate, useParams } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { createMemory, type Memory } from '../../diary/memory.ts';
import { localWallClock } from '../../diary/when.ts';
import { useViewState } from '../bridge/view-state.ts';
import { MissingEntry } from '../entry/MissingEntry.tsx';
import { useMemory } from '../entry/use-memory.ts';
import { Screen } from '../kit/Layout.tsx';
import { Failed, Loading } from '../kit/States.tsx';
import { OwnedByFile } from '../linked/OwnedByFile.tsx';
import { Editor } from './Editor.tsx';

/** One stay in the editor. It outlasts the change of address that follows a first save or a conflict. */
interface Sitting {
  key: number;
  openedId: string | undefined;
  addressId: string | undefined;
  storedId?: string;
}

export function WriteScreen(): ReactNode {
  const { id } = useParams({ strict: false });
  const navigate = useNavigate();
  const [sitting, setSitting] = useState<Sitting>({ key: 0, openedId: id, addressId: id });
  if (id !== sitting.addressId) {
    const isOwn = id !== undefined && id === sitting.storedId;
    setSitting(isOwn ? { ...sitting, addressId: id } : { key: sitting.key + 1, openedId: id, addressId: id });
  }

  function onStored(storedId: string): void {
    if (storedId === id) return;
    setSitting({ ...sitting, storedId });
    void navigate({
      to: '/write/$id',
      params: { id: storedId },
      replace: true,
      resetScroll: false,
      ignoreBlocker: true,
    });
  }

  return (
    <Screen title="Write" heading={null}>
      {sitting.openedId === undefined ? (
        <NewEntry key={sitting.key} onStored={onStored} />
      ) : (
        <StoredEntry key={sitting.key} id={sitting.openedId} onStored={onStored} />
      )}
    </Screen>
  );
}

interface OpenerProps {
  onStored: (id: string) => void;
}

/** Another screen may start an entry off: `createView({ 'new-entry': { when } })`. */
const NO_PRESET: Partial<Memory> = {};

function NewEntry({ onStored }: OpenerProps): ReactNode {
  const [preset] = useViewState('new-entry', NO_PRESET);
  const [memory] = useState(() => createMemory({ when: localWallClock(), ...preset }));
  return <Editor initial={memory} onStored={onStored} />;
}

function StoredEntry({ id, onStored }: OpenerProps & { id: string }): ReactNode {
  const query = useMemory(id);
  const [opened, setOpened] = useState<Memory | null>(null);
  // An edit that starts from a stale copy would be taken for a conflict.
  if (!opened && query.data && !query.isStale) setOpened(query.data);

  if (opened?.note?.folderId) return <OwnedByFile id={id} note={opened.note} />;
  if (opened) return <Editor initial={opened} onStored={onStored} />;
  if (query.error)
    return <Failed title="This entry could not be opened" error={query.error} onRetry={query.refetch} />;
  return query.data === null && !query.isStale ? <MissingEntry id={id} /> : <Loading />;
}
