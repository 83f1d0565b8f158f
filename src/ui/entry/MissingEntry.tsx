import { Link } from '@tanstack/react-router';
import { FileQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button.tsx';
import { Empty, Loaded, Notice } from '../kit/States.tsx';
import { restoreEntries, useTrash } from '../trash/trash.ts';
import { EntryBody } from './EntryBody.tsx';
import { EntryHeading } from './EntryDetails.tsx';

/** For an address whose entry is in the trash, or is not in this diary at all. */
export function MissingEntry({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useTrash()}>
      {(trash) => {
        const trashed = trash.find(({ memory }) => memory.id === id)?.memory;
        if (!trashed) return <NoSuchEntry />;
        return (
          <>
            <Notice
              tone="warning"
              actions={
                <Button size="small" onClick={() => restoreEntries([id])}>
                  Restore
                </Button>
              }
            >
              This entry is in the trash.
            </Notice>
            <EntryHeading memory={trashed} />
            <EntryBody memory={trashed} />
          </>
        );
      }}
    </Loaded>
  );
}

function NoSuchEntry(): ReactNode {
  return (
    <>
      <h1 className="visually-hidden">Entry</h1>
      <Empty icon={FileQuestionMark} title="This entry is not in your diary">
        It may have been deleted for good, or belong to a diary in another browser.{' '}
        <Link to="/">Search your diary</Link> instead.
      </Empty>
    </>
  );
}
