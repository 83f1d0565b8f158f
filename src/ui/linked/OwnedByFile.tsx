import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Note } from '../../diary/note.ts';
import { buttonClass } from '../kit/Button.tsx';
import { Empty } from '../kit/States.tsx';
import { OpenInApp } from './NotePath.tsx';

/** Stands in for the editor. */
export function OwnedByFile({ id, note }: { id: string; note: Note }): ReactNode {
  const actions = (
    <>
      <OpenInApp note={note} className={buttonClass({ variant: 'primary' })} />
      <Link to="/entry/$id" params={{ id }} className={buttonClass()}>
        Read it here
      </Link>
    </>
  );
  return (
    <Empty title="This note is edited where it lives" actions={actions}>
      Change <bdi>{note.path}</bdi>, and the diary follows.
    </Empty>
  );
}
