import type { ReactNode } from 'react';
import type { Settings } from '../../diary/settings.ts';
import { useSettings } from '../bridge/use-settings.ts';
import { Segmented } from '../kit/Fields.tsx';
import { Section } from '../kit/Layout.tsx';
import { showError } from '../kit/toast.tsx';

const THEMES = [
  { value: 'system', label: 'Like this device' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

const HEMISPHERES = [
  { value: 'auto', label: 'By time zone' },
  { value: 'north', label: 'Northern' },
  { value: 'south', label: 'Southern' },
] as const;

export function PreferencesSection(): ReactNode {
  const { settings, isLoaded, update } = useSettings();
  const change = (fields: Partial<Settings>): void => void update(fields).catch(showError);
  return (
    <Section title="Preferences">
      <Segmented
        label="Theme"
        options={THEMES}
        value={settings.theme}
        disabled={!isLoaded}
        onChange={(theme) => change({ theme })}
      />
      <Segmented
        label="Hemisphere"
        hint="Decides which months a search for “last summer” means."
        options={HEMISPHERES}
        value={settings.hemisphere}
        disabled={!isLoaded}
        onChange={(hemisphere) => change({ hemisphere })}
      />
    </Section>
  );
}
