import type { Memory } from '../diary/memory.ts';
import { dayOf, dayRangeOf } from '../diary/when.ts';
import type { Language } from '../language/language.ts';
import { partsOfPlace } from '../language/names/addresses.ts';
import { splitMention } from '../language/names/mentions.ts';
import type { Name, NameBook } from '../language/names/name-book.ts';
import type { Setting, StatedRelation } from '../language/relations.ts';
import { CONTEXT_CHARS } from '../language/relations.ts';
import { type Digest, digestOf } from './digest.ts';
import type { Spot } from './evidence.ts';

export const MOST_CITATIONS = 3;

export interface Statement extends StatedRelation {
  citation: Spot;
  editedAt: string;
}

export interface Sighting {
  count: number;
  citations: Spot[];
}

export interface NameSurvey extends Sighting {
  settings: Partial<Record<Setting, Sighting>>;
  /** Names that it is listed with, as in "Sam and Samuel": those are other people. */
  listedWith: Set<string>;
}

export interface Stop {
  day: number;
  /** From the nearest to the widest: "Alfama", "Lisbon". */
  places: string[];
  editedAt: string;
  citation: Spot;
}

/** What one pass over the diary gathers, for proposing facts and for checking approved ones. */
export interface Survey {
  entryCount: number;
  settingCounts: Partial<Record<Setting, number>>;
  statements: Statement[];
  names: Map<string, NameSurvey>;
  authors: Set<string>;
  /** The dated entries that have a place of their own, oldest first. */
  stops: Stop[];
}

function spotAt({ id, when }: Digest, offset = 0): Spot {
  return { memoryId: id, when, offset };
}

function sight(sighting: Sighting, digest: Digest, index: number): void {
  sighting.count += 1;
  if (sighting.citations.length < MOST_CITATIONS)
    sighting.citations.push(spotAt(digest, digest.starts[index]));
}

function surveyOfName(survey: Survey, name: string): NameSurvey {
  const entry = survey.names.get(name) ?? { count: 0, citations: [], settings: {}, listedWith: new Set() };
  survey.names.set(name, entry);
  return entry;
}

function noteNames(survey: Survey, digest: Digest, found: (Name | null)[]): void {
  const seen = new Set<string>();
  found.forEach((each, index) => {
    if (!each || seen.has(each.name)) return;
    seen.add(each.name);
    const entry = surveyOfName(survey, each.name);
    sight(entry, digest, index);
    for (const setting of digest.settings) {
      entry.settings[setting] ??= { count: 0, citations: [] };
      sight(entry.settings[setting], digest, index);
    }
  });
  for (const index of digest.listed) {
    const [previous, next] = [found[index - 1], found[index]];
    if (previous && next) surveyOfName(survey, next.name).listedWith.add(previous.name);
  }
}

/** The person named shortly before a mention, to whom "her husband" refers. */
function personBefore(
  { mentions, starts }: Digest,
  found: (Name | null)[],
  index: number,
): string | undefined {
  for (let at = index - 1; at >= 0; at--) {
    const end = (starts[at] ?? 0) + splitMention(mentions[at] ?? '').name.length;
    if ((starts[index] ?? 0) - end >= CONTEXT_CHARS / 2) break;
    if (found[at]?.kind === 'person') return found[at]?.name;
  }
  return undefined;
}

function noteStatements(
  survey: Survey,
  digest: Digest,
  found: (Name | null)[],
  { relations }: Language,
): void {
  const { kind, author, editedAt } = digest;
  const speaker = kind === 'message' ? author : null;
  for (const { index, ...context } of digest.claims) {
    const person = found[index];
    if (person?.kind !== 'person') continue;
    const previous = personBefore(digest, found, index);
    const claim = relations?.claimIn({ ...context, name: person.name, previous, speaker });
    if (claim) survey.statements.push({ ...claim, citation: spotAt(digest, digest.starts[index]), editedAt });
  }
}

function note(survey: Survey, digest: Digest, book: NameBook): void {
  const { when, place, author, editedAt } = digest;
  const found = digest.mentions.map((mention) => book.nameOf(mention));
  survey.entryCount += 1;
  for (const setting of digest.settings)
    survey.settingCounts[setting] = (survey.settingCounts[setting] ?? 0) + 1;
  noteStatements(survey, digest, found, book.language);
  noteNames(survey, digest, found);
  if (author) survey.authors.add(author);
  const day = place === '' ? null : dayOf(when);
  if (day === null) return;
  const places = partsOfPlace(place);
  survey.stops.push({ day: dayRangeOf(day).from, places, editedAt, citation: spotAt(digest) });
}

export async function surveyDigests(
  batches: AsyncIterable<Digest[]> | Iterable<Digest[]>,
  book: NameBook,
): Promise<Survey> {
  const survey: Survey = {
    entryCount: 0,
    settingCounts: {},
    statements: [],
    names: new Map(),
    authors: new Set(),
    stops: [],
  };
  for await (const batch of batches) for (const digest of batch) note(survey, digest, book);
  survey.stops.sort((a, b) => a.day - b.day);
  return survey;
}

export function surveyDiary(batches: Memory[][], book: NameBook): Promise<Survey> {
  const digests = batches.map((batch) => batch.map((memory) => digestOf(memory, book.language)));
  return surveyDigests(digests, book);
}
