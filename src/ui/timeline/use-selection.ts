import { useRef, useState } from 'react';
import type { LoadedCard, Scope } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { showError } from '../kit/toast.tsx';

export interface Selection {
  /** The selected memories, or null while the user is not selecting. */
  ids: ReadonlySet<string> | null;
  start: () => void;
  stop: () => void;
  /** With `isRange`, every card back to the one toggled before goes the same way. */
  toggle: (card: LoadedCard, position: number, isRange: boolean) => void;
  selectAll: () => void;
  selectNone: () => void;
}

export function useSelection(scope: Scope): Selection {
  const [ids, setIds] = useState<ReadonlySet<string> | null>(null);
  const lastToggled = useRef<number | null>(null);

  function mark(changed: string[], isSelected: boolean): void {
    setIds((current) => {
      if (current === null) return null;
      const next = new Set(current);
      for (const id of changed) {
        if (isSelected) next.add(id);
        else next.delete(id);
      }
      return next;
    });
  }

  function markRange(start: number, end: number, isSelected: boolean): void {
    engine.browse.cardIds(scope, start, end).then((changed) => mark(changed, isSelected), showError);
  }

  function reset(to: ReadonlySet<string> | null): void {
    lastToggled.current = null;
    setIds(to);
  }

  return {
    ids,
    start: () => reset(new Set()),
    stop: () => reset(null),
    selectNone: () => reset(new Set()),
    selectAll: () => markRange(0, Number.POSITIVE_INFINITY, true),
    toggle(card, position, isRange) {
      const isSelected = !ids?.has(card.id);
      const last = lastToggled.current;
      lastToggled.current = position;
      mark(card.ids, isSelected);
      if (isRange && last !== null)
        markRange(Math.min(last, position), Math.max(last, position) + 1, isSelected);
    },
  };
}
