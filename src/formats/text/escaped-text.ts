/** A web address is taken whole, and a backslash inside it would become part of the link. */
const INLINE_SIGN =
  /https?:\/\/[^\s<]+|\\(?=[!-/:-@[-`{-~\n]|$)|[*_~`]|\](?=[(:])|<(?=[a-z/!?][^<>]*>)|&(?=#?\w+;)/gi;
const BLOCK_SIGN =
  /^( *)(?=#{1,6}(?: |$)|>|[-+*](?: |$)|[-=]+ *$|(?:[-_*] *){3,}$|~~~|(?=.*-)[-|:][-|: ]*$)/gm;
const LIST_NUMBER = /^( *\d{1,9})(?=[.)](?: |$))/gm;
const LETTER = /[\p{L}\p{N}]/u;

export interface Surroundings {
  /** The whole text that this is a part of, in which a sign may find its pair. */
  whole?: string;
  isLineStart?: boolean;
}

/** Markdown that reads as these very characters. Only signs that could be misread get a backslash, since people edit it. */
export function escapedText(text: string, { whole = text, isLineStart = true }: Surroundings = {}): string {
  const inline = text.replace(INLINE_SIGN, (sign: string, at: number) => {
    if (sign.length > 1) return sign;
    const [before, after] = [text.charAt(at - 1), text.charAt(at + 1)];
    const isAlone = '*_~`'.includes(sign) && whole.indexOf(sign, whole.indexOf(sign) + 1) < 0;
    const isSpaced = '*_~'.includes(sign) && before === ' ' && after === ' ';
    const isInWord = sign === '_' && LETTER.test(before) && LETTER.test(after);
    return isAlone || isSpaced || isInWord ? sign : `\\${sign}`;
  });
  const escapeAfter = (lead: string, _: string, at: number): string =>
    at > 0 || isLineStart ? `${lead}\\` : lead;
  return inline.replace(BLOCK_SIGN, escapeAfter).replace(LIST_NUMBER, escapeAfter);
}

/** For a title or a date, which is never read as Markdown. */
export function unescapedText(markdown: string): string {
  return markdown.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

export function taskItem(words: string, isDone: boolean): string {
  return `- [${isDone ? 'x' : ' '}] ${escapedText(words, { isLineStart: false })}`;
}
