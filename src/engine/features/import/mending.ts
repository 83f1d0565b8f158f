import type { Memory } from '../../../diary/memory.ts';
import { withEscapes, withoutEscapes } from '../../../formats/text/escapes.ts';
import type { Draft } from '../../../formats/types.ts';
import { wordsOf } from './digests.ts';

// A diary can hold entries from an import that took all text for Markdown and kept no escapes.

/** The draft as such an import stored it, if its text differs. */
export function withEscapesDropped(draft: Draft): Draft | null {
  if (draft.markup) return null;
  const text = withoutEscapes(draft.text);
  return text === draft.text ? null : { ...draft, text };
}

/** Whether a draft has anything that Markdown would take for syntax and its source would not. */
export function canBeMisread(draft: Draft): boolean {
  if (!draft.markup) return withEscapesDropped(draft) !== null;
  return withEscapes(draft.text) !== draft.text || /^(?: {4}|\t)/m.test(draft.text);
}

/** For the memory that was made from such a draft. */
export function isMisread(memory: Memory, draft: Draft): boolean {
  return memory.markup !== draft.markup || wordsOf(memory) !== wordsOf(draft);
}
