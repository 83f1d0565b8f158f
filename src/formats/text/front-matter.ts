import { parse } from 'yaml';
import { type Fields, isFields } from './values.ts';

const FENCED = /^\s*(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const PROPERTY = /^([\p{L}_][\p{L}\p{N}_ -]{0,60}?) ?[:=](?: +(.*))?$/u;
const LONGEST_FRONT_MATTER_CHARS = 200_000;

/** Every value is read as text, since YAML would turn a date into an instant and a title into a number. */
export function splitFrontMatter(text: string): { fields: Fields; body: string } {
  const match = FENCED.exec(text.slice(0, LONGEST_FRONT_MATTER_CHARS));
  const source = match?.[2];
  if (!match || source === undefined) return { fields: {}, body: text };
  const body = text.slice(match[0].length);
  // YAML takes `tags: #a #b` for a comment.
  const parsed = parseYaml(source.replace(/^(tags?: +)(#.*)$/im, '$1"$2"'), 'failsafe');
  if (isFields(parsed)) return { fields: parsed, body };
  if (source.trim() === '') return { fields: {}, body };
  const fields = readLineByLine(source);
  // Otherwise the fences are two rules with prose between them.
  return fields ? { fields, body } : { fields: {}, body: text };
}

/** Undefined if it is invalid. Aliases are refused, since they can be made to expand without end. */
export function parseYaml(source: string, schema: 'failsafe' | 'core'): unknown {
  try {
    return parse(source, { schema, maxAliasCount: 0, logLevel: 'error' });
  } catch {
    return undefined;
  }
}

/** For what people type that is not YAML, such as a second colon in a title. */
function readLineByLine(source: string): Fields | null {
  const fields = new Map<string, string | string[]>();
  let name: string | undefined;
  for (const line of source.split('\n').filter((one) => one.trim() !== '')) {
    const property = PROPERTY.exec(line.trimEnd());
    if (property?.[1]) {
      name = property[1];
      const value = unquoted(property[2] ?? '');
      const list = /^\[(?!\[)(.*)\]$/.exec(value)?.[1];
      fields.set(name, list === undefined ? value : list.split(',').map(unquoted));
    } else if (name === undefined) {
      return null;
    } else {
      const items = [fields.get(name) ?? []].flat().filter(Boolean);
      fields.set(name, [...items, unquoted(line.replace(/^\s*- /, ''))]);
    }
  }
  return Object.fromEntries(fields);
}

function unquoted(value: string): string {
  return value.trim().replace(/^(["'])(.*)\1$/, '$2');
}
