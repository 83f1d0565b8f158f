import { DEFAULT_JOURNAL, type Memory } from '../../diary/memory.ts';

export type ListName = 'people' | 'tags';

/** What stands in a field and has not been ended with Enter. */
export type TypedFields = Partial<Record<ListName | 'journal', string>>;

/** The names in "Anna, Ben" or "#car #milestone". A space alone does not end one. */
export function splitNames(typed: string): string[] {
  return typed
    .split(/[,;，、،]|(?:^|\s)[#@]/)
    .map((name) => name.trim().replace(/^[#@]/, ''))
    .filter((name) => name !== '');
}

export function isListed(names: readonly string[], name: string): boolean {
  return names.some((listed) => listed.toLowerCase() === name.toLowerCase());
}

export function withNames(names: string[], added: string[]): string[] {
  return added.reduce((all, name) => (isListed(all, name) ? all : [...all, name]), names);
}

/** The entry as it would be if every field were ended, which is how it is stored. */
export function withTyped(memory: Memory, { people = '', tags = '', journal }: TypedFields): Memory {
  return {
    ...memory,
    people: withNames(memory.people, splitNames(people)),
    tags: withNames(memory.tags, splitNames(tags)),
    journal: journal === undefined ? memory.journal : journal.trim() || DEFAULT_JOURNAL,
  };
}
