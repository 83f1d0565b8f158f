import { groupBy, sumBy } from 'es-toolkit';
import { joinLines } from '../../diary/file-text.ts';

/** Tesseract's confidences, from 0 to 100. */
const SURE = 75;
const CERTAIN = 88;
const DOUBTFUL = 30;
/** Of a line's letters, the share that must lie in sure words. */
const LEAST_SURE_SHARE = 0.4;
/** Leaves and bricks give the odd sure "word" of three letters, and nothing longer that is certain. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}.,:/-][\p{L}\p{N}]/u;
const LONG_WORD = /[\p{L}\p{N}]{4}/u;
const PLAIN_WORD = /^\p{L}[\p{L}-]{3,}\p{P}?$/u;
const ONE_SIGN_REPEATED = /^(.)\1*$/i;
/** The edge of a table or a speech bubble. */
const STRAY_MARK = /^[^\p{L}\p{N}\p{Sc}&%+=]+$/u;
const WORDS_THAT_SUFFICE = 4;

interface Word {
  paragraph: string;
  line: string;
  confidence: number;
  text: string;
}

export interface Legible {
  text: string;
  /** Counts of letters, in the sure words of `text` and in all that was taken for writing. */
  sureLetters: number;
  seenLetters: number;
}

function wordsIn(table: string): Word[] {
  return table.split('\n').flatMap((row) => {
    const [, , block, paragraph, line, , , , , , confidence, text = ''] = row.split('\t');
    const place = `block ${block} ${paragraph}`;
    return text.trim() === ''
      ? []
      : { paragraph: place, line: `${place} ${line}`, confidence: Number(confidence), text };
  });
}

const lettersIn = (words: Word[]): number => sumBy(words, ({ text }) => text.length);
const isSure = ({ confidence, text }: Word): boolean =>
  confidence >= SURE && WORD.test(text) && !ONE_SIGN_REPEATED.test(text);

/** In a sure line. A word in another typeface is often read rightly, and with no confidence at all. */
const isWorthKeeping = ({ confidence, text }: Word): boolean =>
  confidence >= DOUBTFUL ? !STRAY_MARK.test(text) : PLAIN_WORD.test(text);

/** The lines of Tesseract's table of words that are writing, and not a texture taken for it. */
export function legibleIn(table: string): Legible {
  const words = wordsIn(table);
  const lines = Object.values(groupBy(words, ({ line }) => line))
    .filter((line) => line.some(isSure))
    .filter(
      (line) =>
        lettersIn(line.filter(({ confidence }) => confidence >= SURE)) >= LEAST_SURE_SHARE * lettersIn(line),
    )
    .map((line) => line.filter(isWorthKeeping));
  const sure = lines.flat().filter(isSure);
  const isWriting =
    sure.length >= WORDS_THAT_SUFFICE ||
    sure.some(({ confidence, text }) => confidence >= CERTAIN && LONG_WORD.test(text));
  if (!isWriting) return { text: '', sureLetters: 0, seenLetters: lettersIn(words) };
  const paragraphs = Object.values(groupBy(lines, ([first]) => first?.paragraph ?? ''));
  const text = paragraphs
    .map((each) => joinLines(each.map((line) => line.map((word) => word.text).join(' '))))
    .join('\n');
  return { text, sureLetters: lettersIn(sure), seenLetters: lettersIn(words) };
}
