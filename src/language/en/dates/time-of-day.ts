import { type Days, once, type Rule, whole } from '../../dates/days.ts';

const HOURS: Record<string, [from: number, to: number]> = {
  dawn: [4, 7.5],
  sunrise: [4, 7.5],
  'early morning': [4, 8],
  morning: [5, 12],
  noon: [11.5, 13],
  midday: [11.5, 13],
  lunchtime: [11.5, 14],
  afternoon: [12, 18],
  dusk: [17, 21.5],
  sunset: [17, 21.5],
  evening: [17, 23],
  night: [20, 29],
  'late at night': [22, 28],
  midnight: [23, 25],
  'middle of the night': [0, 5],
  'small hours': [0, 5],
  'early hours': [0, 5],
};

export const PART_OF_DAY = Object.keys(HOURS).join('|');
export const CLOCK_TIME = '\\d\\d?(?:[:.]\\d\\d)? ?[ap]\\.?m|at \\d\\d?:\\d\\d';

function between(fromHour: number, toHour: number): Days {
  return { ...once(), recurs: true, minutes: { from: fromHour * 60, to: toHour * 60 } };
}

function clockTime([hours, minutes = '0', half]: string[]): Days | null {
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59) return null;
  const hour = (half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours)) + Number(minutes) / 60;
  return between(hour - 0.5, hour + 0.5);
}

export const TIME_OF_DAY_RULES: Rule[] = [
  [whole(`(?:one )?(${PART_OF_DAY})s?`), ([part = '']) => between(...(HOURS[part] ?? [0, 24]))],
  [whole('(\\d\\d?)(?:[:.](\\d\\d))? ?([ap])\\.?m'), clockTime],
  [whole('at (\\d\\d?):(\\d\\d)'), clockTime],
];
