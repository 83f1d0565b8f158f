import type { KeyboardEvent } from 'react';

/** Lets the arrow keys, Home and End move among an element's buttons, which stand in rows of `columns`. */
export function moveAmongButtons(event: KeyboardEvent, columns = Number.POSITIVE_INFINITY): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const buttons: HTMLElement[] = [...event.currentTarget.querySelectorAll('button')];
  const index = buttons.indexOf(event.target as HTMLElement);
  const rowStart = index - (index % columns);
  const targets: Record<string, number> = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index - columns,
    ArrowDown: index + columns,
    Home: rowStart,
    End: Math.min(buttons.length, rowStart + columns) - 1,
  };
  const target = buttons[targets[event.key] ?? -1];
  if (!target) return;
  event.preventDefault();
  target.focus();
}
