import type { Axis } from '../../diary/encoding.ts';
import type { Memory, Span } from '../../diary/memory.ts';
import { sentencesOf, visibleText } from '../../diary/passages.ts';
import { type Keyword, keywordsOf } from '../../language/keywords.ts';
import type { Language } from '../../language/language.ts';
import type { NameBook } from '../../language/names/name-book.ts';
import type { QueryReading } from '../../language/reading.ts';
import { fold } from '../../language/words.ts';
import { phrasePattern } from '../index/keywords/lookup.ts';
import type { Term } from '../index/keywords/terms.ts';
import { closenessTo } from '../rank/closeness.ts';
import type { Query } from '../rank/query.ts';
import type { Evidence } from '../rank/second-pass.ts';
import type { Hit, Mark } from '../types.ts';

/** The cosine between two tokens from which they are shown as meaning the same. */
const MEANING_COSINE = 0.3;
const MIN_MEANING_LETTERS = 3;
const MENTION_CLOSENESS = 0.5;

/** A mark with the words under it, and the query's word that they answer, if any. */
export interface Finding extends Mark {
  text: string;
  term: Term | null;
}

type LocalFinding = Omit<Finding, 'text'>;

function spansOfPhrase(phrase: string[], words: Keyword[]): Span[] {
  const isWord = (word: Keyword | undefined, wanted: string): boolean =>
    word?.folded === wanted || word?.spellings.some((each) => fold(each) === wanted) === true;
  return words.flatMap(({ start }, at) => {
    const last = words[at + phrase.length - 1];
    const isWhole = phrase.every((word, offset) => isWord(words[at + offset], word));
    return last && isWhole ? { start, end: last.end } : [];
  });
}

function spansOf({ patterns, found }: Term, words: Keyword[]): Span[] {
  const isFound = (form: string): boolean => found.words.has(form);
  return [
    ...patterns.flatMap((pattern) => (pattern.kind === 'phrase' ? spansOfPhrase(pattern.words, words) : [])),
    ...words.filter(
      ({ written, spellings, parts }) => isFound(written) || spellings.some(isFound) || parts.some(isFound),
    ),
  ];
}

export function hasEveryTerm(text: string, terms: Term[]): boolean {
  const words = keywordsOf(text);
  return terms.every((term) => spansOf(term, words).length > 0);
}

function exactly({ start, end }: Span, axis: Axis, term: Term | null = null): LocalFinding {
  return { start, end, kind: 'word', axis, term };
}

function namesIn(text: string, names: NameBook, { people, places }: QueryReading): LocalFinding[] {
  if (people.length === 0 && places.length === 0) return [];
  return names
    .findIn(text)
    .filter(({ kind, name }) => (kind === 'person' ? people : places).includes(name))
    .map((found) => exactly(found, found.kind));
}

function datesIn(text: string, memory: Memory, { reading: { when }, language }: Query): LocalFinding[] {
  if (!when || when.ranges.length === 0) return [];
  const closeness = closenessTo(when);
  return language
    .mentionedDates(text, memory.when)
    .filter(({ from, to }) => closeness(from, to, -1) >= MENTION_CLOSENESS)
    .map((mention) => exactly(mention, 'time'));
}

function wordsIn(text: string, { reading, terms }: Query): LocalFinding[] {
  const words = keywordsOf(text);
  const quoted = (phrases: string[], axis: Axis): LocalFinding[] =>
    phrases
      .flatMap((phrase) => spansOfPhrase(phrasePattern(phrase).words, words))
      .map((span) => exactly(span, axis));
  return [
    ...quoted(reading.phrases, 'event'),
    ...quoted(reading.when?.figures ?? [], 'time'),
    ...terms.flatMap((term) => spansOf(term, words).map((span) => exactly(span, 'event', term))),
  ];
}

/** For each term that the passage lacks, its word that is nearest in meaning, if that is near enough. */
function meaningsIn({ row, matches }: Evidence, { probes }: Query, words: LocalFinding[]): LocalFinding[] {
  return probes.flatMap(({ term }, probe) => {
    if ((matches.similarities[probe] as number) < MEANING_COSINE || words.some((word) => word.term === term))
      return [];
    const at = (matches.tokens[probe] as number) * 2;
    const [start, end] = [row.tokenSpans[at] as number, row.tokenSpans[at + 1] as number];
    return start < 0 || end - start < MIN_MEANING_LETTERS
      ? []
      : { start, end, kind: 'meaning', axis: 'event', term };
  });
}

/** Where two overlap the one given first stays, except that overlapping words of one kind join. */
function withoutOverlaps(findings: LocalFinding[]): LocalFinding[] {
  const kept: LocalFinding[] = [];
  for (const finding of findings) {
    const other = kept.find(({ start, end }) => start < finding.end && finding.start < end);
    if (!other) kept.push({ ...finding });
    else if (other.kind === finding.kind && other.axis === finding.axis) {
      const next = Math.min(...kept.filter(({ start }) => start >= other.end).map(({ start }) => start));
      other.end = Math.min(next, Math.max(other.end, finding.end));
    }
  }
  return kept.sort((a, b) => a.start - b.start);
}

/** The evidence in one passage, in order and without overlaps, as offsets into the memory's text. */
export function findingsIn(
  memory: Memory,
  passage: Span,
  evidence: Evidence | undefined,
  query: Query,
  names: NameBook,
): Finding[] {
  const text = visibleText({ ...memory, text: memory.text.slice(passage.start, passage.end) });
  const words = wordsIn(text, query);
  const findings = withoutOverlaps([
    ...namesIn(text, names, query.reading),
    ...datesIn(text, memory, query),
    ...words,
    ...(evidence ? meaningsIn(evidence, query, words) : []),
  ]);
  return findings
    .filter(({ end }) => end <= text.length)
    .map(({ start, end, ...rest }) => ({
      ...rest,
      start: passage.start + start,
      end: passage.start + end,
      text: text.slice(start, end),
    }));
}

/** The sentence of a passage with the most evidence for the event. Names only break a tie. */
export function tellingSentence(
  { memory, passage, marks }: Pick<Hit, 'memory' | 'passage' | 'marks'>,
  language: Language,
): Span {
  const worthOf = ({ kind, axis }: Mark): number =>
    axis === 'event' ? (kind === 'word' ? 4 : 2) : axis === 'time' ? 0 : 1;
  const evidenceIn = ({ start, end }: Span): number =>
    marks
      .filter((mark) => mark.start >= start && mark.start < end)
      .reduce((sum, mark) => sum + worthOf(mark), 0);
  const sentences = Array.from(
    sentencesOf(memory.text.slice(passage.start, passage.end), language),
    ({ start, end }) => ({
      start: passage.start + start,
      end: passage.start + end,
    }),
  );
  return sentences.reduce((best, next) => (evidenceIn(next) > evidenceIn(best) ? next : best));
}
