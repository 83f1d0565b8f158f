import { underCurrentNames, withKeptOut, withoutKeptOut } from '../../../catalogue/kept-out.ts';
import { type Anniversary, anniversariesOf } from '../../../catalogue/on-this-day.ts';
import type { KeptOut } from '../../../diary/catalogue.ts';
import type { WallClock } from '../../../diary/when.ts';
import { defineApi, type EngineContext, type OpenDiary } from '../../host/context.ts';
import { readSettings, writeSettings } from '../settings/settings.ts';
import { nameStateOf } from './catalogue-views.ts';
import { type LoadedCard, loadCards } from './loaded-cards.ts';

export interface LoadedAnniversary extends Omit<Anniversary, 'card'> {
  card: LoadedCard;
}

/** What is kept out, ready to be held against the catalogue. */
export async function keptOutOf(open: OpenDiary): Promise<KeptOut> {
  const { keptOut } = await open.settings();
  if (keptOut.people.length === 0) return keptOut;
  const { names, rename } = await nameStateOf(open, 'person');
  const current = underCurrentNames(keptOut, names, rename);
  // Until the user says that "Anna" is someone else, she may be the Anna Berg whom they wish not to meet.
  const joins = (await open.index()).names().possibleJoins();
  const firstNames = joins.filter(({ full }) => current.people.includes(full)).map(({ first }) => first);
  return { ...current, people: [...current.people, ...firstNames] };
}

export async function changeKeptOut(
  context: EngineContext,
  change: (current: KeptOut) => KeptOut,
): Promise<void> {
  const { diary } = await context.open();
  await writeSettings(diary, { keptOut: change((await readSettings(diary)).keptOut) });
}

export const createOnThisDayApi = defineApi((context) => ({
  /** This day in earlier years or, if they have nothing, the days around it. */
  async onThisDay(today: WallClock, limit: number): Promise<{ shown: LoadedAnniversary[]; total: number }> {
    const open = await context.open();
    const all = anniversariesOf((await open.index()).entries(), today, await keptOutOf(open));
    const cards = await loadCards(
      open.diary,
      all.slice(0, limit).map(({ card }) => card),
    );
    const shown = all.flatMap((anniversary, index) => {
      const card = cards[index];
      return card ? [{ ...anniversary, card }] : [];
    });
    return { shown, total: all.length };
  },
  /** Keeps entries, people or periods out of On this day and related memories. */
  keepOut: (added: Partial<KeptOut>) => changeKeptOut(context, (current) => withKeptOut(current, added)),
  letIn: (removed: Partial<KeptOut>) => changeKeptOut(context, (current) => withoutKeptOut(current, removed)),
}));
