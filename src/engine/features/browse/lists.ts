import { neighboursOf } from '../../../catalogue/around.ts';
import { countByDate, coversByDay, type DateCounts } from '../../../catalogue/calendar.ts';
import {
  type Card,
  entriesIn,
  idsOf,
  type Outline,
  outlineOf,
  type Scope,
} from '../../../catalogue/cards.ts';
import type { Facets } from '../../../catalogue/facets.ts';
import type { Filters } from '../../../diary/catalogue.ts';
import type { Memory } from '../../../diary/memory.ts';
import type { WallClock } from '../../../diary/when.ts';
import { defineApi, type Question } from '../../host/context.ts';
import { cardsIn, facetsIn, openCatalogue, openScope } from './catalogue-views.ts';
import { type LoadedCard, loadCards } from './loaded-cards.ts';

export interface Around {
  /** The nearest earlier and later days that have an entry or, for a message, more of its chat. */
  before: LoadedCard | null;
  after: LoadedCard | null;
  /** The day's other entries and chats, oldest first. */
  sameDay: LoadedCard[];
  /** For a message, its chat's whole day, oldest first. Empty for an entry. */
  chat: Memory[];
}

export interface CalendarMatches {
  ids: string[];
  counts: DateCounts;
}

export const createListsApi = defineApi((context) => {
  async function allCards(asked: Scope): Promise<Card[]> {
    const { catalogue, scope } = await openScope(context, asked);
    return cardsIn(catalogue, scope);
  }

  async function cards(asked: Scope, start: number, end: number): Promise<LoadedCard[]> {
    const { diary, catalogue, scope } = await openScope(context, asked);
    return loadCards(diary, cardsIn(catalogue, scope).slice(start, end));
  }

  return {
    /** The cards from position `start` of that list up to `end`, which is left out. */
    cards,
    /** The newest cards. */
    recent: (limit: number): Promise<LoadedCard[]> => cards({}, 0, limit),

    /** The filters under the names that their person and place have since been given. */
    currentFilters: async (filters: Filters) => (await openScope(context, { filters })).scope.filters ?? {},

    async facets(): Promise<Facets> {
      return facetsIn((await openCatalogue(context)).catalogue);
    },

    /** Empty for a memory that is in the trash or not saved yet. */
    async around(id: string): Promise<Around> {
      const { diary, catalogue } = await openCatalogue(context);
      const found = neighboursOf(cardsIn(catalogue), id);
      if (!found) return { before: null, after: null, sameDay: [], chat: [] };
      const [[before = null], [after = null], sameDay, chat] = await Promise.all([
        loadCards(diary, found.before ? [found.before] : []),
        loadCards(diary, found.after ? [found.after] : []),
        loadCards(diary, found.sameDay),
        found.own[0].kind === 'message' ? diary.get(idsOf(found.own)) : [],
      ]);
      return { before, after, sameDay, chat };
    },

    outline: async (scope: Scope): Promise<Outline> => outlineOf(await allCards(scope)),

    /** Every memory on those cards. */
    async cardIds(scope: Scope, start: number, end: number): Promise<string[]> {
      return (await allCards(scope)).slice(start, end).flatMap(idsOf);
    },

    async dateCounts(filters: Filters): Promise<DateCounts> {
      return countByDate(await allCards({ filters }));
    },

    /** The memory that stands for each day of a month. */
    async covers(month: WallClock, filters: Filters): Promise<Record<WallClock, Memory>> {
      const { diary, catalogue, scope } = await openScope(context, { within: month, filters });
      const covers = coversByDay(entriesIn(catalogue, scope));
      const memories = await diary.get([...covers.values()].map((entry) => entry.id));
      return Object.fromEntries(
        memories.map((memory) => [(memory.when ?? memory.note?.fileDay)?.slice(0, 10) ?? '', memory]),
      );
    },

    /** The good matches of a search, and the days that they fall on. */
    async calendarMatches(question: Question): Promise<CalendarMatches> {
      const { matches } = await (await context.open()).search(question);
      const ids = matches.map((match) => match.id);
      const { catalogue } = await openScope(context, {});
      return { ids, counts: countByDate(cardsIn(catalogue, { ids })) };
    },
  };
});
