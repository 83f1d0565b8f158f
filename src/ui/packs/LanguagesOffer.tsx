import type { ReactNode } from 'react';
import { useEngineCall } from '../bridge/queries.ts';
import { PackOffer } from './PackOffer.tsx';

const MOST_NAMED = 3;

/** "German and French", or "other languages" where there are many or one is unknown. */
function namesOf(codes: string[]): string {
  if (codes.length > MOST_NAMED || codes.includes('und')) return 'other languages';
  const names = new Intl.DisplayNames('en', { type: 'language' });
  return new Intl.ListFormat('en-GB').format(codes.map((code) => names.of(code) ?? code));
}

/** Offers Other languages for a diary that has them, or for a query in one. Once it is on, shows how it is going. */
export function LanguagesOffer({ isQueryForeign = false }: { isQueryForeign?: boolean }): ReactNode {
  const codes = useEngineCall('search', 'otherLanguages', [], { topics: ['memories'] }).data;
  if (!codes || (codes.length === 0 && !isQueryForeign)) return null;
  const reason =
    codes.length > 0
      ? `Entries in ${namesOf(codes)} are found by their words only. Other languages finds them by meaning too.`
      : 'Search by meaning is for English. Other languages extends it to about 50 more.';
  return <PackOffer pack="languages" reason={reason} isFollowed />;
}
