import type { Memory } from '../diary/memory.ts';
import type { Language } from '../language/language.ts';
import type { NameMention } from '../language/names/mentions.ts';
import type { Context, Setting } from '../language/relations.ts';

/** What a survey needs of one memory. It holds whatever the user makes of the names, so a text is read once. */
export interface Digest extends Pick<Memory, 'id' | 'when' | 'kind' | 'author' | 'editedAt'> {
  place: string;
  settings: Setting[];
  /** Whatever in the text could be a name, in order, and where each starts. */
  mentions: NameMention[];
  starts: number[];
  /** The indexes of those that follow the one before in a list. */
  listed: number[];
  claims: (Context & { index: number })[];
}

/** `known` lets all digests share one copy of each mention. */
export function digestOf(
  memory: Memory,
  { names, relations }: Language,
  known = new Map<NameMention, NameMention>(),
): Digest {
  const { id, when, kind, author, editedAt, text } = memory;
  const candidates = names.scan(text);
  const mentions = candidates.map(({ clue, name }) => {
    const mention = known.get(clue + name) ?? copyOf(clue + name);
    known.set(mention, mention);
    return mention;
  });
  return {
    id,
    when,
    kind,
    author,
    editedAt,
    place: memory.place?.name ?? '',
    settings: relations?.settingsOf(text) ?? [],
    mentions,
    starts: candidates.map(({ start }) => start),
    listed: candidates.flatMap(({ start }, index) => {
      const previous = candidates[index - 1];
      return previous && relations?.listGap.test(text.slice(previous.end, start)) ? [index] : [];
    }),
    claims: candidates.flatMap((candidate, index) => {
      const context = relations?.claimingContext(text, candidate);
      return context ? [{ before: copyOf(context.before), after: copyOf(context.after), index }] : [];
    }),
  };
}

/** A slice of a string keeps the whole string in memory, which here would be the whole diary. */
function copyOf(slice: string): string {
  return slice.split('').join('');
}
