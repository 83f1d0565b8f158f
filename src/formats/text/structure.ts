const SNIFFED_CHARS = 100_000;
const FEWEST_STAMPS = 3;
const SIGNS: [RegExp, string][] = [
  [/^\s*<(?:\?xml|([a-z][\w:-]*)[^<>]*>\s*<(?!\/)[\s\S]*<\/\1>\s*$)/i, 'XML or HTML'],
  [/^\s*(?:\[\s*)?\{\s*"[^"\n]+"\s*:/, 'JSON'],
  [/^\s*BEGIN:V(?:CALENDAR|CARD|NOTE|JOURNAL)/, 'a calendar or address-book file'],
  [
    /^\s*(?:From \S+ .*\n)?(?:[\w-]+: .*\n(?:[ \t].*\n)*){0,30}?(?:MIME-Version|Message-ID|Content-Type): /i,
    'e-mail',
  ],
  [/^\s*(?:PRAGMA |BEGIN TRANSACTION|CREATE TABLE |INSERT INTO )/, 'a dump of a database'],
  [/^\s*\{\\rtf/, 'Rich Text'],
  [/^\s*(?:-----BEGIN [A-Z ]+-----|[A-Za-z\d+/=_-]{60}[A-Za-z\d+/=_\n-]{100})/, 'encrypted or encoded data'],
  [/\n(?:[a-z]+_[a-z_]*: .*\n){1,60}type_: \d+\s*$/, 'an app’s raw record'],
];
const DAY = String.raw`(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?\.? \p{L}{3,9}\.?,? \d{4}|\p{L}{3,9}\.? \d\d?,? \d{4})`;
/** A date with a time near the start of a line, or a date as the value of a field. */
const STAMP = new RegExp(
  String.raw`^(?:.{0,60}?${DAY}.{1,6}?\d\d?:\d\d|[-\s"]{0,8}[\p{L}_ ]{2,20}"? ?[:=] ?["']?(?:\p{L}{3,9}, )?${DAY})`,
  'gmu',
);

/** What to tell the user of text that looks like the export of an app that no reader knows. Null for prose. */
export function structureOf(
  body: string,
  { isSplit, isDated }: Record<'isSplit' | 'isDated', boolean>,
): string | null {
  const text = body.slice(0, SNIFFED_CHARS);
  const kind = SIGNS.find(([sign]) => sign.test(text))?.[1];
  if (kind)
    return `It looks like ${kind}, which is not understood here, so it comes in as it stands, markings and all.`;
  if (isSplit) return null;
  const days = new Set(
    Array.from(text.matchAll(STAMP), ([stamp]) => (isDated ? new RegExp(DAY, 'u').exec(stamp)?.[0] : stamp)),
  );
  if (days.size < (isDated ? FEWEST_STAMPS : FEWEST_STAMPS - 1)) return null;
  return 'It seems to hold several dated records, in a layout that is not understood, so it comes in as one entry.';
}
