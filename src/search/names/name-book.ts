import type { Knowledge, NameKind } from '../../memory/facts.ts';
import type { Span } from '../../memory/memory.ts';
import type { NameMention } from './mentions.ts';

export interface FoundName extends Span {
  kind: NameKind;
  name: string;
}

export interface NameBook {
  /** One memory's people and places. The place of its own field comes first. */
  resolve(mentions: Iterable<NameMention>): { people: string[]; places: string[] };
  /** Where a text names people and places, new ones included. */
  findIn(text: string): FoundName[];
}

/** `tally` says how many memories hold each mention. */
export function createNameBook(
  _tally: Iterable<readonly [NameMention, number]>,
  _knowledge: Knowledge,
): NameBook {
  const named = (mentions: NameMention[], clue: string): string[] =>
    mentions.filter((mention) => mention.startsWith(clue)).map((mention) => mention.slice(1));
  return {
    resolve: ([...mentions]) => ({ people: named(mentions, 'P'), places: named(mentions, 'L') }),
    findIn: () => [],
  };
}
