import { Tag, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { ExportButton } from '../export/ExportButton.tsx';
import { Button } from '../kit/Button.tsx';
import { confirm } from '../kit/confirm.tsx';
import { formatCount, formatNumber } from '../kit/format.ts';
import { Row } from '../kit/Layout.tsx';
import { showError } from '../kit/toast.tsx';
import { useShortcuts } from '../kit/use-shortcuts.ts';
import { trashEntries } from '../trash/trash.ts';
import { TagDialog } from './TagDialog.tsx';
import styles from './Timeline.module.css';
import type { Selection } from './use-selection.ts';

/** Beyond this many, some of what goes has not been on screen. */
const CONFIRM_ABOVE = 50;

async function moveToTrash(ids: string[]): Promise<boolean> {
  const isAgreed =
    ids.length <= CONFIRM_ABOVE ||
    (await confirm({
      title: `Delete ${formatCount(ids.length)}?`,
      message: 'They go to the trash, and can be restored from there.',
      action: 'Move to the trash',
      isDestructive: true,
    }));
  if (isAgreed) await trashEntries(ids);
  return isAgreed;
}

export function SelectionBar({ selection, total }: { selection: Selection; total: number }): ReactNode {
  const ids = useMemo(() => [...(selection.ids ?? [])], [selection.ids]);
  const [isTagging, setTagging] = useState(false);
  const [isDeleting, setDeleting] = useState(false);
  const canAct = ids.length > 0 && !isDeleting;
  const isAll = ids.length >= total;

  function remove(): void {
    if (!canAct) return;
    setDeleting(true);
    moveToTrash(ids)
      .then((isDone) => isDone && selection.stop(), showError)
      .finally(() => setDeleting(false));
  }

  useShortcuts({
    Escape: selection.stop,
    a: selection.selectAll,
    t: () => setTagging(canAct),
    '#': remove,
    Delete: remove,
  });

  return (
    <div role="group" aria-label="Selected entries" className={styles.selection}>
      <Row>
        <span role="status">{isDeleting ? 'Deleting…' : `${formatNumber(ids.length)} selected`}</span>
        <Button variant="quiet" size="small" onClick={isAll ? selection.selectNone : selection.selectAll}>
          {isAll ? 'Select none' : `Select all ${formatNumber(total)}`}
        </Button>
      </Row>
      <Row>
        <Button size="small" icon={Tag} disabled={!canAct} onClick={() => setTagging(true)}>
          Tag
        </Button>
        <ExportButton ids={ids} />
        <Button size="small" variant="danger" icon={Trash2} disabled={!canAct} onClick={remove}>
          Delete
        </Button>
      </Row>
      {isTagging && <TagDialog ids={ids} onDone={selection.stop} onClose={() => setTagging(false)} />}
    </div>
  );
}
