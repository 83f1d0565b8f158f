import type { Json, Place } from '../../diary/memory.ts';
import { LIMITS } from '../limits.ts';

/** Lenient views of parsed JSON and YAML: every field of an export is optional, and may be of any type. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function recordsOf(list: unknown): Fields[] {
  return listOf(list).map(fieldsOf);
}

/** Every text in a value, however deep. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

export function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** The items of a list, or of one text that commas, semicolons, bars or line breaks divide. */
export function namesOf(value: unknown): string[] {
  const items = Array.isArray(value) ? value.flat(2).map(textOf) : textOf(value).split(/[,;|\n]/);
  return items.map((item) => item.trim()).filter(Boolean);
}

export function isYes(value: unknown): boolean {
  return value === true || /^(?:true|yes|y|x|1|ja|wahr|oui|vrai|s[ií]|[*★⭐✓])$/iu.test(textOf(value).trim());
}

/** Coordinates count only as a pair within range. Apps write zeros or a huge number for "nowhere". */
export function placeOf(name: unknown, latitude?: unknown, longitude?: unknown): Place | null {
  const place = { name: textOf(name).trim() };
  const [north, east] = [degreesOf(latitude), degreesOf(longitude)];
  const isOnEarth = Math.abs(north) <= 90 && Math.abs(east) <= 180 && (north !== 0 || east !== 0);
  if (isOnEarth) return { ...place, latitude: north, longitude: east };
  return place.name ? place : null;
}

function degreesOf(value: unknown): number {
  return Number(textOf(value).trim().replace(',', '.').replace('−', '-') || Number.NaN);
}

/** The fields that a reader did not map, to be kept with the memory. Empty ones are left out. */
export function unmapped(fields: Fields, mapped: readonly string[] = []): Record<string, Json> {
  const isEmpty = (value: unknown): boolean =>
    value == null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
  const kept = Object.entries(fields).filter(([key, value]) => !mapped.includes(key) && !isEmpty(value));
  return Object.fromEntries(kept) as Record<string, Json>;
}

/** Undefined for text that is not JSON, or that nests past the limit. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return nestsWithin(value, LIMITS.markupDepth) ? value : undefined;
  } catch {
    return undefined;
  }
}

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((child) => nestsWithin(child, levels - 1));
}
