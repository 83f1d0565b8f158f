import type { ReactNode } from 'react';
import type { CollectionName } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { formatCount } from '../kit/format.ts';
import { Notice } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';

const NOUNS: Partial<Record<CollectionName, [one: string, many: string]>> = {
  facts: ['fact that you taught', 'facts that you taught'],
  'name-edits': ['correction to a name', 'corrections to names'],
  imports: ['record of a past import', 'records of past imports'],
};

function describe(collections: CollectionName[]): string {
  const nouns = collections
    .filter((name) => name !== 'settings')
    .map((name) => NOUNS[name] ?? (['other record', 'other records'] as const));
  const parts = [...new Map(nouns)].map(([one, many]) =>
    formatCount(nouns.filter(([noun]) => noun === one).length, one, many),
  );
  return new Intl.ListFormat('en-GB').format(
    collections.includes('settings') ? ['Your settings', ...parts] : parts,
  );
}

/** `collections` has an item for each damaged record. */
export function DamagedRecordsNotice({ collections }: { collections: CollectionName[] }): ReactNode {
  const actions = (
    <Button size="small" onClick={() => void engine.backup.deleteDamagedRecords().catch(showError)}>
      Go on without
    </Button>
  );
  return (
    <Notice tone="warning" title={`${describe(collections)} could not be read`} actions={actions}>
      The browser’s copy is damaged. Your entries are not affected.
      {collections.includes('settings') &&
        ' The default settings are in use, so nothing is kept out of On this day and related memories.'}{' '}
      Restoring a backup, in Settings, repairs what it holds.
    </Notice>
  );
}
