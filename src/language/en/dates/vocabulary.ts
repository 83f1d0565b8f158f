export const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';
export const WEEKDAY =
  'sun(?:day)?|mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:r|rs|rsday)?|fri(?:day)?|sat(?:urday)?';
export const SEASON = 'spring|summer|autumn|fall|winter';
export const UNIT = 'day|night|weekend|week|fortnight|month|year|decade';

const NUMBER_WORDS =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const ORDINAL_WORDS =
  `zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
  thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s+/);

export const COUNT = `(?:a )?couple(?: of)?|(?:a )?few|several|\\d{1,3}|an?|${NUMBER_WORDS.slice(1).join('|')}`;
export const DAY_OF_MONTH = `\\d\\d?(?:st|nd|rd|th)?|${ORDINAL_WORDS.slice(1).join('|')}`;

export function monthNumber(word: string): number {
  return 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ').indexOf(word.slice(0, 3)) + 1;
}

export function weekdayNumber(word: string): number {
  return 'sun mon tue wed thu fri sat'.split(' ').indexOf(word.slice(0, 3));
}

export function ordinalNumber(word: string): number {
  return ORDINAL_WORDS.includes(word) ? ORDINAL_WORDS.indexOf(word) : Number.parseInt(word, 10);
}

/** The likeliest number first, then the least and the most that a vague count such as "a few" allows. */
export function countOf(words: string): [likely: number, least: number, most: number] {
  if (words.includes('couple')) return [2, 2, 3];
  if (words.includes('few')) return [3, 2, 5];
  if (words === 'several') return [4, 3, 8];
  const spelled = NUMBER_WORDS.indexOf(words === 'a' || words === 'an' ? 'one' : words);
  const count = spelled >= 0 ? spelled : Number(words);
  return [count, count, count];
}

const UNIT_DAYS: Record<string, number> = {
  weekend: 7,
  week: 7,
  fortnight: 14,
  month: 30.44,
  year: 365.25,
  decade: 3652.5,
};

export function daysIn(unit: string, count = 1): number {
  return Math.round(count * (UNIT_DAYS[unit] ?? 1));
}
