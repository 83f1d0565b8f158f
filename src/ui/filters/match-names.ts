export function fold(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** Those whose name holds the typed text, whatever its case and accents, in the order given. */
export function matchNames<T extends { name: string }>(items: readonly T[], typed: string): T[] {
  const wanted = fold(typed.trim());
  return items.filter(({ name }) => fold(name).includes(wanted));
}
