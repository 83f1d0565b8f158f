import { expect, it } from 'vitest';
import { hemisphereOf } from './settings.ts';

it('takes the hemisphere from the time zone unless the user has chosen', () => {
  const zones = ['Europe/London', 'Australia/Perth', 'America/Argentina/Salta', 'America/Bahia_Banderas'];
  expect(zones.map((zone) => hemisphereOf('auto', zone))).toEqual(['north', 'south', 'south', 'north']);
  expect(hemisphereOf('north', 'Pacific/Auckland')).toBe('north');
});
