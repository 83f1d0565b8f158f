import { Link } from '@tanstack/react-router';
import { Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { TrashedMemory } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useViewState } from '../bridge/view-state.ts';
import { Button } from '../kit/Button.tsx';
import { CardList } from '../kit/CardList.tsx';
import { confirm } from '../kit/confirm.tsx';
import { EntryCard } from '../kit/EntryCard.tsx';
import { formatCount, formatInstant } from '../kit/format.ts';
import { Hint, Row, Screen } from '../kit/Layout.tsx';
import { Empty, Loaded } from '../kit/States.tsx';
import { showError, showToast } from '../kit/toast.tsx';
import { restoreEntries, useTrash } from './trash.ts';

const PAGE_SIZE = 50;

function confirmDeletion(count: number, action: string): Promise<boolean> {
  return confirm({
    title: `Delete ${formatCount(count)} for good?`,
    message:
      'The text, earlier versions and attached files will be erased from this diary. This cannot be undone.',
    action,
    isDestructive: true,
  });
}

export function TrashScreen(): ReactNode {
  const trash = useTrash();
  const [limit, setLimit] = useViewState('trash-limit', PAGE_SIZE);
  const [isDeleting, setDeleting] = useState(false);
  const allIds = trash.data?.map(({ memory }) => memory.id) ?? [];

  async function deleteForGood(ids: string[], action: string): Promise<void> {
    if (!(await confirmDeletion(ids.length, action))) return;
    setDeleting(true);
    await engine.memories
      .deleteFromTrash(ids)
      .then(() => showToast(`Deleted ${formatCount(ids.length)} for good.`), showError);
    setDeleting(false);
  }

  const actions = allIds.length > 0 && (
    <>
      <Button disabled={isDeleting} onClick={() => restoreEntries(allIds)}>
        Restore all
      </Button>
      <Button
        variant="danger"
        disabled={isDeleting}
        onClick={() => void deleteForGood(allIds, 'Empty the trash')}
      >
        {isDeleting ? 'Deleting…' : 'Empty the trash'}
      </Button>
    </>
  );

  return (
    <Screen title="Trash" lead="Deleted entries wait here until you empty the trash." actions={actions}>
      <Loaded query={trash}>
        {(trashed) =>
          trashed.length === 0 ? (
            <Empty icon={Trash2} title="The trash is empty">
              <Link to="/timeline">Go back to your entries</Link>
            </Empty>
          ) : (
            <CardList>
              {trashed.slice(0, limit).map((item) => (
                <TrashedCard
                  key={item.memory.id}
                  item={item}
                  onDelete={() => void deleteForGood([item.memory.id], 'Delete for good')}
                />
              ))}
            </CardList>
          )
        }
      </Loaded>
      {allIds.length > limit && <Button onClick={() => setLimit(limit + PAGE_SIZE)}>Show more</Button>}
    </Screen>
  );
}

function TrashedCard({ item, onDelete }: { item: TrashedMemory; onDelete: () => void }): ReactNode {
  return (
    <EntryCard as="li" memory={item.memory}>
      <Row>
        <Button size="small" icon={Undo2} onClick={() => restoreEntries([item.memory.id])}>
          Restore
        </Button>
        <Button size="small" variant="quiet" onClick={onDelete}>
          Delete for good
        </Button>
        <Hint>Deleted {formatInstant(item.trashedAt)}</Hint>
      </Row>
    </EntryCard>
  );
}
