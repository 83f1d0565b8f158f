import { type Card, idsOf } from '../../../catalogue/cards.ts';
import type { MediaKind } from '../../../diary/media-kind.ts';
import type { Memory } from '../../../diary/memory.ts';
import type { WallClock } from '../../../diary/when.ts';
import type { DiaryStore } from '../../../store/types.ts';

/** An entry or a chat's day, with enough text to show it in a list. */
export interface LoadedCard {
  /** Of the entry, or of the day's first message. */
  id: string;
  /** Every memory on the card, oldest first. */
  ids: string[];
  kind: Memory['kind'];
  when: WallClock | null;
  journal: string;
  people: string[];
  /** The kind of each file on the card that is not a photo. */
  otherFiles: MediaKind[];
  /** The entry, or the day's first few messages. Empty if the record could not be read. */
  memories: Memory[];
}

const SHOWN_MESSAGES = 3;

export async function loadCards(diary: DiaryStore, cards: readonly Card[]): Promise<LoadedCard[]> {
  const shownIds = (card: Card): string[] => idsOf(card).slice(0, SHOWN_MESSAGES);
  const memories = await diary.get(cards.flatMap(shownIds));
  const byId = new Map(memories.map((memory) => [memory.id, memory]));
  return cards.map((card) => ({
    id: card[0].id,
    ids: idsOf(card),
    kind: card[0].kind,
    when: card[0].when,
    journal: card[0].journal,
    people: [...new Set(card.flatMap((entry) => entry.people))],
    otherFiles: card.flatMap((entry) => entry.otherFiles),
    memories: shownIds(card).flatMap((id) => byId.get(id) ?? []),
  }));
}
