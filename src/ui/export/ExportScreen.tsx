import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useMemoryCount } from '../bridge/use-memory-count.ts';
import { formatCount } from '../kit/format.ts';
import { Card, Hint, Screen } from '../kit/Layout.tsx';
import { Empty, Loaded } from '../kit/States.tsx';
import { ExportChoices } from './ExportChoices.tsx';

export function ExportScreen(): ReactNode {
  const count = useMemoryCount();
  return (
    <Screen
      title="Export"
      lead="Your words are yours. Take them anywhere, in formats that need no app to read."
    >
      <Loaded query={count}>
        {(entries) =>
          entries === 0 ? (
            <Empty title="There is nothing to export yet" />
          ) : (
            <Card>
              <h2>The whole diary, {formatCount(entries)}</h2>
              <ExportChoices />
            </Card>
          )
        }
      </Loaded>
      <Hint>
        To export only some entries, search for them and choose Export above the results. To keep everything,
        with earlier versions, the trash and your settings, make a backup in{' '}
        <Link to="/settings">Settings</Link>.
      </Hint>
    </Screen>
  );
}
