import type { UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { Question } from '../../engine/context.ts';
import type { SearchResponse } from '../../search/types.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { useDebounced } from '../kit/use-debounced.ts';

export const TYPING_DEBOUNCE_MS = 15;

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
  /** True while what is on show answers an earlier question. */
  isBehind: boolean;
}

/** Searches as the user types. One question is asked at a time, so fast typing builds no queue in the engine. */
export function useResults(question: Question, enabled: boolean): Results {
  const typed = useDebounced(question.text, TYPING_DEBOUNCE_MS);
  const [text, setText] = useState(question.text);
  const query = useFind({ ...question, text }, enabled);
  const isWaiting = query.isPending || query.isPlaceholderData;
  if (typed !== text && !isWaiting) setText(typed);
  return { query, isBehind: isWaiting || text !== question.text };
}
