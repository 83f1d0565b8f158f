import { CircleAlert, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../base/errors.ts';
import { Button } from './Button.tsx';
import { classes } from './classes.ts';
import { Row } from './Layout.tsx';
import styles from './States.module.css';

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function Empty({ icon: Icon, title, children, actions }: EmptyProps): ReactNode {
  return (
    <div className={styles.empty}>
      {Icon && <Icon aria-hidden />}
      <p className={styles.title}>{title}</p>
      {children && <div>{children}</div>}
      {actions && <Row className={styles.actions}>{actions}</Row>}
    </div>
  );
}

/** Appears only after a moment, so that a quick load does not flash. */
export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <p role="status" className={styles.loading}>
      {children}
    </p>
  );
}

const TONE_ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof TONE_ICONS;
  title?: string;
  children?: ReactNode;
  actions?: ReactNode;
}

export function Notice({ tone = 'info', title, children, actions }: NoticeProps): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div role={tone === 'danger' ? 'alert' : 'status'} className={classes(styles.notice, styles[tone])}>
      <Icon aria-hidden />
      <div className={styles.body}>
        <div className={styles.message}>
          {title && <strong>{title}</strong>}
          {children}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
    </div>
  );
}

interface FailedProps {
  title?: string;
  error: unknown;
  onRetry?: () => unknown;
}

export function Failed({ title = 'That did not work', error, onRetry }: FailedProps): ReactNode {
  const retry = onRetry && (
    <Button size="small" onClick={() => void onRetry()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="danger" title={title} actions={retry}>
      {messageOf(error)}
    </Notice>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: unknown; refetch: () => unknown };
  children: (data: T) => ReactNode;
}

/** Shows a query's data, or that it is loading, or why it failed. */
export function Loaded<T>({ query, children }: LoadedProps<T>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error)
    return <Failed title="This could not be loaded" error={query.error} onRetry={query.refetch} />;
  return <Loading />;
}
