import { headedSections } from './headings.ts';
import { FILE_LINK, type Written } from './markup.ts';
import type { Memory, Span } from './memory.ts';
import { parseWallClock, type WallClock } from './when.ts';

const MAX_WORDS = 60;
/** Bounds a passage whose words cannot be counted by spaces: Chinese, or one endless token. */
const MAX_CHARACTERS = 480;
/** A new paragraph starts a new passage once the last has this many words, so an edit stays local. */
const PARAGRAPH_MIN_WORDS = 20;
const MAX_FIELD_CHARACTERS = 120;

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
/** The target of a link or image, which a reader never sees. */
const LINK_TARGET = /(?<=\])\([^()\s]{1,2000}\)/g;

/** What cutting a text needs of its language. */
export interface Prose {
  /** Global. It takes in the spaces that follow. */
  sentenceEnd: RegExp;
}

interface Piece extends Span {
  words: number;
}

/** Blanks what a reader never sees, keeping every offset. */
export function visibleText({ text, markup }: Written): string {
  return text.replace(markup === 'plain' ? FILE_LINK : LINK_TARGET, (hidden) => ' '.repeat(hidden.length));
}

export function* sentencesOf(text: string, { sentenceEnd }: Prose): Generator<Span> {
  let start = 0;
  for (const match of text.matchAll(sentenceEnd)) {
    const end = match.index + match[0].length;
    yield { start, end };
    start = end;
  }
  yield { start, end: text.length };
}

/** Runs of non-space characters, none longer than a passage, never split inside a surrogate pair. */
const RUN = new RegExp(String.raw`\S{1,${MAX_CHARACTERS / 2}}`, 'gu');

/** A sentence without its outer spaces: whole if it fits a passage, otherwise in nearly equal parts. */
function* piecesOf(text: string, sentence: Span): Generator<Piece> {
  const runs = [...text.slice(sentence.start, sentence.end).matchAll(RUN)];
  const wordsEach = Math.ceil(runs.length / Math.ceil(runs.length / MAX_WORDS));
  let piece: Piece | null = null;
  for (const run of runs) {
    const start = sentence.start + run.index;
    const end = start + run[0].length;
    if (piece && piece.words < wordsEach && end - piece.start <= MAX_CHARACTERS) {
      piece.end = end;
      piece.words += 1;
    } else {
      if (piece) yield piece;
      piece = { start, end, words: 1 };
    }
  }
  if (piece) yield piece;
}

function canJoin(text: string, passage: Piece, next: Piece): boolean {
  if (passage.words + next.words > MAX_WORDS || next.end - passage.start > MAX_CHARACTERS) return false;
  return passage.words < PARAGRAPH_MIN_WORDS || !text.slice(passage.end, next.start).includes('\n');
}

/** Cuts a text into whole sentences of up to 60 words. An empty text gives one empty passage. */
export function cutPassages(text: string, prose: Prose): Span[] {
  const passages: Piece[] = [];
  for (const sentence of sentencesOf(text, prose)) {
    for (const piece of piecesOf(text, sentence)) {
      const last = passages.at(-1);
      if (last && canJoin(text, last, piece)) {
        last.end = piece.end;
        last.words += piece.words;
      } else passages.push(piece);
    }
  }
  return passages.length > 0 ? passages.map(({ start, end }) => ({ start, end })) : [{ start: 0, end: 0 }];
}

/** "8 January 2022", "January 2022" or "2022": in English whatever the locale, as the model was trained. */
function englishDate(when: WallClock): string {
  const parts = parseWallClock(when);
  if (!parts) return when;
  return [parts.day, parts.month && MONTHS[parts.month - 1], parts.year].filter(Boolean).join(' ');
}

export interface Passage extends Span {
  /** The exact string that is embedded. */
  input: string;
  /** How much of `input` comes before the passage's own text. */
  leadLength: number;
  /** How much of that is the date. */
  dateLength: number;
  /** In a note, the heading that it stands under, unless it opens with that heading. */
  heading?: string;
}

type PassageSource = Pick<
  Memory,
  'text' | 'markup' | 'title' | 'when' | 'place' | 'author' | 'kind' | 'note'
>;

function headerOf({ when, place, author, kind }: PassageSource): string {
  const setting = [when && englishDate(when), place?.name.slice(0, MAX_FIELD_CHARACTERS)].filter(Boolean);
  // A diary's entries share their author, whose name would only make them look alike.
  const speaker = kind === 'message' && author ? `${author.slice(0, MAX_FIELD_CHARACTERS)}: ` : '';
  return setting.length > 0 ? `[${setting.join(', ')}] ${speaker}` : speaker;
}

type Cut = Pick<Passage, 'start' | 'end' | 'heading'>;

/** None runs across a heading, except that a heading with nothing under it joins the next. */
function cutAtHeadings(text: string, prose: Prose): Cut[] {
  const sections = headedSections(text);
  let from = 0;
  return sections.flatMap(({ start, end, level, heading }, at) => {
    const lines = text.slice(start, end).trim();
    const isBare = level === 0 ? lines === '' : !lines.includes('\n');
    if (isBare && at < sections.length - 1) return [];
    const offset = from;
    from = end;
    return cutPassages(text.slice(offset, end), prose).map((span) => ({
      start: offset + span.start,
      end: offset + span.end,
      ...(level > 0 && offset + span.start > start + lines.indexOf('\n') && { heading }),
    }));
  });
}

const asLead = (field: string | null | undefined): string =>
  field ? `${field.slice(0, MAX_FIELD_CHARACTERS)}. ` : '';

/**
 * A memory's passages, each led by its date, place and speaker, and the first by the title too. In a note each
 * has the title and its heading, but never the path, so that moving the file embeds nothing again.
 */
export function passagesOf(memory: PassageSource, prose: Prose): Passage[] {
  const text = visibleText(memory);
  const header = headerOf(memory);
  const dateLength = memory.when === null ? 0 : `[${englishDate(memory.when)}`.length;
  const cuts: Cut[] = memory.note && !memory.markup ? cutAtHeadings(text, prose) : cutPassages(text, prose);
  return cuts.map((cut, index) => {
    const lead = header + (index === 0 || memory.note ? asLead(memory.title) : '') + asLead(cut.heading);
    return { ...cut, input: lead + text.slice(cut.start, cut.end), leadLength: lead.length, dateLength };
  });
}
