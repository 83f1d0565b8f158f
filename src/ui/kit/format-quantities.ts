// Apart from format.ts, so that the first screen can show a size or a wait without the code for dates.

let numberFormat: Intl.NumberFormat | undefined;

export function formatNumber(value: number): string {
  numberFormat ??= new Intl.NumberFormat(navigator.languages, { maximumFractionDigits: 1 });
  return numberFormat.format(value);
}

/** "1 entry", "1,204 entries". */
export function formatCount(
  count: number,
  one = 'entry',
  many = one === 'entry' ? 'entries' : `${one}s`,
): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${formatNumber(bytes / 1000 ** power)} ${units[power]}`;
}

/** Rounded as a person would say it: "under a minute", "about 12 minutes". */
export function formatDuration(seconds: number): string {
  if (seconds < 55) return 'under a minute';
  const minutes = Math.round(seconds / 60);
  return `about ${minutes < 90 ? formatCount(minutes, 'minute') : formatCount(Math.round(minutes / 60), 'hour')}`;
}
