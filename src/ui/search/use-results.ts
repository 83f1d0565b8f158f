import type { UseQueryResult } from '@tanstack/react-query';
import { useDeferredValue, useEffect, useState } from 'react';
import type { Question, SearchResponse, Topic } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { queryClient, useEngineQuery } from '../bridge/queries.ts';
import { useDebounced } from '../kit/use-debounced.ts';

export interface Answered {
  question: Question;
  response: SearchResponse;
}

const TOPICS: Topic[] = ['memories', 'index', 'knowledge', 'encoder', 'settings'];
/** Reading starts once typing has paused for this long. */
const PAUSE_MS = 250;

interface Results {
  query: UseQueryResult<Answered>;
  /** What to show. It is drawn in slices, so that a key pressed meanwhile does not wait. */
  answered: Answered | undefined;
  /** True while what is on show answers an earlier question, or is rough. */
  isBehind: boolean;
}

/** The same search once a reader has checked it, or as it was found if that needs no checking. */
function useChecked(found: Answered | undefined, typed: string): UseQueryResult<Answered> {
  const question = found?.question as Question;
  const hasPaused = useDebounced(typed, PAUSE_MS) === typed && question?.text === typed;
  return useEngineQuery({
    key: ['checked', question],
    topics: TOPICS,
    load: async () => ({ question, response: await engine.search.check(question) }),
    enabled: hasPaused && found?.response.checking === 'pending',
  });
}

/**
 * Searches at each key: at a glance first, and in full if that was rough and no other key has come. One question is
 * asked at a time, so fast typing builds no queue in the engine.
 */
export function useResults(asked: Question, enabled: boolean): Results {
  const [text, setText] = useState(asked.text);
  const question = { ...asked, text };
  const key = ['search', question];
  const finding = useEngineQuery({
    key,
    topics: TOPICS,
    async load() {
      const isGlance = queryClient.getQueryData(key) === undefined;
      return { question, response: await engine.search.find({ ...question, isGlance }) };
    },
    enabled,
    keepPrevious: true,
  });
  const checking = useChecked(finding.data, asked.text);
  const isPending = finding.data?.response.checking === 'pending';
  const latest = (isPending && checking.data) || finding.data;
  const answered = useDeferredValue(latest);
  const isWaiting = finding.isPending || finding.isPlaceholderData;
  if (asked.text !== text && !isWaiting) setText(asked.text);
  const isBehind = isWaiting || text !== asked.text || answered !== latest;
  const isRough = answered?.response.isRough === true;
  const rough = isRough && !isBehind ? answered : null;
  const { refetch } = finding;
  useEffect(() => {
    if (rough) void refetch();
  }, [rough, refetch]);
  return {
    query: isPending && checking.error ? checking : finding,
    answered,
    isBehind: isBehind || isRough,
  };
}
