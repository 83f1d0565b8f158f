import { describe, expect, it } from 'vitest';
import { generationName, isGenerationOf, outdatedGenerations } from './file-names.ts';
import { DAY_MS, isFolderBackupDue, isReminderDue, type Ledger } from './ledger.ts';

const dueDays = (isDue: typeof isReminderDue, ledger: Partial<Ledger>) =>
  [0, 1, 3, 14, 30].filter((days) => isDue({ diaryId: 'd', ...ledger }, 'd:9', days * DAY_MS));

describe('when a backup is due', () => {
  it('reminds soon after the first entries, then a fortnight after a backup that lacks something', () => {
    expect(dueDays(isReminderDue, { firstEntriesAt: 0 })).toEqual([3, 14, 30]);
    expect(dueDays(isReminderDue, { last: { at: 0, cursor: 'd:5' } })).toEqual([14, 30]);
    expect(dueDays(isReminderDue, { last: { at: 0, cursor: 'd:9' } })).toEqual([]);
    expect(dueDays(isReminderDue, { firstEntriesAt: 0, snoozedUntil: 20 * DAY_MS })).toEqual([30]);
  });

  it('writes to the folder at once, then daily if the diary has changed', () => {
    expect(dueDays(isFolderBackupDue, {})).toEqual([0, 1, 3, 14, 30]);
    expect(dueDays(isFolderBackupDue, { lastInFolder: { at: 0, cursor: 'd:5' } })).toEqual([1, 3, 14, 30]);
    expect(dueDays(isFolderBackupDue, { lastInFolder: { at: 0, cursor: 'd:9' } })).toEqual([]);
  });
});

describe('generations in the folder', () => {
  it('come to the last five and three month ends, after half a year of daily backups', () => {
    let names: string[] = [];
    for (let day = 1; day <= 170; day++) {
      names.push(generationName('abcdef012', new Date(2024, 0, day, 9, 30)));
      const outdated = outdatedGenerations(names);
      names = names.filter((name) => !outdated.includes(name));
    }
    const days = ['03-31', '04-30', '05-31', '06-14', '06-15', '06-16', '06-17', '06-18'];
    expect(names).toEqual(days.map((day) => `whenabouts-backup-2024-${day}-0930-abcdef.zip`));
  });

  it('never include another diary’s backups, or other files', () => {
    const names = [
      'whenabouts-backup-2024-01-01-0930-abcdef.zip',
      'whenabouts-backup-2024-01-01-0930-123456.zip',
      'whenabouts-backup-2024-01-01-0930.zip',
      'holiday-abcdef.zip',
    ];
    expect(names.filter((name) => isGenerationOf(name, 'abcdef012'))).toEqual([names[0]]);
  });
});
