import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Card } from '../kit/Layout.tsx';
import styles from './lock.module.css';

interface GateScreenProps {
  icon: LucideIcon;
  heading: string;
  children: ReactNode;
}

/** A screen that stands in for the whole app. */
export function GateScreen({ icon: Icon, heading, children }: GateScreenProps): ReactNode {
  useEffect(() => {
    document.title = 'Whenabouts';
  }, []);
  return (
    <main className={styles.gate}>
      <Card className={styles.panel}>
        <h1>
          <Icon aria-hidden />
          {heading}
        </h1>
        {children}
      </Card>
    </main>
  );
}
