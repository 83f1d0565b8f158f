import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { LinkedFolder } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { OrderChoice } from '../import/OrderChoice.tsx';
import { RemarkList } from '../import/RemarkList.tsx';
import { Button } from '../kit/Button.tsx';
import { formatCount, formatNumber } from '../kit/format.ts';
import { Row } from '../kit/Layout.tsx';
import { Notice } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { useAction } from '../kit/use-action.ts';
import { reconnect, useLinkedFolders } from './folder-actions.ts';
import styles from './Linked.module.css';

const FILES_NAMED = 3;

const PROBLEMS: Record<NonNullable<LinkedFolder['problem']>, [title: string, advice: string]> = {
  permission: ['needs your permission again', 'Allow it on every visit, and the browser will stop asking.'],
  missing: ['cannot be found', 'It may have been moved or renamed, or be on a drive that is unplugged.'],
  elsewhere: ['was linked in another browser', 'Show this one where it is.'],
};

function OutOfReach({
  folder,
  problem,
}: {
  folder: LinkedFolder;
  problem: keyof typeof PROBLEMS;
}): ReactNode {
  const action = useAction(() => reconnect(folder).catch(showError));
  const [title, advice] = PROBLEMS[problem];
  return (
    <Notice
      tone="warning"
      title={`The folder “${folder.name}” ${title}`}
      actions={
        <Button size="small" disabled={action.isBusy} onClick={action.run}>
          Reconnect
        </Button>
      }
    >
      {advice} Its notes are still here, as they were last read.
    </Notice>
  );
}

function Vanished({ folder: { id, name, vanished } }: { folder: LinkedFolder }): ReactNode {
  const keep = useAction(() => engine.linked.settleVanished(id, 'keep').catch(showError));
  const trash = useAction(() => engine.linked.settleVanished(id, 'trash').catch(showError));
  const shared = { size: 'small', disabled: keep.isBusy || trash.isBusy } as const;
  const named = vanished.slice(0, FILES_NAMED).map((path) => path.slice(name.length + 1));
  const more = vanished.length - named.length;
  return (
    <Notice tone="warning" title={`${formatCount(vanished.length, 'file')} vanished from “${name}”`}>
      <span>
        <bdi>{named.join(', ')}</bdi>
        {more > 0 && ` and ${formatNumber(more)} more`}. Nothing has been removed yet. If the files come back,
        there is nothing to do. Removed notes go to the trash.
      </span>
      <Row className={styles.answers}>
        <Button {...shared} onClick={trash.run}>
          Remove the notes
        </Button>
        <Button {...shared} onClick={keep.run}>
          Keep them as entries
        </Button>
      </Row>
    </Notice>
  );
}

/** All that a folder needs the user for. `isBrief` leaves the list of unreadable files to the import screen. */
export function FolderNotice({ folder, isBrief }: { folder: LinkedFolder; isBrief?: boolean }): ReactNode {
  const { id, name, problem, vanished, question, unreadable } = folder;
  if (problem) return <OutOfReach folder={folder} problem={problem} />;
  const unread = (count: number): string => `${formatCount(count, 'file')} in “${name}” could not be read`;
  return (
    <>
      {vanished.length > 0 && <Vanished folder={folder} />}
      {question && (
        <Notice title={`Some notes in “${name}” are undated until you answer`}>
          <OrderChoice
            question={question}
            answer={undefined}
            onAnswer={(order) => void engine.linked.setDayOrder(id, order).catch(showError)}
          />
        </Notice>
      )}
      {unreadable.count > 0 && isBrief && (
        <Notice>
          <span>
            {unread(unreadable.count)}, and nothing was removed. <Link to="/import">See which</Link>
          </span>
        </Notice>
      )}
      {!isBrief && (
        <RemarkList
          remarks={unreadable}
          summary={(count) => `${unread(count)}. What was read before is kept.`}
        />
      )}
    </>
  );
}

export function FolderNotices(): ReactNode {
  return useLinkedFolders().data?.map((folder) => <FolderNotice key={folder.id} folder={folder} isBrief />);
}
