import { type Card, dateOf } from './cards.ts';

export interface Neighbours {
  own: Card;
  sameDay: Card[];
  before: Card | null;
  after: Card | null;
}

/** The first card of the nearest day on either side of a date. */
function nearestIn(cards: readonly Card[], date: string): Pick<Neighbours, 'before' | 'after'> {
  const earlier = cards.find((card) => card[0].when !== null && dateOf(card[0]) < date);
  return {
    before: (earlier && cards.findLast((card) => dateOf(card[0]) === dateOf(earlier[0]))) ?? null,
    after: cards.findLast((card) => dateOf(card[0]) > date) ?? null,
  };
}

/**
 * A memory's card, the other cards of its day, and the nearest days on either side: of the same chat for a
 * message, and with an entry for an entry, so that leafing through either never strays into the other.
 * An undated memory has no neighbours. Takes cards newest first; null if the memory is on none.
 */
export function neighboursOf(cards: readonly Card[], id: string): Neighbours | null {
  const own = cards.find((card) => card.some((entry) => entry.id === id));
  if (!own) return null;
  const date = dateOf(own[0]);
  if (date === '') return { own, sameDay: [], before: null, after: null };

  const { kind, journal } = own[0];
  const alike = cards.filter(
    ([first]) => first.kind === kind && (kind === 'entry' || first.journal === journal),
  );
  const sameDay = cards.filter((card) => card !== own && dateOf(card[0]) === date).reverse();
  return { own, sameDay, ...nearestIn(alike, date) };
}
