import type { Encoder } from '../../src/diary/encoding.ts';
import type { Reader, ReaderCalibration } from '../../src/diary/reader.ts';
import { claimOf } from '../../src/search/check/read-entry.ts';
import type { Hit, SearchResponse } from '../../src/search/types.ts';
import { indexScope, requestFor } from '../eval/indexed-scope.ts';
import type { EvalQuery, Scope } from '../eval/read-set.ts';
import { outcomeOf, shortAnswerOf } from '../eval/short-answer.ts';
import { type Example, fit } from './logistic.ts';
import { goodFrom, LEAST_SURE, sureFrom } from './thresholds.ts';

/** Enough results to hold every entry that was read. */
const ALL_READ = 60;
/** An entry is a good match for a question from one chance in five that its words are the answer. */
const GOOD_FOR_WORDS = -1.4;

interface Asked {
  query: EvalQuery;
  response: SearchResponse;
}

const wantsWords = ({ response }: Asked): boolean => claimOf(response.reading).kind === 'words';

function examplesIn(asked: Asked[], isTrue: (query: EvalQuery, hit: Hit) => boolean): Example[] {
  return asked.flatMap(({ query, response }) =>
    response.hits.flatMap((hit) =>
      hit.read?.isDecisive ? { cues: hit.read.cues, isTrue: isTrue(query, hit) } : [],
    ),
  );
}

function sureFor(asked: Asked[]): number {
  return sureFrom(
    asked.flatMap(({ query, response: { answers } }) => {
      const outcome = query.answers ? outcomeOf(query, shortAnswerOf(answers)) : 'neither';
      // An answer that a rule gave owes nothing to the threshold.
      return answers[0] && Number.isFinite(answers[0].odds) && outcome !== 'neither'
        ? { odds: answers[0].odds, isRight: outcome === 'right' }
        : [];
    }),
  );
}

/** Fits the last reader's weights on the entries that it reads for some queries, and then its thresholds. */
export async function calibrate(
  scopes: Scope[],
  encoder: Encoder,
  readers: Reader[],
): Promise<ReaderCalibration> {
  const reader = readers.at(-1) as Reader;
  const indexed = await Promise.all(
    scopes.map(async (scope) => ({ scope, index: await indexScope(scope, encoder) })),
  );
  async function askAll(calibration: ReaderCalibration): Promise<Asked[]> {
    const asked: Asked[] = [];
    for (const { scope, index } of indexed) {
      for (const query of scope.queries.filter(({ relevant }) => relevant !== null)) {
        const request = { ...requestFor(query, scope), limit: ALL_READ };
        asked.push({
          query,
          response: await index.search(request, encoder, readers.with(-1, { ...reader, calibration })),
        });
      }
    }
    return asked;
  }

  const open = { good: Number.NEGATIVE_INFINITY, sure: LEAST_SURE };
  const start = reader.calibration;
  const read = await askAll({
    ...start,
    event: { ...start.event, ...open },
    words: { ...start.words, ...open },
  });
  // The other occasions of a thing are true of their entries, though only the first or the last is labelled.
  const events = read.filter((each) => !wantsWords(each) && each.response.reading.order === null);
  const event = fit(examplesIn(events, ({ relevant }, { memory }) => relevant?.includes(memory.id) === true));
  const questions = read.filter((each) => wantsWords(each) && each.query.answers !== null);
  const words = fit(
    examplesIn(questions, (query, hit) => outcomeOf(query, { text: hit.read?.picked ?? '' }) === 'right'),
  );

  const judged = await askAll({ ...start, event: { ...event, ...open }, words: { ...words, ...open } });
  const descriptions = judged.filter(({ response }) => response.reading.asked === null);
  const bestOdds = (hits: Hit[]): number[] => {
    const odds = hits.flatMap(({ read }) => (read?.isDecisive ? read.odds : []));
    return odds.length > 0 ? [Math.max(...odds)] : [];
  };
  // No threshold can make up for a description whose entry was never read.
  const present = descriptions.flatMap(({ query, response }) =>
    bestOdds(response.hits.filter(({ memory }) => query.relevant?.includes(memory.id))),
  );
  const absent = descriptions.flatMap(({ query, response }) =>
    query.relevant?.length ? [] : bestOdds(response.hits),
  );
  const good = goodFrom(present, absent);
  return {
    ...start,
    event: { ...event, good, sure: Math.max(good, sureFor(judged.filter((each) => !wantsWords(each)))) },
    words: { ...words, good: GOOD_FOR_WORDS, sure: sureFor(judged.filter(wantsWords)) },
  };
}
