import type { Reader } from '../reading/context.ts';
import { jsonLines } from './json-lines.ts';

/** A file goes to the first reader that recognises it, so the particular come before the general. */
export const READERS: Reader[] = [jsonLines];
