import { afterAll, expect, it, vi } from 'vitest';
import { formatBytes, formatCount, formatDuration, formatTime, formatWhen } from './format.ts';

vi.stubGlobal('navigator', { languages: ['de-DE'] });
vi.stubEnv('TZ', 'Pacific/Honolulu');
afterAll(() => void vi.unstubAllGlobals().unstubAllEnvs());

it('writes as much of a date as is known, in the user’s locale, whatever the time zone', () => {
  expect(['1660-01-01T00:30', '1998-07', '1998', null].map((when) => formatWhen(when))).toEqual([
    '1. Januar 1660',
    'Juli 1998',
    '1998',
    'Undated',
  ]);
  expect(formatTime('2022-01-08T23:30:15')).toBe('23:30');
  expect(formatTime('2022-01-08')).toBeNull();
});

it('writes amounts as a person would', () => {
  expect([formatCount(1), formatCount(1204), formatBytes(0), formatBytes(2_450_000)]).toEqual([
    '1 entry',
    '1.204 entries',
    '0 bytes',
    '2,5 MB',
  ]);
  expect([20, 70, 9000].map(formatDuration)).toEqual(['under a minute', 'about 1 minute', 'about 3 hours']);
});
