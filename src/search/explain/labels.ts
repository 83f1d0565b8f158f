import { maxBy } from 'es-toolkit';
import { labelsOf, type Sheet, sheetOf } from '../../diary/annexes.ts';
import type { Memory, Span } from '../../diary/memory.ts';
import type { NameBook } from '../../language/names/name-book.ts';
import type { Query } from '../rank/query.ts';
import { type Finding, findingsIn } from './marks.ts';

interface Shown {
  sheet: Sheet;
  span: Span;
  findings: Finding[];
}

/** How many of the query's words and phrases are there as typed. */
export function wordsFound({ findings }: Pick<Shown, 'findings'>): number {
  return new Set(findings.filter(({ kind }) => kind === 'word').map(({ term, text }) => term ?? text)).size;
}

/** The file name, caption or imported detail that has most of the query, if any has some. */
export function bestLabel(memory: Memory, query: Query, names: NameBook): Shown | undefined {
  const labels = labelsOf(memory).map((label) => {
    const sheet = sheetOf(memory, label);
    const span = { start: 0, end: label.text.length };
    return { sheet, span, findings: findingsIn(sheet, span, undefined, query, names) };
  });
  return maxBy(
    labels.filter((label) => wordsFound(label) > 0),
    wordsFound,
  );
}
