import { isRecord, type Json, type Memory } from './memory.ts';

const MOST_CHARACTERS = 500;
/** A field with one of these words in its name is an app's bookkeeping, or repeats what is kept elsewhere. */
const BOOKKEEPING = new Set(
  `id uid uuid guid identifier hash md5 key date time timestamp zone timezone tz offset created creation updated
  modified edited device os version source application app editor class css cssclass cssclasses layout template
  format markup mime html rich preview color colour icon code service location url uri path slug permalink scope
  missing reply reactions reminder sun lunar`.split(/\s+/),
);
/** Within a field such as `weather`, the parts that are words for people. */
const DESCRIBING =
  /^(?:.*description|activityname|name|title|summary|conditions?|track|artist|album|caption|label)$/i;
const MACHINE_MADE = /^(?:true|false|null|none|\w+:\/\/\S*|[[{]["{].*|(?=\S*\d)\S{16,})$/is;
const LABELS: Record<string, string> = { userActivity: 'Activity', assets: 'With this entry', noteType: '' };

function wordsOfName(name: string): string[] {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ')
    .toLowerCase()
    .split(/[\s_-]+/);
}

function textsIn(value: Json, mayNest = true): string[] {
  if (typeof value === 'string') {
    const text = value.slice(0, MOST_CHARACTERS).replace(/\s+/g, ' ').trim();
    return /\p{L}/u.test(text) && !MACHINE_MADE.test(text) ? [text] : [];
  }
  if (!mayNest) return [];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, isRecord(item)));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, part]) => (DESCRIBING.test(name) ? textsIn(part, false) : []));
}

export interface Detail {
  /** "Weather", "Mood", or a column's name. */
  name: string;
  text: string;
}

/** What an import brought beside the text that a person might look for. A linked note's properties are in its text. */
export function detailsOf({ extra, note }: Pick<Memory, 'extra' | 'note'>): Detail[] {
  if (note) return [];
  return Object.entries(extra).flatMap(([field, value]) => {
    const words = wordsOfName(field);
    const name = Object.hasOwn(LABELS, field)
      ? LABELS[field]
      : words.join(' ').replace(/^./u, (first) => first.toUpperCase());
    const text = words.some((word) => BOOKKEEPING.has(word)) ? '' : textsIn(value).join(', ');
    return name && text ? { name, text } : [];
  });
}
