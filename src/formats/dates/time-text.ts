const MORNING = String.raw`a\.? ?m\.?|vorm\.|morgens|in the morning|da manhã|ص|上午|早上|清晨|午前|오전|öö`;
const AFTERNOON = String.raw`p\.? ?m\.?|nachm\.|mittags|abends|in the (?:afternoon|evening)|da tarde|م|下午|中午|傍晚|晚上|午後|오후|ös`;
const NIGHT = 'nachts|at night|da noite|da madrugada|凌晨|半夜';
const MARKER = `${MORNING}|${AFTERNOON}|${NIGHT}`;

const TIME = new RegExp(
  String.raw`^(?:(?<before>${MARKER}) ?)?(?<hour>\d\d?)(?:(?:[:.]| ?h ?)(?<minute>\d\d)(?:[:.](?<second>\d\d)(?:[.,]\d+)?)?)?(?!\d)(?: ?(?<after>${MARKER}|uhr|h|hrs)(?!\p{L}))?`,
  'iu',
);
const IS_MORNING = new RegExp(`^(?:${MORNING})$`, 'iu');
const IS_AFTERNOON = new RegExp(`^(?:${AFTERNOON})$`, 'iu');
const IS_NIGHT = new RegExp(`^(?:${NIGHT})$`, 'iu');

/** The zeros of Arabic-Indic, Persian, Devanagari and full-width digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0xff10];
const FOREIGN_DIGIT = /[\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\uff10-\uff19]/g;

/** Gives digits, spaces, hyphens and commas their ASCII forms. The length stays, so offsets carry over. */
export function withPlainSigns(text: string): string {
  return text
    .replace(FOREIGN_DIGIT, (digit) => {
      const code = digit.charCodeAt(0);
      return String(code - (ZEROS.findLast((zero) => zero <= code) ?? 0));
    })
    .replace(/[\u00a0\u2007\u2009\u202f\u3000]/g, ' ')
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/[،，]/g, ',');
}

export function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}

/** The time of day that a text of plain signs begins with, as `HH:MM[:SS]`, and its length there. */
export function scanTime(text: string): { time: string; length: number } | null {
  const match = TIME.exec(text);
  if (!match?.groups) return null;
  const { before, after, minute, second } = match.groups;
  const marker = before ?? after;
  if (minute === undefined && marker === undefined) return null;
  const hour = onFullClock(Number(match.groups.hour), marker ?? '');
  if (hour > 23 || Number(minute) > 59 || Number(second) > 59) return null;
  const seconds = second === undefined ? '' : `:${second}`;
  return { time: `${twoDigits(hour)}:${minute ?? '00'}${seconds}`, length: match[0].length };
}

/** For a text that is a time and nothing else. */
export function parseTime(text: string): string | null {
  const plain = withPlainSigns(text).trim();
  const found = scanTime(plain);
  return found?.length === plain.length ? found.time : null;
}

function onFullClock(hour: number, marker: string): number {
  if (hour > 12 || marker === '') return hour;
  if (IS_MORNING.test(marker)) return hour % 12;
  if (IS_AFTERNOON.test(marker)) return (hour % 12) + 12;
  if (IS_NIGHT.test(marker)) return hour % 12 < 6 ? hour % 12 : hour + 12;
  return hour;
}
