import { Check, CloudOff, HardDriveDownload } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './offline.module.css';
import { useReadiness } from './use-readiness.ts';

const LOOKS = {
  ready: { Icon: Check, text: 'Ready offline' },
  preparing: { Icon: HardDriveDownload, text: 'Preparing to work offline…' },
  'without-model': { Icon: CloudOff, text: 'Offline, search finds exact words only' },
  'without-reader': { Icon: CloudOff, text: 'Offline, search finds entries but answers no questions' },
  unsupported: { Icon: CloudOff, text: 'This window needs the server to open' },
  failed: { Icon: CloudOff, text: 'The app could not be stored for offline use; reload to try again' },
};

export function OfflineStatus(): ReactNode {
  const { Icon, text } = LOOKS[useReadiness()];
  return (
    <p className={styles.status}>
      <Icon aria-hidden />
      {text}
    </p>
  );
}
