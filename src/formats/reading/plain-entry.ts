import { type Entry, splitFirstLine } from './draft.ts';

/** `splitFirstLine` for text that is not Markdown, in which a leading `#` is the writer's own. */
export function splitPlainFirstLine(content: string): Pick<Entry, 'title' | 'text' | 'markup'> {
  const { title, text } = splitFirstLine(content);
  const marks = /^\s*(#{1,6} +)/.exec(content)?.[1] ?? '';
  return { title: title && marks + title, text, markup: 'plain' };
}
