import type { Memory } from '../diary/memory.ts';
import { scanNames } from '../language/en/names/scan.ts';
import { type Context, claimingContext } from '../language/en/statements.ts';
import type { NameMention } from '../language/names/mentions.ts';

/** Kinds of entry that say what the people in them are to the writer. */
const SETTINGS = {
  colleague:
    /\b(?:at work|from work|after work|shift|handover|rota|office|meeting|ward|staff|patients?|clients?|deadline)\b/i,
  dentist: /\bdentist\b/i,
  doctor: /\b(?:GP|the doctor['’]?s?|the surgery)\b/,
  therapist: /\b(?:therapy|therapist|counselling)\b/i,
} as const;
export type Setting = keyof typeof SETTINGS;

const LIST_GAP = /^(?:,| and| &) $/;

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
export function digestOf(memory: Memory, known = new Map<NameMention, NameMention>()): Digest {
  const { id, when, kind, author, editedAt, text } = memory;
  const candidates = scanNames(text);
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
    settings: (Object.keys(SETTINGS) as Setting[]).filter((setting) => SETTINGS[setting].test(text)),
    mentions,
    starts: candidates.map(({ start }) => start),
    listed: candidates.flatMap(({ start }, index) => {
      const previous = candidates[index - 1];
      return previous && LIST_GAP.test(text.slice(previous.end, start)) ? [index] : [];
    }),
    claims: candidates.flatMap((candidate, index) => {
      const context = claimingContext(text, candidate);
      return context ? [{ before: copyOf(context.before), after: copyOf(context.after), index }] : [];
    }),
  };
}

/** A slice of a string keeps the whole string in memory, which here would be the whole diary. */
function copyOf(slice: string): string {
  return slice.split('').join('');
}
