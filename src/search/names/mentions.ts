import type { Memory } from '../../memory/memory.ts';

/** A name with the clue that came with it. Opaque, and few enough to keep in a table of strings. */
export type NameMention = string;

/** The distinct mentions in a memory's fields and text. A `NameBook` decides which are names. */
export function mentionsOf(
  memory: Pick<Memory, 'text' | 'title' | 'author' | 'people' | 'place'>,
): NameMention[] {
  return [
    ...memory.people.map((name) => `P${name}`),
    ...(memory.place?.name ? [`L${memory.place.name}`] : []),
  ];
}
