import { type Card, dateOf } from './cards.ts';

export interface Neighbours {
  own: Card;
  sameDay: Card[];
  before: Card | null;
  after: Card | null;
}

/**
 * A memory's card, the other cards of its day, and the first card of the nearest days on either side that have
 * any. An undated memory has no neighbours. Takes cards newest first; null if the memory is on none.
 */
export function neighboursOf(cards: readonly Card[], id: string): Neighbours | null {
  const own = cards.find((card) => card.some((entry) => entry.id === id));
  if (!own) return null;
  const date = dateOf(own[0]);
  if (date === '') return { own, sameDay: [], before: null, after: null };

  const on = (day: string): Card[] => cards.filter((card) => dateOf(card[0]) === day).reverse();
  const earlier = cards.find((card) => card[0].when !== null && dateOf(card[0]) < date);
  return {
    own,
    sameDay: on(date).filter((card) => card !== own),
    before: earlier ? (on(dateOf(earlier[0]))[0] ?? null) : null,
    after: cards.findLast((card) => dateOf(card[0]) > date) ?? null,
  };
}
