import {
  type Card,
  entriesIn,
  groupIntoCards,
  type Scope,
  withNotesPlaced,
} from '../../../catalogue/cards.ts';
import { type Facets, facetsOf } from '../../../catalogue/facets.ts';
import type { NameState } from '../../../catalogue/name-edits.ts';
import type { CatalogueEntry } from '../../../diary/catalogue.ts';
import type { NameKind } from '../../../diary/facts.ts';
import { currentFilters } from '../../../language/names/current-filters.ts';
import { createRenamer } from '../../../language/names/renaming.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { EngineContext, OpenDiary } from '../../host/context.ts';
import { diaryLanguage } from '../../host/diary-language.ts';
import { loadKnowledge } from '../teach/load-knowledge.ts';

type Catalogue = readonly CatalogueEntry[];

const KEPT_SCOPES = 6;

// Held by the catalogue's array, so that they go when it changes or the diary is locked.
const cardsByCatalogue = new WeakMap<Catalogue, Map<string, Card[]>>();
const facetsByCatalogue = new WeakMap<Catalogue, Facets>();
const placedByCatalogue = new WeakMap<Catalogue, Catalogue>();

function placed(entries: Catalogue): Catalogue {
  const catalogue = placedByCatalogue.get(entries) ?? withNotesPlaced(entries);
  placedByCatalogue.set(entries, catalogue);
  return catalogue;
}

export async function openCatalogue(
  context: EngineContext,
): Promise<{ diary: DiaryStore; catalogue: Catalogue }> {
  const open = await context.open();
  return { diary: open.diary, catalogue: (await open.index()).entries() };
}

/** The catalogue as lists show it, with a scope whose filters are under today's names. */
export async function openScope(
  context: EngineContext,
  scope: Scope,
): Promise<{ diary: DiaryStore; catalogue: Catalogue; scope: Scope }> {
  const open = await context.open();
  const index = await open.index();
  const filters = currentFilters(scope.filters ?? {}, index.names());
  return { diary: open.diary, catalogue: placed(index.entries()), scope: { ...scope, filters } };
}

/** Scrolling asks for page after page of one scope, which is worked out once. */
export function cardsIn(catalogue: Catalogue, scope: Scope = {}): Card[] {
  const recent = cardsByCatalogue.get(catalogue) ?? new Map<string, Card[]>();
  cardsByCatalogue.set(catalogue, recent);
  const key = JSON.stringify([scope.filters ?? {}, scope.within, scope.ids]);
  const cards = recent.get(key) ?? groupIntoCards(entriesIn(catalogue, scope));
  recent.delete(key);
  recent.set(key, cards);
  for (const stale of [...recent.keys()].slice(0, -KEPT_SCOPES)) recent.delete(stale);
  return cards;
}

export async function facetsIn(catalogue: Catalogue): Promise<Facets> {
  const facets = facetsByCatalogue.get(catalogue) ?? facetsOf(catalogue, await diaryLanguage());
  facetsByCatalogue.set(catalogue, facets);
  return facets;
}

export async function nameStateOf(open: OpenDiary, kind: NameKind): Promise<NameState> {
  const knowledge = await loadKnowledge(open.diary);
  const { people, places } = await facetsIn((await open.index()).entries());
  return {
    names: (kind === 'person' ? people : places).map(({ name }) => name),
    edits: knowledge.nameEdits.filter((edit) => edit.kind === kind),
    rename: createRenamer(knowledge, () => undefined),
  };
}
