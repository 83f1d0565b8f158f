import { useEffect, useState } from 'react';
import type { Gap } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEncoderStatus } from '../encoder/use-encoder-status.ts';
import { hasFilters } from '../filters/use-shared-filters.ts';
import type { Answered } from '../search/use-results.ts';

const SETTLE_MS = 900;

/** Outlives the component: a search that ends in a quick click on a result has settled too. */
let timer: ReturnType<typeof setTimeout> | undefined;

/** Tells the engine what a search showed once typing has stopped, and returns what it left unexplained. */
export function useNotedSearch({ question, response }: Answered): Gap | null {
  const isLoading = useEncoderStatus().data?.phase === 'loading';
  const [gap, setGap] = useState<Gap | null>(null);
  // A search that no reader has checked yet, or that ran while the model loaded, has not failed.
  const isSettled =
    response.checking !== 'pending' && (response.confident || response.gate !== null || !isLoading);
  const shown = JSON.stringify({
    query: question.text,
    isNarrowed: hasFilters(question.filters ?? {}),
    reading: response.reading,
    confident: response.confident,
    shown: response.hits.map(({ memory }) => memory.id),
    cited: response.answers.flatMap(({ citations }) => citations.map(({ memoryId }) => memoryId)),
  });
  useEffect(() => {
    clearTimeout(timer);
    if (!isSettled) return;
    // The search itself reports a failure; one more message about its log line would only be noise.
    timer = setTimeout(
      () => void engine.teach.noteSearch(JSON.parse(shown)).then(setGap, () => {}),
      SETTLE_MS,
    );
  }, [shown, isSettled]);
  return gap?.query === question.text.trim() ? gap : null;
}
