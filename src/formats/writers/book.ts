import type { Searchable } from '../../diary/annexes.ts';
import type { Attachment, Memory } from '../../diary/memory.ts';
import { DAY_MS, dayOf, dayRangeOf, timeOf, type WallClock } from '../../diary/when.ts';
import { transcriptsInWords } from '../own-transcript.ts';
import { BOOK_STYLE } from './book-style.ts';
import { entryHtml, escapeHtml } from './book-text.ts';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

export interface BookOptions {
  title: string;
  locales: readonly string[];
  /** A `data:` address for a photo, or null to name it without showing it. */
  pictureOf(attachment: Attachment): Promise<string | null>;
}

type Spell = (when: WallClock) => string;

/** One self-contained HTML page, by year and month. Yields its opening, then a piece for each memory. */
export async function* bookPieces(oldestFirst: Searchable[], options: BookOptions): AsyncGenerator<string> {
  const speller = (parts: Intl.DateTimeFormatOptions): Spell => {
    const format = new Intl.DateTimeFormat([...options.locales], { ...parts, timeZone: 'UTC' });
    return (when) => format.format(dayRangeOf(when).from * DAY_MS);
  };
  const monthName = speller({ month: 'long' });
  const dayName = speller({ weekday: 'long', day: 'numeric', month: 'long' });

  yield openingOf(oldestFirst, options.title, monthName);
  const memories = withChatsTogether(oldestFirst);
  for (const [index, memory] of memories.entries()) {
    const previous = memories[index - 1];
    const heading = headingOf(memory, previous, dayName);
    yield periodHeadings(memory, previous, monthName) + heading + (await bodyOf(memory, options));
  }
}

/** Empty for an entry. */
function chatDayOf({ kind, when, journal }: Memory): string {
  return kind === 'message' ? `${when?.slice(0, 10)} ${journal}` : '';
}

/** A chat's day stands where its first message does. */
function withChatsTogether(oldestFirst: Searchable[]): Searchable[] {
  const groups = new Map<string | Memory, Searchable[]>();
  for (const memory of oldestFirst) {
    const key = chatDayOf(memory) || memory;
    if (!groups.get(key)?.push(memory)) groups.set(key, [memory]);
  }
  return [...groups.values()].flat();
}

const yearOf = (when: WallClock | null): string => when?.slice(0, 4) ?? 'Undated';
const monthOf = (when: WallClock | null): string | null =>
  when && when.length >= 7 ? when.slice(0, 7) : null;

function openingOf(memories: Memory[], title: string, monthName: Spell): string {
  const years = [...new Set(memories.map(({ when }) => yearOf(when)))];
  const months = [...new Set(memories.flatMap(({ when }) => monthOf(when) ?? []))];
  const dated = years.filter((year) => year !== 'Undated');
  const contents = years.map((year) => {
    const links = months
      .filter((month) => month.startsWith(year))
      .map((month) => `<a href="#in-${month}">${monthName(month)}</a>`);
    return `<p><a href="#in-${year}"><b>${year}</b></a> ${links.join(' ')}</p>`;
  });
  return `<!doctype html>
<html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title><style>${BOOK_STYLE}</style></head><body>
<header><h1>${escapeHtml(title)}</h1><p>${[...new Set([dated[0], dated.at(-1)])].join(' – ')}</p></header>
<nav>${contents.join('\n')}</nav>\n`;
}

function periodHeadings({ when }: Memory, previous: Memory | undefined, monthName: Spell): string {
  const [year, month] = [yearOf(when), monthOf(when)];
  const isNewYear = !previous || yearOf(previous.when) !== year;
  const isNewMonth = month !== null && month !== monthOf(previous?.when ?? null);
  return (
    (isNewYear ? `<h2 class="year" id="in-${year}">${year}</h2>\n` : '') +
    (isNewMonth ? `<h3 class="month" id="in-${month}">${monthName(month)}</h3>\n` : '')
  );
}

/** A chat's day has one heading, however many messages it has. */
function headingOf(memory: Memory, previous: Memory | undefined, dayName: Spell): string {
  const day = dayOf(memory.when);
  const isMessage = memory.kind === 'message';
  if (isMessage && previous && chatDayOf(previous) === chatDayOf(memory)) return '';
  const words = [day && dayName(day), isMessage ? memory.journal : memory.title].filter(Boolean).join(' · ');
  return `<h4 class="day" dir="auto">${escapeHtml(words || '⁂')}</h4>\n`;
}

async function bodyOf(memory: Searchable, options: BookOptions): Promise<string> {
  const pictures = new Map<string, string>();
  const otherFiles: string[] = [];
  for (const attachment of memory.attachments) {
    const address = await options.pictureOf(attachment);
    if (address === null) otherFiles.push(attachment.name);
    else
      pictures.set(
        `attachment:${attachment.id}`,
        `<img src="${escapeHtml(address)}" alt="${escapeHtml(attachment.name)}">`,
      );
  }
  const unshown = new Map(pictures);
  const text = entryHtml(memory, (link) => {
    unshown.delete(link);
    return pictures.get(link);
  });
  const spoken = transcriptsInWords(memory).map(
    ({ heading, words }) => `${detailsOf([heading])}<blockquote dir="auto">${escapeHtml(words)}</blockquote>`,
  );
  const content =
    text +
    [...unshown.values()].join('') +
    detailsOf(otherFiles.map((name) => `Attached: ${name}`)) +
    spoken.join('');

  const time = timeOf(memory.when);
  if (memory.kind === 'message') {
    return `<div class="message" dir="auto">${time ?? ''} <b>${escapeHtml(memory.author ?? '')}</b> ${content}</div>\n`;
  }
  const details = [
    time,
    memory.place?.name,
    memory.people.join(', '),
    ...memory.tags.map((tag) => `#${tag}`),
    memory.starred ? '★' : null,
  ];
  return `<div dir="auto">${detailsOf(details)}${content}</div>\n`;
}

function detailsOf(details: (string | null | undefined)[]): string {
  const line = details.filter(Boolean).join(' · ');
  return line && `<p class="details">${escapeHtml(line)}</p>`;
}
