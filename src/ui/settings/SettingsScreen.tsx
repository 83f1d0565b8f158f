import type { ReactNode } from 'react';
import { BackupSection } from '../backup/BackupSection.tsx';
import { EncoderSection } from '../encoder/EncoderSection.tsx';
import { Screen } from '../kit/Layout.tsx';
import { LockSection } from '../lock/LockSection.tsx';
import { OfflineSection } from '../offline/OfflineSection.tsx';
import { KeptOutSection } from '../on-this-day/KeptOutSection.tsx';
import { PacksSection } from '../packs/PacksSection.tsx';
import { AboutSection } from './AboutSection.tsx';
import { PreferencesSection } from './PreferencesSection.tsx';
import styles from './SettingsScreen.module.css';

export function SettingsScreen(): ReactNode {
  return (
    <Screen title="Settings">
      <div className={styles.sections}>
        <PreferencesSection />
        <LockSection />
        <BackupSection />
        <KeptOutSection />
        <EncoderSection />
        <PacksSection />
        <OfflineSection />
        <AboutSection />
      </div>
    </Screen>
  );
}
