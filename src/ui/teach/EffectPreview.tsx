import type { ReactNode } from 'react';
import { messageOf } from '../../base/errors.ts';
import type { Fact } from '../../diary/facts.ts';
import type { Effect, Standing } from '../../engine/contract.ts';
import { Quote } from '../answers/Quote.tsx';
import { useEngineCall } from '../bridge/queries.ts';
import { formatCount } from '../kit/format.ts';
import { Hint, Stack } from '../kit/Layout.tsx';
import { Loading } from '../kit/States.tsx';
import styles from './teach.module.css';

export function placeText({ rank }: Standing): string {
  return rank === null ? 'not found' : `result ${rank}`;
}

function testSummary({ testCount, movedTests }: Effect): string {
  if (testCount === 0) return 'You have no private tests yet to try it on.';
  if (movedTests.length === 0) return `None of your ${formatCount(testCount, 'test')} would change.`;
  const mended = movedTests.filter(({ before, after }) => !before.succeeds && after.succeeds).length;
  const broken = movedTests.filter(({ before, after }) => before.succeeds && !after.succeeds).length;
  return `Of your ${formatCount(testCount, 'test')}, ${mended} would start to succeed and ${broken} would start to fail.`;
}

function matchesText(count: number): string {
  return count === 0 ? 'no good match' : formatCount(count, 'good match', 'good matches');
}

function Changes({ effect }: { effect: Effect }): ReactNode {
  return (
    <>
      <p>{testSummary(effect)}</p>
      {effect.movedTests.map(({ query, before, after }) => (
        <Hint key={query}>
          “<bdi>{query}</bdi>”: from {placeText(before)} to {placeText(after)}
        </Hint>
      ))}
      {effect.searches.map(({ query, after, matchesBefore, matchesAfter }) => (
        <Stack key={query}>
          <p>
            “<bdi>{query}</bdi>” has {matchesText(matchesBefore)} now, and would have{' '}
            {matchesText(matchesAfter)}.
          </p>
          {after && <Quote citation={after} />}
        </Stack>
      ))}
    </>
  );
}

/** What approving a fact would do to the private tests and to searches that use it. */
export function EffectPreview({
  fact,
  replacedId = null,
}: {
  fact: Fact;
  replacedId?: string | null;
}): ReactNode {
  const { data, error } = useEngineCall('teach', 'effectOf', [fact, replacedId], {
    topics: ['knowledge', 'teach', 'memories'],
  });
  return (
    <Stack role="group" aria-label="What it would change" aria-live="polite" className={styles.effect}>
      {error ? <p>{messageOf(error)}</p> : data ? <Changes effect={data} /> : <Loading>Trying it…</Loading>}
    </Stack>
  );
}
