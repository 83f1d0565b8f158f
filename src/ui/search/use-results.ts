import type { UseQueryResult } from '@tanstack/react-query';
import { useDeferredValue, useState } from 'react';
import type { Question, SearchResponse } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';

export interface Answered {
  question: Question;
  response: SearchResponse;
}

export function useFind(question: Question, enabled: boolean): UseQueryResult<Answered> {
  return useEngineQuery({
    key: ['search', question],
    topics: ['memories', 'index', 'knowledge', 'encoder', 'settings'],
    load: async () => ({ question, response: await engine.search.find(question) }),
    enabled,
    keepPrevious: true,
  });
}

interface Results {
  query: UseQueryResult<Answered>;
  /** What to show. It is drawn in slices, so that a key pressed meanwhile does not wait. */
  answered: Answered | undefined;
  /** True while what is on show answers an earlier question. */
  isBehind: boolean;
}

/** Searches at each key. One question is asked at a time, so fast typing builds no queue in the engine. */
export function useResults(question: Question, enabled: boolean): Results {
  const [text, setText] = useState(question.text);
  const query = useFind({ ...question, text }, enabled);
  const answered = useDeferredValue(query.data);
  const isWaiting = query.isPending || query.isPlaceholderData;
  if (question.text !== text && !isWaiting) setText(question.text);
  return { query, answered, isBehind: isWaiting || text !== question.text || answered !== query.data };
}
