import type { Memory } from './memory.ts';
import { canonicalJson } from './stored-forms.ts';

export interface MergedEdits {
  memory: Memory;
  /** True if both sides changed one field, each in its own way. That field is then `ours`. */
  hasClash: boolean;
}

const BOOKKEEPING = ['id', 'revision', 'editedAt'];

const isSame = (a: unknown, b: unknown): boolean => a === b || canonicalJson(a) === canonicalJson(b);

function mergeLists(base: unknown[], ours: unknown[], theirs: unknown[]): unknown[] {
  const isIn = (list: unknown[], item: unknown): boolean => list.some((other) => isSame(other, item));
  return [
    ...ours.filter((item) => isIn(theirs, item) || !isIn(base, item)),
    ...theirs.filter((item) => !isIn(ours, item) && !isIn(base, item)),
  ];
}

/** Carries what `theirs` changed in `base` over to `ours`, a field at a time, and in a list an item at a time. */
export function mergeEdits(base: Memory, ours: Memory, theirs: Memory): MergedEdits {
  let hasClash = false;

  function mergeField(field: keyof Memory): unknown {
    const [before, own, other] = [base[field], ours[field], theirs[field]];
    if (BOOKKEEPING.includes(field) || isSame(other, before) || isSame(other, own)) return own;
    if (isSame(own, before)) return other;
    if (Array.isArray(before) && Array.isArray(own) && Array.isArray(other))
      return mergeLists(before, own, other);
    hasClash = true;
    return own;
  }

  const fields = (Object.keys({ ...ours, ...theirs }) as (keyof Memory)[])
    .map((field) => [field, mergeField(field)])
    .filter(([, value]) => value !== undefined);
  return { memory: Object.fromEntries(fields) as Memory, hasClash };
}
