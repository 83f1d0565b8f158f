import { union } from 'es-toolkit';
import type { Reader } from '../../diary/reader.ts';
import type { QueryReading } from '../../language/reading.ts';
import { isEnglishEntry, isOtherLanguage } from '../blend/english.ts';
import { byDate } from '../rank/arrange.ts';
import { isLookUp } from '../rank/exact.ts';
import { literalMatches, nearBest } from '../rank/likely.ts';
import type { Ranked } from '../rank/rank.ts';
import type { Scored } from '../rank/scorer.ts';
import type { Checking, Readers } from '../types.ts';
import type { Readable } from './cues.ts';
import { matchesInFiles } from './in-files.ts';
import { eventTermsOf, settingTest } from './named.ts';
import { claimOf, isOccasion, likeliestFirst, readEntry, type Testimony } from './read-entry.ts';
import { isAboutVisits, type Visit, visitsAmong } from './visits.ts';

/** Points of score behind the best within which an entry may be another occasion of the same thing. */
const OCCASION_POINTS = 6;
/** Of the leading entries, how many have a second passage read, by a reader that sees one passage at a time. */
const READ_TWICE = 2;

export interface Verdict {
  checking: Checking;
  /** The memories that match well, best first. */
  good: number[];
  /** By memory. Where two readers read one, the more careful one's. */
  testimonies: Map<number, Testimony>;
  /** Those of the most careful reader, in the order read. Answers rest on these alone. */
  decisive: Testimony[];
  /** For a question about going to a place, in place of testimonies. */
  visits: Visit[];
}

const unread = (checking: Checking, good: number[]): Verdict => ({
  checking,
  good,
  testimonies: new Map(),
  decisive: [],
  visits: [],
});

/** A word, a name, a date or a quotation is matched by having it. Anything else says that something happened. */
function makesClaim({ query }: Ranked, literal: number[]): boolean {
  const { asked, order, phrases } = query.reading;
  if (query.terms.length === 0) return false;
  if (asked !== null || order !== null) return true;
  return eventTermsOf(query).length > 0 && !(literal.length > 0 && (isLookUp(query) || phrases.length > 0));
}

/** "What was my first novel" leaves "first" to the reader. "What did I eat the first time" is settled by date. */
export function orderOfOccasions({ query: { reading }, claims }: Readable): QueryReading['order'] {
  return claimOf(reading).kind === 'words' && claims.saysOrder(reading.claim) ? null : reading.order;
}

/** For a count, and for the first or last time: every entry that may be an occasion, in the order to read them. */
function occasionsOf(
  ranked: Readable,
  literal: number[],
  holds: (memory: number) => boolean,
): Scored[] | null {
  const { reading } = ranked.query;
  const order = orderOfOccasions(ranked);
  if (order === null && reading.asked !== 'how-often') return null;
  const scored = new Map(ranked.ranking.scored.map((each) => [each.memory, each]));
  const possible = new Set([...nearBest(ranked, OCCASION_POINTS).filter(holds), ...literal]);
  const ordered = order
    ? byDate(ranked.corpus.catalogue, possible, order === 'first' ? 'oldest' : 'newest')
    : possible;
  return Array.from(ordered, (memory) => scored.get(memory) ?? ranked.ranking.scorer(memory));
}

/** Entries with all the words go unread when there are many. They count if most of those that were read held. */
function unreadMatches(literal: number[], testimonies: Map<number, Testimony>): number[] {
  const read = literal.flatMap((memory) => testimonies.get(memory) ?? []);
  const areGood = read.filter(({ isGood }) => isGood).length * 2 > read.length;
  return areGood ? literal.filter((memory) => !testimonies.has(memory)) : [];
}

/**
 * Which memories match well. Each is judged by itself, so the verdict is the same for a diary of any size.
 * The last reader decides: the others add to its matches and never make a first one.
 */
export async function judge(ranked: Ranked, readers: Readers, signal?: AbortSignal): Promise<Verdict> {
  const { corpus, query, ranking } = ranked;
  const { claims } = query.language;
  const holds = settingTest(corpus.catalogue, query, ranking);
  const literal = literalMatches(ranked).filter(holds);
  if (!makesClaim(ranked, literal)) return unread('needless', literal);
  const isEnglish = corpus.pack === 'text' && !isOtherLanguage(query.reading.language);
  if (readers.length === 0 || !isEnglish || !claims?.canBeRead(query.reading.claim))
    return unread('unavailable', literal);
  if (readers === 'later') return unread('pending', []);
  const readable = { ...ranked, claims };

  if (isAboutVisits(readable)) {
    const there = Array.from(query.eligible.keys()).filter(
      (memory) => query.eligible[memory] && holds(memory),
    );
    const direction = query.reading.order === 'last' ? 'newest' : 'oldest';
    const visits = await visitsAmong(readable, byDate(corpus.catalogue, there, direction));
    const good = visits.map(({ number }) => number);
    return { ...unread('done', good), visits };
  }

  const canRead = ({ memory }: Scored): boolean => isEnglishEntry(corpus.catalogue, memory);
  const ranks = ranking.scored.filter(({ memory }) => holds(memory));
  const leaders = ranks.filter(canRead);
  const occasions = occasionsOf(readable, literal, holds);
  // A count, or a first or last time, would be wrong if an entry that cannot be read were an occasion too.
  if (occasions && !occasions.every(canRead)) return unread('unavailable', literal);
  const testimonies = new Map<number, Testimony>();

  async function read(reader: Reader, entries: Scored[], untilSure = false): Promise<Testimony[]> {
    const given: Testimony[] = [];
    for (const [at, scored] of entries.entries()) {
      signal?.throwIfAborted();
      const passageCount = reader.calibration.reach === 0 && at < READ_TWICE ? 2 : 1;
      const second = testimonies.get(scored.memory)?.cues.support;
      const testimony = await readEntry(readable, reader, scored, { passageCount, second });
      if (!testimony) continue;
      given.push(testimony);
      testimonies.set(scored.memory, testimony);
      if (untilSure && testimony.isSure && isOccasion(testimony)) break;
    }
    return given;
  }

  const decider = readers.at(-1) as Reader;
  const { calibration } = decider;
  const entries = occasions?.slice(0, calibration.occasions) ?? leaders.slice(0, calibration.entries);
  for (const reader of readers.slice(0, -1)) {
    await read(reader, union(leaders.slice(0, reader.calibration.entries), entries));
  }
  const decisive = await read(decider, entries, orderOfOccasions(readable) !== null);
  if (entries.length > 0 && decisive.length === 0) return unread('unavailable', literal);

  const good = decisive.some(({ isGood }) => isGood)
    ? [...new Set([...bestFirst(decisive), ...bestFirst([...testimonies.values()])])]
    : [];
  // That no English entry says it is no verdict while the best entry has gone unread.
  if (good.length === 0 && ranks[0] !== leaders[0]) return unread('unavailable', literal);
  const more = good.length > 0 ? unreadMatches(literal, testimonies) : [];
  return {
    checking: 'done',
    good: union([...good, ...more], await matchesInFiles(ranked)),
    testimonies,
    decisive,
    visits: [],
  };
}

function bestFirst(testimonies: Testimony[]): number[] {
  return testimonies
    .filter(({ isGood }) => isGood)
    .sort(likeliestFirst)
    .map(({ scored }) => scored.memory);
}
