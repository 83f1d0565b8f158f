import { type FileText, type TextPart, unreadText, wordsOfPart } from '../../../diary/file-text.ts';

/** Stands between two corrections of one part, neither of which knew of the other. */
const BESIDE = ' / ';

function withWords({ correction: _correction, ...part }: TextPart, words: string): TextPart {
  return words === part.text ? part : { ...part, correction: words };
}

/** If another tab has corrected the part since `before`, its words are kept in front. */
export function corrected(part: TextPart, { before, after }: { before: string; after: string }): TextPart {
  const { correction } = part;
  if (!correction || correction === before || correction === after) return withWords(part, after);
  const others = correction.endsWith(BESIDE + before)
    ? correction.slice(0, -(BESIDE + before).length)
    : correction;
  return withWords(part, others + BESIDE + after);
}

const isCorrected = ({ correction }: TextPart): boolean => correction !== undefined;

function withCorrectionOf(parts: TextPart[], other: TextPart): TextPart[] {
  const position = Math.max(
    0,
    parts.findLastIndex(({ start = 0 }) => start <= (other.start ?? 0)),
  );
  const part = parts[position];
  const words = wordsOfPart(other);
  if (!part || (part.start !== other.start && (other.start ?? 0) >= (part.end ?? 0)))
    return parts.toSpliced(position + 1, 0, other);
  if (!isCorrected(part) && part.text === other.text) return parts.with(position, withWords(part, words));
  const own = wordsOfPart(part);
  return own.includes(words)
    ? parts
    : parts.with(position, withWords(part, own ? own + BESIDE + words : words));
}

/** An export does not say how far its file was heard, so Speech may go on from the last words. */
export function importedText(fileId: string, parts: TextPart[]): FileText {
  return { ...unreadText(fileId, 'speech'), parts, reached: parts.at(-1)?.end ?? 0 };
}

/** The diary's text of a file and a backup's, as one: whichever was read further, with the corrections of both. */
export function mergeFileTexts(own: FileText | undefined, incoming: FileText): FileText {
  if (!own) return { ...incoming, attempts: 0 };
  const [ahead, behind] = incoming.reached > own.reached ? [incoming, own] : [own, incoming];
  return {
    ...ahead,
    attempts: 0,
    parts: behind.parts.filter(isCorrected).reduce(withCorrectionOf, ahead.parts),
  };
}
