import { DiaryError } from '../../base/errors.ts';

/** What a stored JSON value is. */
export type ValueKind = 'secret' | 'memory' | 'version' | 'file' | 'file-text' | 'record';

/** Turns a value of one format into the next. */
export type Migration = (value: unknown, kind: ValueKind) => unknown;

/**
 * The first takes format 1 to 2, and so on. They run as each value is read, not when the database opens,
 * because a locked diary cannot be read then. Never edit one that has been released.
 */
const MIGRATIONS: readonly Migration[] = [
  // A memory may have `markup` and `note`, which a release that knows only format 1 would drop when it saves.
  (value) => value,
];

export const FORMAT_VERSION = MIGRATIONS.length + 1;

export function newerFormatError(): DiaryError {
  return new DiaryError(
    'newer-format',
    'A newer version of Whenabouts has opened this diary, so this version will not touch it. Reload to update.',
  );
}

export function migrate(value: unknown, kind: ValueKind, format: number, migrations = MIGRATIONS): unknown {
  if (!Number.isInteger(format) || format < 1 || format > migrations.length + 1) {
    throw new DiaryError('damaged', 'A stored value has an unknown format.');
  }
  return migrations.slice(format - 1).reduce((current, migration) => migration(current, kind), value);
}
