import type { Written } from '../../diary/markup.ts';
import { ID_COLUMN, KIND_COLUMN, MARKUP_COLUMN, splitNames } from '../own-csv.ts';
import type { Entry } from '../reading/draft.ts';
import { withEscapes } from '../text/escapes.ts';
import { roleOfName } from '../text/field-names.ts';
import { looksLikeHtml } from '../text/html.ts';
import { htmlToText } from '../text/html-to-text.ts';
import { tagsOf } from '../text/properties.ts';
import { isYes, namesOf, placeOf, unmapped } from '../text/values.ts';
import type { ColumnRole } from '../types.ts';
import { type Column, isWeekdays } from './csv-columns.ts';

const DATE_ROLES: ColumnRole[] = ['date', 'time', 'year', 'month', 'day'];
const OWN_COLUMNS = [ID_COLUMN, KIND_COLUMN, MARKUP_COLUMN];

export function cellsOf(cells: string[], columns: Column[], wanted: ColumnRole): string[] {
  return columns.flatMap(({ role }, index) => (role === wanted && cells[index]) || []);
}

export function entryOf(cells: string[], columns: Column[], isUndated: boolean): Entry {
  const all = (role: ColumnRole): string[] => cellsOf(cells, columns, role);
  const first = (role: ColumnRole): string => all(role)[0] ?? '';
  const [id, kind, markup] = OWN_COLUMNS.map((own) => cells[columns.findIndex(({ name }) => name === own)]);
  const details = columns.flatMap(({ name, role }, index): [string, string][] => {
    const isKept = role === 'other' ? !OWN_COLUMNS.includes(name) : isUndated && DATE_ROLES.includes(role);
    return isKept && cells[index] ? [[name, cells[index]]] : [];
  });
  // This app's own rows are Markdown unless they say otherwise, and are never HTML.
  const written: Written = id
    ? { text: all('text').join('\n\n'), markup: markup === 'plain' ? markup : undefined }
    : writtenIn(cells, columns);
  return {
    ...written,
    title: first('title'),
    text: written.text || (first('title') ? '' : loggedText(details, columns)),
    kind: kind === 'message' ? kind : 'entry',
    place: placeOf(first('place'), first('latitude'), first('longitude')),
    people: all('people').flatMap(id ? splitNames : namesOf),
    author: first('author'),
    tags: all('tags').flatMap(id ? splitNames : tagsOf),
    starred: isYes(first('starred')),
    journal: first('journal'),
    extra: unmapped(Object.fromEntries(details)),
  };
}

/** A row of a mood or habit log has no words but its details. A row number and a weekday alone are a blank row. */
function loggedText(details: [string, string][], columns: Column[]): string {
  const isLog = !columns.some(({ role }) => role === 'text');
  const hasWords = details.some(([, cell]) => /\p{L}/u.test(cell) && !isWeekdays([cell]));
  return isLog || hasWords ? details.map((pair) => pair.join(': ')).join('\n') : '';
}

const isHtml = (cell: string): boolean => /^<(?:p|div)\b|<br ?\/?>/i.test(cell) && looksLikeHtml(cell);

/** Several columns of text follow one another, and those that are questions keep their names. */
function writtenIn(cells: string[], columns: Column[]): Written {
  const isSeveral = columns.filter(({ role }) => role === 'text').length > 1;
  const hasHtml = cellsOf(cells, columns, 'text').some(isHtml);
  const parts = columns.flatMap(({ name, role }, index) => {
    const cell = role === 'text' ? cells[index] : '';
    if (!cell) return [];
    const typed = hasHtml ? withEscapes(cell) : cell;
    const words = isHtml(cell) ? htmlToText(cell.replaceAll('\n', '<br>')) : typed;
    return isSeveral && roleOfName(name) !== 'text' && !name.startsWith('Column ')
      ? `${name.replace(/:$/, '')}: ${words}`
      : words;
  });
  return { text: parts.join('\n\n'), markup: hasHtml ? undefined : 'plain' };
}
