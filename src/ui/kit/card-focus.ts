/** Moves the focus to the next or previous entry card, starting from the first in view. */
export function moveCardFocus(step: 1 | -1): void {
  const links = [...document.querySelectorAll<HTMLElement>('main [data-entry-link]')];
  const current = links.findIndex((link) => link === document.activeElement);
  const next =
    current < 0 ? links.find((link) => link.getBoundingClientRect().top >= 0) : links[current + step];
  next?.focus();
}
