import { describe, expect, it } from 'vitest';
import { type Migration, migrate } from './format.ts';

const migrations: Migration[] = [
  (value) => `${String(value)} 2`,
  (value, kind) => `${String(value)} 3 ${kind}`,
];

describe('migrate', () => {
  it('runs only the steps after the value’s own format', () => {
    expect([1, 2, 3].map((format) => migrate('v', 'memory', format, migrations))).toEqual([
      'v 2 3 memory',
      'v 3 memory',
      'v',
    ]);
  });

  it.each([0, 4, 1.5])('refuses format %s', (format) => {
    expect(() => migrate('v', 'memory', format, migrations)).toThrow(/unknown format/);
  });
});
