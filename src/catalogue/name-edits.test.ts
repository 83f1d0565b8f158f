import { describe, expect, it } from 'vitest';
import type { NameEdit } from '../diary/facts.ts';
import { createRenamer } from '../language/names/renaming.ts';
import { planEdit } from './name-edits.ts';

const edit = (name: string, renamedTo: string | null): NameEdit => ({ kind: 'person', name, renamedTo });
const edits = [edit('Bill', 'Will'), edit('Will', 'William'), edit('Monday', null), edit('zoe', 'Zoë')];
const state = {
  names: ['William', 'Jo', 'Zoë'],
  edits,
  rename: createRenamer({ facts: [], nameEdits: edits }, () => undefined),
};

describe('planEdit', () => {
  it('tidies the new name', () => {
    expect(planEdit(edit('Jo', '  Jo   Lee '), state)).toEqual({ remove: [], put: [edit('Jo', 'Jo Lee')] });
  });

  it('merges into a name however its case and accents are typed', () => {
    expect(planEdit(edit('Jo', 'ZOE'), state)).toEqual({ remove: [], put: [edit('Jo', 'Zoë')] });
  });

  it('removes the earlier edit of a name that is taken back into use, or edited again', () => {
    expect(planEdit(edit('William', 'Bill'), state).remove).toEqual([edit('Bill', 'Will')]);
    expect(planEdit(edit('Jo', 'Monday'), state).remove).toEqual([edit('Monday', null)]);
    expect(planEdit(edit('Zoë', null), state).remove).toEqual([edit('zoe', 'Zoë')]);
  });

  it.each([
    ['Jo', 'Bill', 'is now called “William”'],
    ['Jo', ' … ', 'at least one letter'],
    ['Jo', 'Jo', 'has already'],
    ['Jo', 'x'.repeat(121), 'at most 120'],
    ['Bill', 'Billy', 'has just been changed'],
  ])('refuses to rename %s to “%s”', (name, renamedTo, why) => {
    expect(() => planEdit(edit(name, renamedTo), state)).toThrow(why);
  });
});
