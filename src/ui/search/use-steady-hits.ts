import { type HTMLAttributes, useLayoutEffect, useRef, useState } from 'react';
import type { Hit } from '../../engine/contract.ts';
import type { Answered } from './use-results.ts';

interface Hold {
  /** The question that the hits are for. Another one lets go of them. */
  asked: string;
  hits: Hit[];
}

interface SteadyHits {
  hits: Hit[];
  /** Whether these are the hits from before the check. */
  isHeld: boolean;
  watchers: HTMLAttributes<HTMLElement>;
}

/** Keeps results that are being checked where they are, for as long as the pointer or the keyboard is among them. */
export function useSteadyHits({ question, response }: Answered): SteadyHits {
  const asked = JSON.stringify(question);
  const [hold, setHold] = useState<Hold | null>(null);
  const anchor = useRef<{ card: Element; top: number } | null>(null);
  const held = hold?.asked === asked ? hold.hits : null;

  function engage(target: EventTarget): void {
    const card = (target as Element).closest('article');
    if (card) anchor.current = { card, top: card.getBoundingClientRect().top + scrollY };
    if (!held && response.checking === 'pending' && !response.isRough)
      setHold({ asked, hits: response.hits });
  }

  // The answer and the count of matches arrive above the results, and would push them down.
  useLayoutEffect(() => {
    const { current } = anchor;
    if (!held || !current?.card.isConnected) return;
    const top = current.card.getBoundingClientRect().top + scrollY;
    scrollBy({ top: top - current.top, behavior: 'instant' });
    current.top = top;
  });

  const watchers: HTMLAttributes<HTMLElement> = {
    // A pointer that only lies where the results appeared is not among them.
    onPointerMove: (event) =>
      (event.movementX !== 0 || event.movementY !== 0 || held) && engage(event.target),
    onFocus: (event) => engage(event.target),
    onPointerLeave: ({ currentTarget }) => !currentTarget.contains(document.activeElement) && setHold(null),
    onBlur: ({ currentTarget, relatedTarget }) =>
      !currentTarget.contains(relatedTarget) && !currentTarget.matches(':hover') && setHold(null),
  };
  return { hits: held ?? response.hits, isHeld: held !== null, watchers };
}
