import { uniqBy } from 'es-toolkit';
import { type QueryDraft, take, toWords } from '../../language/query-draft.ts';
import type { QueryReading } from '../../language/reading.ts';
import { fold } from '../../language/words.ts';
import { phrasePattern } from '../index/keywords/lookup.ts';

export type Operators = Pick<QueryReading, 'phrases' | 'excluded' | 'tags'>;

/** A minus counts only before a letter, so that "-5 degrees" and "Leeds - York" stay plain text. */
const OPERATOR =
  /(?<minus>(?<!\S)-)?["“„«「](?<quoted>[^"“”„«»「」]+)["”“»」]|(?<!\S)-(?<without>#?\p{L}\S*)|(?<!\S)#(?<tag>(?!\d+(?!\S))[^\s#,;]+)/gu;

/** Each costs a pass over the diary, so one that is repeated is kept once. */
function distinct(values: string[]): string[] {
  return uniqBy(values, (value) => phrasePattern(value).words.join(' '));
}

/** Takes the exact parts out of a query and puts the words that remain into the draft. */
export function readOperators(text: string, draft: QueryDraft): Operators {
  const found: Operators = { phrases: [], excluded: [], tags: [] };
  let position = 0;
  for (const match of text.matchAll(OPERATOR)) {
    draft.words.push(...toWords(text.slice(position, match.index)));
    position = match.index + match[0].length;
    const { minus, quoted, without, tag } = match.groups ?? {};
    const value = quoted?.trim() ?? (without ?? tag ?? '').replace(/[.,;:!?)]+$/, '');
    if (value === '') continue;

    if (minus || without) {
      if (draft.offer({ kind: 'without', axis: null, label: value }, fold(value))) found.excluded.push(value);
    } else if (tag) {
      if (draft.offer({ kind: 'tag', axis: null, label: `#${value}` }, fold(value))) found.tags.push(value);
      else draft.words.push(...toWords(value));
    } else {
      const words = toWords(value);
      draft.words.push(...words);
      if (!draft.offer({ kind: 'phrase', axis: null, label: `“${value}”` }, fold(value))) continue;
      found.phrases.push(value);
      take(words);
    }
  }
  draft.words.push(...toWords(text.slice(position)));
  return { phrases: distinct(found.phrases), excluded: distinct(found.excluded), tags: distinct(found.tags) };
}
