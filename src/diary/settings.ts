import type { KeptOut } from './catalogue.ts';

export type Hemisphere = 'north' | 'south';

/** The settings that belong to the diary and travel in its backups. */
export interface Settings {
  theme: 'system' | 'light' | 'dark';
  /** Decides when "summer" is; `auto` goes by the device's time zone. */
  hemisphere: Hemisphere | 'auto';
  isIndexingPaused: boolean;
  /** 0 never locks. */
  idleLockMinutes: number;
  log: 'unasked' | 'on' | 'off';
  keptOut: KeptOut;
}

export const MIN_PASSPHRASE_LENGTH = 8;

export const DEFAULT_SETTINGS: Settings = {
  theme: 'system',
  hemisphere: 'auto',
  isIndexingPaused: false,
  idleLockMinutes: 15,
  log: 'unasked',
  keptOut: { entries: [], people: [], periods: [] },
};
