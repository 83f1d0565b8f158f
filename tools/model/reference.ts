import * as v from 'valibot';
import { DiaryError } from '../../src/base/errors.ts';
import type { Check, Checks } from '../../src/models/text/self-check.ts';

export const REFERENCE_FILE = 'reference.json';
const CHECKED_PASSAGES = 2;

const ReferenceSchema = v.object({
  texts: v.array(
    v.object({
      text: v.string(),
      ids: v.array(v.number()),
      vectors: v.array(v.array(v.number())),
      gate: v.array(v.number()),
    }),
  ),
});

/** What PyTorch gave, in float32, for one text. Its prefix says whether it is a query or a passage. */
export type ReferenceText = v.InferOutput<typeof ReferenceSchema>['texts'][number];

export function parseReference(content: Buffer): ReferenceText[] {
  try {
    return v.parse(ReferenceSchema, JSON.parse(content.toString())).texts;
  } catch (cause) {
    throw new DiaryError('damaged', `${REFERENCE_FILE} does not hold reference outputs.`, { cause });
  }
}

/** The few sentences that the app checks itself on at every start. */
export function chooseChecks(texts: ReferenceText[]): Checks {
  const withPrefix = (prefix: string): Check[] =>
    texts
      .filter(({ text }) => text.startsWith(prefix))
      .map(({ text, vectors }) => ({ text: text.slice(prefix.length), vectors: vectors.flat() }));
  const [query] = withPrefix('query: ');
  const passages = withPrefix('passage: ').slice(0, CHECKED_PASSAGES);
  if (!query || passages.length < CHECKED_PASSAGES) {
    throw new DiaryError('damaged', `${REFERENCE_FILE} needs a query and ${CHECKED_PASSAGES} passages.`);
  }
  return { query, passages };
}
