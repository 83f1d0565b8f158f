import { messageOf } from '../../base/errors.ts';
import { LIMITS } from '../limits.ts';
import { perDocument, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { refusal } from '../refusal.ts';

const STARTS_AS_JSON = /^\s*(?:\[\s*)?\{\s*(?:"|$)/;

/** Adds no entries: it says why JSON that no reader knows is refused, before it can be taken for prose. */
export const brokenJson: Reader = {
  format: { id: 'json', label: 'JSON' },
  recognises: async (document) =>
    /^(?:json|jsonl|ndjson)$/.test(document.extension) ||
    (document.mayBe('txt') && STARTS_AS_JSON.test(await document.head())),

  read: perDocument(async (document) => {
    const json = await wholeJson(document);
    const isEmpty = Object.keys(json ?? {}).length === 0;
    throw refusal(
      `“${document.name}” is ${isEmpty ? 'empty' : 'JSON, but not an export that Whenabouts knows'}.`,
    );
  }),
};

/** A file's JSON, or a refusal that says what is wrong with it. */
export async function wholeJson(document: Document): Promise<unknown> {
  const json = await document.json();
  if (json !== undefined) return json;
  if (!(await document.isText()))
    throw refusal(`“${document.name}” is not JSON text: it is encrypted or damaged.`);
  const text = await document.text();
  if (text.trim() === '') throw refusal(`“${document.name}” is empty.`);
  throw refusal(`“${document.name}” ${faultOf(text)}`);
}

function faultOf(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    // Browsers word this differently, and not all of them say where.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const near = position ? ` near line ${text.slice(0, Number(position)).split('\n').length}` : '';
    return `is not valid JSON: it is incomplete (cut off) or damaged${near}. Export it again.`;
  }
  const nests = /^\s*[[{]/.test(text);
  return nests
    ? `nests deeper than the limit of ${LIMITS.markupDepth} levels.`
    : 'is JSON, but holds no entries.';
}
