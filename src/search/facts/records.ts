import type { Fact } from '../../memory/facts.ts';
import type { Span } from '../../memory/memory.ts';

/** A passage that suggests a fact. It holds no text, so deleting an entry leaves none of its words behind. */
export interface Evidence extends Span {
  memoryId: string;
  /** Of the passage's words, to tell later whether they have changed. */
  checksum: number;
}

export interface Proposal {
  fact: Fact;
  /** Why it is proposed, as a sentence. */
  reason: string;
  evidence: Evidence[];
}
