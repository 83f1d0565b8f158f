import { headedSections } from '../../../diary/headings.ts';
import type { Memory, Span } from '../../../diary/memory.ts';
import { linkName, type NoteTarget, targetsIn } from '../../../diary/note-links.ts';
import type { OpenDiary } from '../../host/context.ts';
import { ledgerOf } from './ledger.ts';

const CONTEXT_CHARS = 160;

/** Where a link leads: a note, and in it a heading's section or a block's words. */
export interface Destination {
  id: string;
  /** Loaded only for an embed or an anchor. */
  memory: Memory | null;
  section: Span | null;
  block: string | null;
}

export interface Backlinks {
  count: number;
  /** Each with the line that has the link. */
  shown: { memory: Memory; passage?: Span }[];
}

/** With the sections under it. Obsidian leaves a heading's signs out of a link to it. */
function sectionUnder(text: string, anchor: string): Span | null {
  const keyOf = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const sections = headedSections(text);
  const own = sections.find(({ level, heading }) => level > 0 && keyOf(heading) === keyOf(anchor));
  if (!own) return null;
  const next = sections.find(({ start, level }) => start > own.start && level <= own.level);
  return { start: own.start, end: next?.start ?? text.length };
}

/** Null if there is no such note. */
export async function destinationOf(
  open: Pick<OpenDiary, 'diary'>,
  fromId: string,
  target: NoteTarget,
  isEmbed: boolean,
): Promise<Destination | null> {
  const ledger = await ledgerOf(open);
  const from = ledger.lineOf(fromId);
  const name = linkName(target);
  const isOwn = name === '' || from?.blockIds.includes(name.slice(1));
  const line = from && (isOwn ? from : ledger.links().follow(from, name));
  if (!line) return null;
  const { anchor } = target;
  const [memory] = isEmbed || anchor ? await open.diary.get([line.id]) : [];
  if (!memory) return { id: line.id, memory: null, block: null, section: null };
  const block = Object.entries(memory.note?.blocks ?? {}).find(([id]) => `^${id}` === anchor)?.[1] ?? null;
  return {
    id: line.id,
    memory,
    block,
    section: anchor && !anchor.startsWith('^') ? sectionUnder(memory.text, anchor) : null,
  };
}

function lineWith(text: string, link: string): Span | undefined {
  const at = targetsIn(text).find((target) => linkName(target) === link)?.at;
  if (at === undefined) return undefined;
  const start = text.lastIndexOf('\n', at) + 1;
  const end = text.indexOf('\n', at);
  // A long paragraph is cut between sentences, where no link is.
  const sentence = text.lastIndexOf('. ', at - CONTEXT_CHARS) + 2;
  return {
    start: at - start > CONTEXT_CHARS && sentence > start + 1 ? sentence : start,
    end: end < 0 ? text.length : end,
  };
}

export async function backlinksOf(
  open: Pick<OpenDiary, 'diary'>,
  id: string,
  limit: number,
): Promise<Backlinks> {
  const ledger = await ledgerOf(open);
  const line = ledger.lineOf(id);
  const all = line ? ledger.links().backlinksOf(line) : [];
  const links = new Map(all.slice(0, limit).map(({ from, link }) => [from.id, link]));
  const memories = await open.diary.get([...links.keys()]);
  return {
    count: all.length,
    shown: memories.map((memory) => ({ memory, passage: lineWith(memory.text, links.get(memory.id) ?? '') })),
  };
}
