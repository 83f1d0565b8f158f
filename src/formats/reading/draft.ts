import { DEFAULT_JOURNAL } from '../../diary/memory.ts';
import { plainName } from '../paths.ts';
import { withoutColourCodes, withUnixLineEnds } from '../text/decode.ts';
import type { Draft } from '../types.ts';
import type { Attachments } from './attachments.ts';

/** What a reader makes of one entry. Where the source is not Markdown, it sets `markup` and escapes nothing. */
export interface Entry extends Partial<Omit<Draft, 'format' | 'attachments' | 'missing'>> {
  attachments?: Attachments;
  /** One of this app's own exports, to be taken letter for letter even if blank. */
  isExact?: boolean;
}

export function draftOf(entry: Entry, format: string, path: string): Draft {
  const draft: Draft = {
    format,
    sourceId: entry.sourceId || `${plainName(path)}#${entry.when ?? 'undated'}`,
    isIdUnique: Boolean(entry.sourceId && entry.isIdUnique),
    text: entry.text ?? '',
    ...(entry.markup && { markup: entry.markup }),
    title: entry.title ?? null,
    when: entry.when ?? null,
    createdAt: entry.createdAt ?? null,
    editedAt: entry.editedAt ?? null,
    journal: entry.journal ?? '',
    kind: entry.kind ?? 'entry',
    sequence: entry.sequence ?? 0,
    place: entry.place ?? null,
    author: entry.author ?? null,
    people: entry.people ?? [],
    tags: entry.tags ?? [],
    starred: entry.starred ?? false,
    attachments: entry.attachments?.found ?? [],
    missing: entry.attachments?.missing ?? [],
    extra: entry.extra ?? {},
  };
  return entry.isExact ? draft : tidied(draft);
}

function tidied(draft: Draft): Draft {
  const title = tidyName(draft.title ?? '');
  const text = tidyText(draft.text);
  // An outliner leaves a lone bullet on a day that was opened and never written in.
  const hasText = draft.kind === 'message' ? text !== '' : /[^\s-]/.test(text);
  return {
    ...draft,
    text: hasText ? text : title,
    title: hasText && title ? title : null,
    journal: tidyName(draft.journal) || DEFAULT_JOURNAL,
    place: draft.place && { ...draft.place, name: tidyName(draft.place.name) },
    author: tidyName(draft.author ?? '') || null,
    people: distinctNames(draft.people),
    tags: distinctNames(draft.tags),
    extra: draft.missing.length > 0 ? { ...draft.extra, missingAttachments: draft.missing } : draft.extra,
  };
}

/** Drops what no one typed on purpose: colour codes, control characters and zero-width spaces. */
function withoutNoise(text: string): string {
  return withoutColourCodes(text)
    .replace(/(?![\t\n])[\p{Cc}\u200b\ufeff]/gu, '')
    .normalize();
}

function tidyText(text: string): string {
  const lines = withoutNoise(withUnixLineEnds(text).replace(/[\v\f]/g, '\n')).split('\n');
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
}

function tidyName(name: string): string {
  return withoutNoise(name.replace(/\s+/g, ' ')).trim();
}

/** The first spelling of each, letter case aside. */
function distinctNames(names: string[]): string[] {
  const spellings = new Map<string, string>();
  for (const name of names.map(tidyName)) {
    if (name && !spellings.has(name.toLowerCase())) spellings.set(name.toLowerCase(), name);
  }
  return [...spellings.values()];
}

const LONGEST_TITLE_CHARS = 120;

/** For apps in which the first line serves as the title. A long one is a paragraph, and stays in the text. */
export function splitFirstLine(content: string): { title: string | null; text: string } {
  const text = withUnixLineEnds(content).trimStart();
  const [first = ''] = text.split('\n', 1);
  if (first.length > LONGEST_TITLE_CHARS || /^[-*>] |attachment:/.test(first)) return { title: null, text };
  return { title: first.replace(/^#{1,6} +/, ''), text: text.slice(first.length) };
}

/** Takes the title from a Markdown heading at the very top, if there is one. */
export function splitHeading(content: string, deepest = 1): { title: string | null; text: string } {
  const level = /^\s*(#+) +\S/.exec(content)?.[1]?.length;
  return level && level <= deepest ? splitFirstLine(content) : { title: null, text: content };
}
