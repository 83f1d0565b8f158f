import { Link } from '@tanstack/react-router';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass } from '../kit/Button.tsx';
import { Empty } from '../kit/States.tsx';

interface EmptyDiaryProps {
  icon: LucideIcon;
  title: string;
  /** What this screen will show once there is something. */
  children: ReactNode;
}

export function EmptyDiary(props: EmptyDiaryProps): ReactNode {
  const actions = (
    <>
      <Link to="/write" className={buttonClass({ variant: 'primary' })}>
        Write an entry
      </Link>
      <Link to="/import" className={buttonClass()}>
        Import a diary
      </Link>
    </>
  );
  return <Empty {...props} actions={actions} />;
}
