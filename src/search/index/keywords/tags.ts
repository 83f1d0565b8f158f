import { wordsOf } from '../../../language/words.ts';

const HASHTAG = /(?<=^|\s)#([\p{L}\p{N}][\p{L}\p{N}\p{M}_/-]{0,63})/gu;

/** The word under which a tag is indexed. No text can hold it, and "Road trip" is `#road-trip` too. */
export function tagWord(tag: string): string {
  const words = wordsOf(tag).map(({ folded }) => folded);
  return `#${words.join('')}`;
}

export function hashtagsIn(text: string): string[] {
  return Array.from(text.matchAll(HASHTAG), ([, tag = '']) => tag);
}
