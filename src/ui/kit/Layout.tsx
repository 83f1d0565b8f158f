import { type ComponentProps, type ReactNode, useEffect, useId } from 'react';
import { classes } from './classes.ts';
import styles from './Layout.module.css';

interface ScreenProps {
  /** Goes into the tab's title, which browsers keep in their history: a fixed word, never the diary's. */
  title: string;
  /** Shown in place of the title, and may be anything. Null leaves the heading to the children. */
  heading?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  width?: 'reading' | 'wide';
  children?: ReactNode;
}

export function Screen({ title, heading = title, lead, actions, width, children }: ScreenProps): ReactNode {
  useEffect(() => {
    document.title = title === 'Whenabouts' ? title : `${title} · Whenabouts`;
  }, [title]);
  return (
    <div className={classes(styles.screen, width === 'wide' && styles.wide)}>
      {heading !== null && (
        <Heading lead={lead} actions={actions}>
          <h1 dir="auto">{heading}</h1>
        </Heading>
      )}
      {children}
    </div>
  );
}

interface SectionProps {
  title: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  id?: string;
  children?: ReactNode;
}

export function Section({ title, lead, actions, id, children }: SectionProps): ReactNode {
  const headingId = useId();
  return (
    <section id={id} className={styles.section} aria-labelledby={headingId}>
      <Heading lead={lead} actions={actions}>
        <h2 id={headingId}>{title}</h2>
      </Heading>
      {children}
    </section>
  );
}

function Heading({ lead, actions, children }: Omit<SectionProps, 'title'>): ReactNode {
  return (
    <div className={styles.heading}>
      {children}
      {actions && <Row>{actions}</Row>}
      {lead && <p className={styles.lead}>{lead}</p>}
    </div>
  );
}

/** Things side by side, wrapping when there is no room. */
export function Row({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={classes(styles.row, className)} {...rest} />;
}

export function Stack({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={classes(styles.stack, className)} {...rest} />;
}

export function Card({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={classes(styles.stack, styles.card, className)} {...rest} />;
}

/** A small, soft remark. */
export function Hint({ className, ...rest }: ComponentProps<'p'>): ReactNode {
  return <p className={classes(styles.hint, className)} {...rest} />;
}
