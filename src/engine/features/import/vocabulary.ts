/** The words of a text in lower case, without the addresses that its links lead to. */
export function vocabularyOf({ text }: { text: string }): string[] {
  return (
    text
      .replace(/(?<=\])\((?:attachment:[\w-]+|[^\s:()]*\.md(?:#[^\s()]*)?)\)/g, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** How much of one text's words another has. Two texts without a word are alike. */
export function shareKept(words: readonly string[], other: ReadonlySet<string>): number {
  if (words.length === 0) return Number(other.size === 0);
  return words.filter((word) => other.has(word)).length / words.length;
}

/** Two texts from the same spot are one, edited, if the newer has this much of the older's words. */
export const SAME_ENTRY_OVERLAP = 0.6;
