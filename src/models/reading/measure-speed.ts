import { median } from 'es-toolkit';
import type { Reader } from '../../diary/reader.ts';
import type { Speed } from '../status.ts';
import { QUERY, timeMs, trialPassages } from '../text/measure-speed.ts';

const TRIALS = 12;

/** A reader has one job, so both figures come from one timing and choose the same back end. */
export async function measureSpeed(reader: Reader): Promise<Speed> {
  const times: number[] = [];
  for (const text of trialPassages(TRIALS))
    times.push(await timeMs(() => reader.read({ text: QUERY, kind: 'description' }, { text, cache: null })));
  return { passagesPerSecond: 1000 / median(times), queryMs: median(times) };
}
