import { useEffect, useState } from 'react';
import type { Question } from '../../engine/context.ts';
import type { Gap } from '../../search/facts/gaps.ts';
import { engine } from '../bridge/engine.ts';

const SETTLE_MS = 900;

/** Outlives the component: a search that ends in a quick click on a result has settled too. */
let timer: ReturnType<typeof setTimeout> | undefined;

/** Tells the engine of a search once typing has stopped, and returns what it left unexplained. */
export function useNotedSearch(question: Question): Gap | null {
  const [gap, setGap] = useState<Gap | null>(null);
  const asked = JSON.stringify(question);
  useEffect(() => {
    clearTimeout(timer);
    // The search itself reports a failure; one more message about its log line would only be noise.
    timer = setTimeout(
      () => void engine.teach.noteSearch(JSON.parse(asked) as Question).then(setGap, () => {}),
      SETTLE_MS,
    );
  }, [asked]);
  return gap?.query === question.text.trim() ? gap : null;
}
