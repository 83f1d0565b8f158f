import { dayOf } from '../../diary/when.ts';
import { isWholeDay, parseDate } from '../dates/date-text.ts';
import { wallClockOf } from '../dates/order.ts';
import { isMedia } from '../media-types.ts';
import { baseName } from '../paths.ts';
import { stringsIn } from '../text/values.ts';
import type { Draft, Origin, Reading, Remark } from '../types.ts';

/** These take any file of their kind, so they cannot know what a field means. */
const GENERIC_FORMATS = new Set(['text', 'markdown', 'jsonl', 'csv']);
const PROSE = /(?:\S{1,40} ){7}\S|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{12}/u;
const DATA = /^(?:\[\s*)?\{\s*"[^"\n]+"\s*:|^<\?xml/;
const NAMED_FILES = 3;

export function holdsProse(value: unknown): boolean {
  return stringsIn(value).some((text) => PROSE.test(text));
}

/** What the preview must point out about entries that were read without a fault. */
export function doubtsAbout({ origins, warnings }: Reading): Remark[] {
  const warned = new Set(warnings.filter(({ why }) => why.includes('undated')).map(({ where }) => where));
  const undated = origins.filter(
    ({ draft, where, path }) => draft.when === null && !warned.has(where) && !warned.has(baseName(path)),
  );
  const generic = origins.filter(({ draft }) => GENERIC_FORMATS.has(draft.format));
  return [
    ...summed(undated.map((origin) => [origin, 'No date was found, so it is undated'])),
    ...summed(
      generic.flatMap((origin) => misreadingsOf(origin.draft).map((why): [Origin, string] => [origin, why])),
    ),
    ...origins.flatMap(({ draft, where }) =>
      hasOtherDayAsTitle(draft)
        ? { where, why: `It is dated ${dayOf(draft.when)}, although its title is “${draft.title}”.` }
        : [],
    ),
  ];
}

function misreadingsOf({ text, extra }: Draft): string[] {
  const fields = Object.entries(extra).flatMap(([name, value]) => {
    if (name === 'missingAttachments') return [];
    if (holdsProse(value))
      return `The words in “${name}” are kept as a detail, not as text, so a search will not find them`;
    return stringsIn(value).some((link) => isMedia(link) && !/^https?:/.test(link))
      ? `The files that “${name}” names are not attached`
      : [];
  });
  return DATA.test(text)
    ? [...fields, 'Its text is data that is not understood, and comes in as it stands']
    : fields;
}

/** An app dates a note by when it was made, and a diary may be written up days later. */
function hasOtherDayAsTitle({ title, when }: Draft): boolean {
  const date = title && when && /\d{4}/.test(title) ? parseDate(title) : null;
  if (!date || !isWholeDay(date)) return false;
  return (['day-first', 'month-first'] as const).every(
    (order) => dayOf(wallClockOf(date, order)) !== dayOf(when),
  );
}

/** One remark for each reason, so that a thousand alike do not bury the rest. */
function summed(findings: [Origin, string][]): Remark[] {
  const places = new Map<string, string[]>();
  for (const [{ where }, why] of findings) if (!places.get(why)?.push(where)) places.set(why, [where]);
  return Array.from(places, ([why, all]) => {
    const more = all.length - NAMED_FILES;
    return {
      where:
        all.slice(0, NAMED_FILES).join('; ') + (more > 0 ? ` and ${more.toLocaleString('en')} more` : ''),
      why: `${why}.`,
    };
  });
}
