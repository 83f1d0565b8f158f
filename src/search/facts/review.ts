import { isWithin } from '../../memory/catalogue.ts';
import type { Fact } from '../../memory/facts.ts';
import type { Memory } from '../../memory/memory.ts';
import type { Citation } from '../answers/types.ts';
import { finalMeaning } from './meaning.ts';
import { type Evidence, locate } from './records.ts';
import type { Statement } from './statements.ts';
import { MOST_CITATIONS } from './survey.ts';
import { contradicts, factKey } from './validate.ts';

export interface Review {
  cause: 'source-changed' | 'source-deleted' | 'contradicted';
  /** For `contradicted`, the newer passages that say otherwise. */
  citations: Citation[];
}

export interface SourceCheck {
  /** The sources that still stand. */
  citations: Citation[];
  review: Review | null;
}

/** `memories` holds those of the sources that are still in the diary. */
export function checkSources(
  fact: Fact,
  evidence: Evidence[],
  memories: ReadonlyMap<string, Memory>,
): SourceCheck {
  const citations = evidence.flatMap((each) => {
    const memory = memories.get(each.memoryId);
    const isRedated = fact.kind === 'period' && memory && !isWithin(memory.when, fact.from, fact.to);
    return (memory && !isRedated && locate(each, memory)) || [];
  });
  if (citations.length === evidence.length) return { citations, review: null };
  const isDeleted = evidence.some(({ memoryId }) => !memories.has(memoryId));
  return { citations, review: { cause: isDeleted ? 'source-deleted' : 'source-changed', citations: [] } };
}

/** Whether entries written or edited since an instant say otherwise: another name for "my boss", or "my old boss". */
export function checkAgainst(
  fact: Fact,
  since: string,
  statements: Statement[],
  facts: readonly Fact[],
): Review | null {
  if (fact.kind === 'period') return null;
  const aliases = facts.filter(({ kind }) => kind === 'alias');
  const plain = (each: Statement['fact']): Fact => ({ ...each, means: finalMeaning(each.means, aliases) });
  const against = statements.filter(({ fact: stated, isFormer, editedAt }) => {
    if (editedAt <= since) return false;
    return isFormer
      ? factKey(plain(stated)) === factKey(plain(fact))
      : contradicts(plain(stated), plain(fact));
  });
  const citations = against.slice(0, MOST_CITATIONS).map(({ citation }) => citation);
  return citations.length > 0 ? { cause: 'contradicted', citations } : null;
}
