import { describe, expect, it } from 'vitest';
import type { NameEdit } from '../../memory/facts.ts';
import { currentName, planEdit } from './name-edits.ts';

const edit = (name: string, renamedTo: string | null): NameEdit => ({ kind: 'person', name, renamedTo });
const edits = [edit('Bill', 'Will'), edit('Will', 'William'), edit('Monday', null)];

describe('currentName', () => {
  it('follows renames to the end, within one kind', () => {
    expect(currentName(edits, 'person', 'Bill')).toBe('William');
    expect(currentName(edits, 'place', 'Bill')).toBe('Bill');
    expect(currentName(edits, 'person', 'Monday')).toBeNull();
  });

  it('ends on a circle, which two tabs could write', () => {
    expect(currentName([edit('A', 'B'), edit('B', 'A')], 'person', 'A')).toBe('A');
  });
});

describe('planEdit', () => {
  it('tidies the new name', () => {
    expect(planEdit(edits, edit('Jo', '  Jo   Lee '))).toEqual({ add: edit('Jo', 'Jo Lee'), drop: null });
  });

  it('drops the earlier edit when a name is taken back into use', () => {
    expect(planEdit(edits, edit('William', 'Bill')).drop).toEqual(edit('Bill', 'Will'));
    expect(planEdit(edits, edit('Mon', 'Monday')).drop).toEqual(edit('Monday', null));
  });

  it.each([
    ['Bill', 'is now called “William”'],
    ['  ', 'cannot be empty'],
    ['Jo', 'has already'],
    ['x'.repeat(121), 'at most 120'],
  ])('refuses “%s”', (renamedTo, why) => {
    expect(() => planEdit(edits, edit('Jo', renamedTo))).toThrow(why);
  });
});
