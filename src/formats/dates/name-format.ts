import { withoutExtension } from '../paths.ts';
import { parseDate, type WrittenDate } from './date-text.ts';
import { monthNamed } from './names.ts';

const NUMBER = String.raw`\d\d?`;
const WORD = String.raw`\p{L}+\.?`;
const TOKEN = /\[([^\]]*)\]|Do|([A-Za-z])\2*|[^A-Za-z]/g;

/** How an app's settings say that it names its daily notes. */
export interface NameFormat {
  /** The notes lie in this folder or below it. */
  folder: string;
  /** In the notation of Moment.js, such as `YY-MM-DD` or `YYYY/MMMM/Do [week] ww`. */
  format: string;
}

/** Gives the day of a note that is named in that format, and null for any other file. */
export function nameDater({ folder, format }: NameFormat): (path: string) => WrittenDate | null {
  const tokens: string[] = [];
  const source = format.replace(TOKEN, (token, quoted?: string) => {
    if (quoted !== undefined || !/^[YMDdWwGgQEe]/.test(token))
      return (quoted ?? token).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    tokens.push(token);
    if (/^(?:M{3,}|d{2,})$/.test(token)) return `(${WORD})`;
    if (token === 'Do') return String.raw`(${NUMBER})[\p{L}.]*`;
    return token.length === 1 ? `(${NUMBER})` : String.raw`(\d{${token.length}})`;
  });
  const pattern = new RegExp(`(?:^|/)${source}$`, 'iu');

  return (path) => {
    const match = path.startsWith(folder) ? pattern.exec(withoutExtension(path)) : null;
    const part = (kind: RegExp): string | undefined =>
      match?.slice(1).findLast((_, at) => kind.test(tokens[at] ?? ''));
    const [year, month, day] = [part(/^Y/), part(/^M/), part(/^D[Do]?$/)];
    if (!match || !year || !month || !day) return null;
    const date = parseDate(`${day}.${Number(month) || monthNamed(month)}.${year}`);
    return date && { ...date, isOrderOpen: false, written: match[0].slice(match[0].lastIndexOf('/') + 1) };
  };
}
