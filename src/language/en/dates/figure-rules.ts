import { type Days, once, type Rule, range, whole, yearRange } from '../../dates/days.ts';
import { anyOf, fullYear, realDay } from '../../dates/numeric-rules.ts';
import { MONTH, monthNumber } from './vocabulary.ts';

const DECADES = 'twenties thirties forties fifties sixties seventies eighties nineties'.split(' ');

function decade(firstYear: number): Days {
  return once(range(yearRange(firstYear).from, yearRange(firstYear + 9).to));
}

/** Figures with English in them: "the 90s", "3-mar-21". */
export const FIGURE_RULES: Rule[] = [
  [
    whole("(?:the )?'?(\\d\\d\\d0)s|the '?(\\d0)s"),
    ([long, short = ''], frame) => decade(fullYear(long ?? short, frame)),
  ],
  [
    whole(`the (${DECADES.join('|')})`),
    ([word = ''], frame) => decade(fullYear(`${DECADES.indexOf(word) + 2}0`, frame)),
  ],
  [
    whole(`(\\d\\d?)-(${MONTH})-(\\d{4}|\\d\\d)`),
    ([day, month = '', digits = ''], frame) =>
      anyOf(realDay(fullYear(digits, frame), monthNumber(month), Number(day))),
  ],
];
