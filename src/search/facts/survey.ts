import type { Memory } from '../../memory/memory.ts';
import { dayOf, dayRangeOf } from '../../memory/when.ts';
import type { Citation } from '../answers/types.ts';
import { partsOfPlace } from '../names/mentions.ts';
import type { FoundName, NameBook } from '../names/name-book.ts';
import { citeSentenceAt } from './records.ts';
import { type Statement, statementsIn } from './statements.ts';

export const MOST_CITATIONS = 3;

/** Kinds of entry that say what the people in them are to the writer. */
export const SETTINGS = {
  colleague:
    /\b(?:at work|from work|after work|shift|handover|rota|office|meeting|ward|staff|patients?|clients?|deadline)\b/i,
  dentist: /\bdentist\b/i,
  doctor: /\b(?:GP|the doctor['’]?s?|the surgery)\b/,
  therapist: /\b(?:therapy|therapist|counselling)\b/i,
} as const;
export type Setting = keyof typeof SETTINGS;

export interface Sighting {
  count: number;
  citations: Citation[];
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
  citation: Citation;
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

function sight(sighting: Sighting, memory: Memory, offset: number): void {
  sighting.count += 1;
  if (sighting.citations.length < MOST_CITATIONS) sighting.citations.push(citeSentenceAt(memory, offset));
}

function noteNames(survey: Survey, memory: Memory, found: FoundName[]): void {
  const settings = (Object.keys(SETTINGS) as Setting[]).filter((setting) =>
    SETTINGS[setting].test(memory.text),
  );
  for (const setting of settings) survey.settingCounts[setting] = (survey.settingCounts[setting] ?? 0) + 1;

  for (const [index, { name, start }] of found.entries()) {
    const entry = survey.names.get(name) ?? { count: 0, citations: [], settings: {}, listedWith: new Set() };
    survey.names.set(name, entry);
    const previous = found[index - 1];
    if (previous && /^(?:,| and| &) $/.test(memory.text.slice(previous.end, start)))
      entry.listedWith.add(previous.name);
    if (found.findIndex((other) => other.name === name) < index) continue;
    sight(entry, memory, start);
    for (const setting of settings) {
      entry.settings[setting] ??= { count: 0, citations: [] };
      sight(entry.settings[setting], memory, start);
    }
  }
}

export async function surveyDiary(
  batches: AsyncIterable<Memory[]> | Iterable<Memory[]>,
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
  for await (const batch of batches) {
    for (const memory of batch) {
      const found = book.findIn(memory.text);
      survey.entryCount += 1;
      survey.statements.push(...statementsIn(memory, found));
      noteNames(survey, memory, found);
      if (memory.author) survey.authors.add(memory.author);
      const day = dayOf(memory.when);
      if (day === null || !memory.place?.name) continue;
      survey.stops.push({
        day: dayRangeOf(day).from,
        places: partsOfPlace(memory.place.name),
        editedAt: memory.editedAt,
        citation: citeSentenceAt(memory, 0),
      });
    }
  }
  survey.stops.sort((a, b) => a.day - b.day);
  return survey;
}
