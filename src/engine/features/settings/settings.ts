import { DEFAULT_SETTINGS, type Hemisphere, type Settings } from '../../../diary/settings.ts';
import type { DiaryStore } from '../../../store/types.ts';

const RECORD_ID = 'settings';
/** Asking takes 2 ms, too long to do at every search. */
const ZONE_AT_START = Intl.DateTimeFormat().resolvedOptions().timeZone;

const SOUTHERN_ZONES = new RegExp(
  [
    '^(Australia|Antarctica|America/Argentina|Brazil|Chile)/',
    '^America/(Asuncion|Bahia|Buenos_Aires|Campo_Grande|Cordoba|Cuiaba|La_Paz|Lima|Mendoza|Montevideo|Punta_Arenas|Recife|Santiago|Sao_Paulo)$',
    '^Africa/(Blantyre|Gaborone|Harare|Johannesburg|Luanda|Lusaka|Maputo|Maseru|Mbabane|Windhoek)$',
    '^Pacific/(Apia|Auckland|Chatham|Easter|Efate|Fiji|Norfolk|Noumea|Port_Moresby|Rarotonga|Tahiti|Tongatapu)$',
    '^(Indian/(Antananarivo|Mauritius|Reunion)|Atlantic/Stanley)$',
  ].join('|'),
);

export async function readSettings(diary: DiaryStore): Promise<Settings> {
  return { ...DEFAULT_SETTINGS, ...(await diary.collection('settings').get(RECORD_ID)) };
}

/** Only what the user has set is stored, so that a later release can change a default. */
export async function writeSettings(diary: DiaryStore, change: Partial<Settings>): Promise<Settings> {
  const stored = await diary
    .collection('settings')
    .update(RECORD_ID, (current) => ({ ...current, ...change }));
  return { ...DEFAULT_SETTINGS, ...stored };
}

export function hemisphereOf(setting: Settings['hemisphere'], timeZone: string = ZONE_AT_START): Hemisphere {
  if (setting !== 'auto') return setting;
  return SOUTHERN_ZONES.test(timeZone) ? 'south' : 'north';
}
