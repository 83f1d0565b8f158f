import type { QueryContext, QueryReading } from './reading.ts';

export async function readQuery(text: string, _context: QueryContext): Promise<QueryReading> {
  const none = { people: [], places: [], phrases: [], excluded: [], tags: [], unknownWords: [] };
  return { text, topic: text, chips: [], when: null, order: null, asked: null, ...none };
}
