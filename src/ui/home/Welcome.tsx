import { Link } from '@tanstack/react-router';
import { Download, PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { RestoreButton } from '../backup/RestoreButton.tsx';
import { SampleDiary } from '../import/SampleDiary.tsx';
import { buttonClass } from '../kit/Button.tsx';
import { Card, Hint, Row } from '../kit/Layout.tsx';
import { LinkFolderButton } from '../linked/LinkFolderButton.tsx';
import styles from './Welcome.module.css';

/** The first screen of an empty diary. */
export function Welcome(): ReactNode {
  return (
    <>
      <Card className={styles.welcome}>
        <h2>A private diary that finds a memory the way you half remember it</h2>
        <p className={styles.example}>
          “<mark data-axis="place">the seaside</mark> <mark data-axis="event">picnic</mark> with{' '}
          <mark data-axis="person">my parents</mark> <mark data-axis="time">last summer</mark>”
        </p>
        <p>
          Everything stays in this browser. There is no account and no server, and it works offline. Write
          here, import a diary, or link the folder where you keep notes in Obsidian, Logseq or plain files.
        </p>
        <Row>
          <Link to="/write" className={buttonClass({ variant: 'primary' })}>
            <PenLine aria-hidden />
            Write your first entry
          </Link>
          <Link to="/import" className={buttonClass()}>
            <Download aria-hidden />
            Import a diary
          </Link>
          <LinkFolderButton />
          <SampleDiary />
        </Row>
      </Card>
      <div className={styles.returning}>
        <Hint>
          <strong>Expected to see your entries?</strong> A diary belongs to the browser and the address where
          it was written. This one is at <bdi>{location.host}</bdi>. If you wrote at another address or port,
          your diary is still there. To move it here, restore a backup.
        </Hint>
        <RestoreButton />
      </div>
    </>
  );
}
