import type { Citation } from '../diary/citation.ts';
import { cite } from '../diary/citation.ts';
import type { Fact } from '../diary/facts.ts';
import type { Memory, Span } from '../diary/memory.ts';
import { sentencesOf } from '../diary/passages.ts';
import type { Language } from '../language/language.ts';

/** A point in an entry. Its sentence is read only when it is shown. */
export interface Spot extends Pick<Citation, 'memoryId' | 'when'> {
  offset: number;
}

export interface Proposal<Source = Citation> {
  fact: Fact;
  /** Why it is proposed, as a sentence. */
  reason: string;
  citations: Source[];
}

/** The sentence that an approved fact rests on. It holds no text, so a deleted entry leaves no words behind. */
export interface Evidence {
  memoryId: string;
  checksum: number;
}

/** FNV-1a. It only has to notice an edit. */
function checksumOf(text: string): number {
  let hash = 0x811c9dc5;
  for (const character of text.trim()) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return hash >>> 0;
}

export function evidenceOf({ memoryId, quote }: Citation): Evidence {
  return { memoryId, checksum: checksumOf(quote) };
}

/** Finds the sentence again, wherever edits have moved it. Null once it has itself been changed. */
export function locate(evidence: Evidence, memory: Memory, language: Language): Citation | null {
  const isIt = ({ start, end }: Span): boolean =>
    checksumOf(memory.text.slice(start, end)) === evidence.checksum;
  const passage = [...sentencesOf(memory.text, language)].find(isIt);
  return passage ? cite({ memory, passage }) : null;
}

export function citeSentenceAt(memory: Memory, offset: number, language: Language): Citation {
  for (const passage of sentencesOf(memory.text, language))
    if (offset < passage.end) return cite({ memory, passage });
  return cite({ memory, passage: { start: 0, end: 0 } });
}

/** The sentences at some spots, without those whose entry has gone. */
export function citeSpots(spots: Spot[], memories: Memory[], language: Language): Citation[] {
  return spots.flatMap(({ memoryId, offset }) => {
    const memory = memories.find(({ id }) => id === memoryId);
    return memory ? [citeSentenceAt(memory, offset, language)] : [];
  });
}
