import { isWholeDay, type WrittenDate } from '../dates/date-text.ts';
import { parseTime } from '../dates/time-text.ts';
import { type DatedLine, readDatedLine } from './date-headings.ts';

const NEW_YEAR_DROP_MONTHS = 6;
const OLD_YEAR_RISE_MONTHS = 10;
const YEAR = /(?<!\d)(?:1[6-9]|20)\d\d(?!\d)/g;

export interface Section {
  /** Null for what comes before the first date. Only a year or a month for prose directly under such a heading. */
  date: WrittenDate | null;
  title: string;
  text: string;
  /** Counted from 1. */
  line: number;
  /** Its heading has no year, and no heading above gives one: it was taken from the entry before or the file's name. */
  isYearInferred: boolean;
}

/** What the headings so far say of a date that leaves parts out. */
interface Period {
  year: number | null;
  month: number | null;
  day: number | null;
  isStated: boolean;
  /** The last entry was later in the year than the one before it. */
  isRising: boolean;
}

/** Cuts one long text at the lines that are essentially only a date. No word is dropped but those dates. `month` is the file's own. */
export function splitAtDates(text: string, fileName: string, month?: WrittenDate | null): Section[] {
  const lines = text.split('\n').map((line) => line.trimEnd());
  const headings = chooseHeadings(lines);
  const sections: (Section & { body: string[] })[] = [];
  const open = (section: Omit<Section, 'text'>): string[] => {
    const body: string[] = [];
    sections.push({ ...section, text: '', body });
    return body;
  };
  let body = open({ date: null, title: '', line: 1, isYearInferred: false });
  let period = openingPeriod(lines, headings, fileName);
  if (month) period = periodAfter(month, month, period);
  let entryLevel: number | null = null;

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const heading = headings.get(index);
    const date: WrittenDate | null | undefined =
      heading && completed(heading, period, entryLevel, !lines[index - 1]);
    if (!heading || !date) {
      body.push(line);
      continue;
    }
    const isYearInferred = heading.date.year === null && (!period.isStated || date.year !== period.year);
    const isRunning = heading.shape === 'running';
    const start = index + 1;
    if (heading.isUnderlined) index += 1;
    const clock = date.day !== null && date.time === null && !isRunning ? timeBelow(lines, index) : null;
    index = clock?.index ?? index;
    body = open({
      date: { ...date, time: clock?.time ?? date.time },
      title: isRunning ? '' : heading.words,
      line: start,
      isYearInferred,
    });
    if (isRunning) body.push(heading.words);
    period = periodAfter(heading.date, date, period);
    entryLevel = date.day === null ? null : heading.level;
  }
  return sections.map(({ body: own, ...section }) => ({ ...section, text: withoutClosingRule(own) }));
}

/** Whether a line could be the name of the whole document. */
export function isTitle(line: string): boolean {
  return /^#{1,6} /.test(line) || (line.split(' ', 8).length <= 5 && !/[.!?,:;…。]$|^[-*>!]/.test(line));
}

/** A title such as "Diary 2019" states the year. The file's name only suggests it. */
function openingPeriod(lines: string[], headings: Map<number, DatedLine>, fileName: string): Period {
  const first = nextFilled(lines, -1);
  const line = lines[first] ?? '';
  const stated = isTitle(line) && !headings.has(first) ? onlyYearIn(line) : null;
  return {
    year: stated ?? onlyYearIn(fileName),
    month: null,
    day: null,
    isStated: stated !== null,
    isRising: false,
  };
}

function onlyYearIn(text: string): number | null {
  const years = new Set(text.match(YEAR));
  return years.size === 1 ? Number([...years][0]) : null;
}

/** Which of the lines that begin with a date start an entry, judged by how the rest of the file is written. */
function chooseHeadings(lines: string[]): Map<number, DatedLine> {
  const dated = datedLines(lines);
  const days = dated.filter(([, { date }]) => date.day !== null);
  const hasMarked = days.some(([, { level }]) => level !== null);
  const isLog = isOneLineADay(lines, days);
  const isDayLine = new Set(days.map(([index]) => index));
  const indexes = new Set(dated.map(([index]) => index));

  // A year, then perhaps a month, and then a day.
  const leadsToDay = (index: number): boolean => {
    const next = nextFilled(lines, index);
    return isDayLine.has(next) || (indexes.has(next) && isDayLine.has(nextFilled(lines, next)));
  };

  const starts = ([index, { date, shape, isMarked }]: [number, DatedLine]): boolean => {
    const standsApart = !lines[index - 1] || indexes.has(index - 1);
    if (date.day === null) return shape === 'bare' && (isMarked || (standsApart && leadsToDay(index)));
    if (isLog) return true;
    if (isMarked) return shape !== 'running' || (standsApart && !hasMarked);
    // A sentence can wrap so that its closing date stands alone.
    if (shape === 'bare') return standsApart || !(hasMarked || lines[index]?.endsWith('.'));
    return (
      shape === 'titled' &&
      standsApart &&
      !hasMarked &&
      !isDayLine.has(index + 1) &&
      !isDayLine.has(index - 1)
    );
  };
  const chosen = dated.filter(starts);
  return new Map(
    chosen.map(([index, one]) => [
      index,
      isLog && one.shape === 'titled' ? { ...one, shape: 'running' } : one,
    ]),
  );
}

function datedLines(lines: string[]): [number, DatedLine][] {
  const dated: [number, DatedLine][] = [];
  const lastFence = lines.findLastIndex((line) => line.startsWith('```'));
  let isInCode = false;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('```')) isInCode = !isInCode && index < lastFence;
    const found = line === '' || isInCode ? null : readDatedLine(line, lines[index + 1]);
    if (found) dated.push([index, found]);
  }
  return dated;
}

/** A log has its words on the same line as each date, from its first lines on. */
function isOneLineADay(lines: string[], days: [number, DatedLine][]): boolean {
  const [first] = days;
  if (!first || days.length < 2) return false;
  const opensWithDates = lines.slice(0, first[0]).every((line) => line === '' || isTitle(line));
  const hasWordsInLine = days.every(([, { shape, level }]) => shape !== 'bare' && level === null);
  const dayLines = new Set(days.map(([index]) => index));
  const isProse = days.some(
    ([index, { shape }]) => shape === 'running' || dayLines.has(nextFilled(lines, index)),
  );
  const headingCount = days.filter(([, { shape }]) => shape !== 'running').length;
  return (
    opensWithDates &&
    (hasWordsInLine ? isProse : headingCount * 4 <= days.length && first[1].shape !== 'bare')
  );
}

function nextFilled(lines: string[], index: number): number {
  let next = index + 1;
  while (lines[next] === '') next += 1;
  return next;
}

/** The heading's date with what it leaves out filled in, or null if it does not start a section after all. */
function completed(
  heading: DatedLine,
  period: Period,
  entryLevel: number | null,
  standsApart: boolean,
): WrittenDate | null {
  const { date, level, isMarked } = heading;
  if (isWholeDay(date)) return date;
  // Inside an entry, "### 2021" or "### May 5" is one of its subheadings.
  if (entryLevel !== null && (level === null || level > entryLevel)) return null;
  if (date.year !== null) return date;
  const month = date.month ?? period.month;
  if (period.year === null || month === null) return null;
  if (!isMarked && !(standsApart || heading.shape === 'running')) return null;
  if (date.isOrderOpen && !period.isStated) return null;
  if (date.month === null && !period.isStated) return null;
  const passed = yearsPassed(period.month ?? month, month);
  // A diary called "2019" may run on into the next January.
  const isRunningOn =
    period.isRising && period.month === 12 && month === 1 && date.day !== null && !date.isOrderOpen;
  return { ...date, month, year: period.year + (!period.isStated || isRunningOn ? passed : 0) };
}

/** From December to January a year has begun. From January to December, the file runs newest first. */
function yearsPassed(lastMonth: number, month: number): number {
  if (lastMonth - month >= NEW_YEAR_DROP_MONTHS) return 1;
  return month - lastMonth >= OLD_YEAR_RISE_MONTHS ? -1 : 0;
}

/** NaN, which is neither earlier nor later, for less than a whole day. */
function placeInYear({ month, day }: Pick<Period, 'month' | 'day'>): number {
  return month === null || day === null ? Number.NaN : month * 100 + day;
}

function periodAfter(written: WrittenDate, date: WrittenDate, period: Period): Period {
  const keepsStatedYear = period.isStated && period.year === date.year;
  const month = date.isOrderOpen ? null : date.month;
  return {
    year: date.year,
    month,
    day: date.day,
    isRising: period.year === date.year && placeInYear({ month, day: date.day }) > placeInYear(period),
    isStated: keepsStatedYear || (written.day === null && written.year !== null),
  };
}

/** Some apps put the time alone on the line below the date. */
function timeBelow(lines: string[], index: number): { time: string; index: number } | null {
  const next = nextFilled(lines, index);
  const line = lines[next] ?? '';
  const time = line.length <= 20 && /:|[ap]\.?m/i.test(line) ? parseTime(line.replace(/[*_]/g, '')) : null;
  return time === null ? null : { time, index: next };
}

function withoutClosingRule(lines: string[]): string {
  const last = lines.findLastIndex((line) => !/^[-=*_~ ]*$/.test(line));
  return lines.slice(0, last + 1).join('\n');
}
