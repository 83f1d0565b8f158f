import type { ReactNode } from 'react';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { confirm } from '../kit/confirm.tsx';
import { formatCount } from '../kit/format.ts';
import { Notice } from '../kit/States.tsx';
import { showError, showToast } from '../kit/toast.tsx';

async function recover(): Promise<void> {
  const count = await engine.backup.recoverDamaged();
  showToast(
    count > 0
      ? `${formatCount(count)} recovered from an earlier version.`
      : 'There is no earlier version to go back to.',
  );
}

async function remove(count: number): Promise<void> {
  const isAgreed = await confirm({
    title: `Delete ${formatCount(count, 'damaged entry', 'damaged entries')}?`,
    message: 'Earlier versions and photos go too. This cannot be undone.',
    action: 'Delete for good',
    isDestructive: true,
  });
  if (isAgreed) await engine.backup.deleteDamaged();
}

export function DamageNotice({ count }: { count: number }): ReactNode {
  const actions = (
    <>
      <Button size="small" onClick={() => void recover().catch(showError)}>
        Use earlier versions
      </Button>
      <Button size="small" variant="quiet" onClick={() => void remove(count).catch(showError)}>
        Delete
      </Button>
    </>
  );
  return (
    <Notice tone="warning" title={`${formatCount(count)} could not be read`} actions={actions}>
      The browser’s copy is damaged. Your other entries are not affected. Restoring a backup, in Settings,
      repairs the entries that it holds.
    </Notice>
  );
}
