import { readFile } from 'node:fs/promises';
import * as v from 'valibot';
import { passagesOf } from '../../src/diary/passages.ts';
import { type DiaryRow, memoriesOfRows } from '../../src/formats/jsonl.ts';
import { language as english } from '../../src/language/en/language.ts';
import { hashOf, pick } from './statistics.ts';

/** Each copy of the source lies this much earlier than the last, so that no two passages are the same string. */
const COPY_SHIFT_DAYS = 37;
const DAY_MS = 86_400_000;
const SENTENCE_BREAK = /(?<=[.!?])\s+/;
const QUOTED_WORDS = 6;

/** Half-remembered descriptions that fit any diary, with and without dates. */
const DESCRIPTIONS = [
  'the seaside with my parents last summer',
  'a long walk in the rain',
  'the evening we argued about money',
  'dinner with old friends in December',
  'when I was ill in bed for days',
  'good news about work',
  'that journey when everything went wrong',
  'music and dancing until late',
  'worried about my mother two years ago',
  'buying something expensive in the spring',
  'a birthday',
  'could not sleep because of the noise',
];

const RowSchema = v.object({
  id: v.string(),
  scope: v.string(),
  date: v.nullish(v.string(), null),
  author: v.nullish(v.string()),
  place: v.nullish(v.string()),
  text: v.string(),
});

export async function readRows(path: string): Promise<DiaryRow[]> {
  const content = await readFile(path, 'utf8').catch((cause: unknown) => {
    throw new Error(`${path} cannot be read. --data takes a folder that holds a memories.jsonl.`, { cause });
  });
  const rows = content
    .split('\n')
    .flatMap((line, index) => (line.trim() ? parseRow(line, `${path}, line ${index + 1}`) : []));
  const withText = rows.filter((row) => row.text.trim() !== '');
  if (withText.length === 0) throw new Error(`${path} holds no text.`);
  return withText;
}

function parseRow(line: string, where: string): DiaryRow {
  try {
    return v.parse(RowSchema, JSON.parse(line));
  } catch (cause) {
    throw new Error(`${where} is not a memory: it needs an id, a scope and a text.`, { cause });
  }
}

/** The strings that the app embeds for these rows. */
export function inputsOf(rows: DiaryRow[]): string[] {
  return memoriesOfRows(rows).flatMap((memory) =>
    passagesOf(memory, english).map((passage) => passage.input),
  );
}

/** The source itself, and then variations of it, until there are at least so many passages. */
export function growDiary(source: DiaryRow[], passages: number): DiaryRow[] {
  const rows: DiaryRow[] = [];
  for (let count = 0; count < passages; ) {
    const copy = Math.floor(rows.length / source.length);
    const original = source[rows.length % source.length] as DiaryRow;
    const row = { ...(copy === 0 ? original : vary(original, copy, source)), id: `row-${rows.length}` };
    rows.push(row);
    count += inputsOf([row]).length;
  }
  return rows;
}

/** The entry at another date, with one of its sentences taken from some other entry. */
function vary(row: DiaryRow, copy: number, source: DiaryRow[]): DiaryRow {
  const seed = `${copy} ${row.id}`;
  const sentences = row.text.split(SENTENCE_BREAK);
  const borrowed = pick(pick(source, seed).text.split(SENTENCE_BREAK), `borrow ${seed}`);
  sentences[hashOf(`replace ${seed}`) % sentences.length] = borrowed;
  return { ...row, date: earlier(row.date, copy * COPY_SHIFT_DAYS), text: sentences.join(' ') };
}

function earlier(date: string | null, days: number): string | null {
  const shift = (day: string): string => new Date(Date.parse(day) - days * DAY_MS).toISOString().slice(0, 10);
  return date?.replace(/^\d{4}-\d\d-\d\d/, shift) ?? null;
}

/** The words around an entry's longest, which is unlikely to be a stop word or a date. */
function quotationFrom(row: DiaryRow): string {
  const words: string[] = row.text.match(/\p{L}+/gu) ?? [];
  const longest = words.reduce((a, b) => (b.length > a.length ? b : a), '');
  const start = Math.max(0, words.indexOf(longest) - QUOTED_WORDS / 2);
  return words.slice(start, start + QUOTED_WORDS).join(' ');
}

/** The descriptions, each followed by a few words in a row from the diary. */
export function queriesFor(source: DiaryRow[]): string[] {
  const queries = DESCRIPTIONS.flatMap((description) => [
    description,
    quotationFrom(pick(source, description)),
  ]);
  return [...new Set(queries)].filter((query) => query !== '');
}
