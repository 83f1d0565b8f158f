/** The same for "Travel" and "travel". */
export function tagKey(tag: string): string {
  return tag.normalize('NFC').toLowerCase();
}

/** "todo/home/garden" is also "todo" and "todo/home". */
export function withParentTags(tag: string): string[] {
  const parents = Array.from(tag.matchAll(/(?<=[^\s/])\/(?=[^\s/])/g), ({ index }) => tag.slice(0, index));
  return [...parents, tag];
}
