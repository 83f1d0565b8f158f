import { type CatalogueEntry, type Filters, matchesFilters } from '../diary/catalogue.ts';
import { FULL_WIDTH } from '../diary/glance.ts';
import { newestFirst } from '../diary/memory.ts';
import type { WallClock } from '../diary/when.ts';

/** One entry, or all the messages of one chat on one day, oldest first. */
export type Card = readonly [CatalogueEntry, ...CatalogueEntry[]];

/** The part of the diary that a list shows. Every field given must hold. */
export interface Scope {
  filters?: Filters;
  /** A year, month or day. Unlike a filter's period, a day leaves out entries known only by their month. */
  within?: WallClock;
  ids?: string[];
}

/** A run of cards under one heading. */
export interface CardSection {
  /** `YYYY-MM`, `YYYY` for entries known only by their year, or null for undated ones. */
  month: WallClock | null;
  cardCount: number;
  entryCount: number;
}

/** The shape of a list, newest first, without its text. */
export interface Outline {
  sections: CardSection[];
  /** How much room each card asks for, as a `textWidth`. */
  widths: Uint8Array;
}

export function monthOf(entry: CatalogueEntry): WallClock | null {
  return entry.when?.slice(0, 7) ?? null;
}

/** As much of the day as is known: `YYYY-MM-DD`, `YYYY-MM`, `YYYY`, or empty. */
export function dateOf(entry: CatalogueEntry): string {
  return entry.when?.slice(0, 10) ?? '';
}

/** For lists only: each undated note stands on the day of its file. */
export function withNotesPlaced(entries: readonly CatalogueEntry[]): readonly CatalogueEntry[] {
  if (!entries.some(({ fileDay }) => fileDay)) return entries;
  return entries
    .map((entry) => (entry.fileDay ? { ...entry, when: entry.fileDay } : entry))
    .sort(newestFirst);
}

export function entriesIn(entries: readonly CatalogueEntry[], scope: Scope): CatalogueEntry[] {
  const { filters = {}, within } = scope;
  const ids = scope.ids && new Set(scope.ids);
  return entries.filter(
    (entry) =>
      (within === undefined || dateOf(entry).startsWith(within)) &&
      (ids === undefined || ids.has(entry.id)) &&
      matchesFilters(entry, filters),
  );
}

/** Takes entries newest first. A chat's day stands where its newest message does. */
export function groupIntoCards(entries: readonly CatalogueEntry[]): Card[] {
  const cards: [CatalogueEntry, ...CatalogueEntry[]][] = [];
  const chatDays = new Map<string, CatalogueEntry[]>();
  for (const entry of entries) {
    if (entry.kind === 'entry') {
      cards.push([entry]);
      continue;
    }
    const key = `${dateOf(entry)} ${entry.journal}`;
    const messages = chatDays.get(key);
    if (messages) {
      messages.push(entry);
    } else {
      const card: [CatalogueEntry] = [entry];
      chatDays.set(key, card);
      cards.push(card);
    }
  }
  for (const messages of chatDays.values()) messages.reverse();
  return cards;
}

export function sectionsOf(cards: readonly Card[]): CardSection[] {
  const sections: CardSection[] = [];
  for (const card of cards) {
    const month = monthOf(card[0]);
    const current = sections.at(-1);
    if (current?.month === month) {
      current.cardCount += 1;
      current.entryCount += card.length;
    } else {
      sections.push({ month, cardCount: 1, entryCount: card.length });
    }
  }
  return sections;
}

function widthOf([{ photoCount, otherFiles, textWidth }, ...more]: Card): number {
  if (more.length > 0 || photoCount > 0) return FULL_WIDTH;
  // A spoken entry shows the start of its transcript.
  return textWidth === 0 && otherFiles.includes('audio') ? FULL_WIDTH / 2 : textWidth;
}

export function outlineOf(cards: readonly Card[]): Outline {
  return { sections: sectionsOf(cards), widths: Uint8Array.from(cards, widthOf) };
}

export function idsOf(card: Card): string[] {
  return card.map((entry) => entry.id);
}
