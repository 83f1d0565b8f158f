import { SearchX } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { SearchResponse } from '../../search/types.ts';
import { useIndexingStatus } from '../bridge/use-indexing-status.ts';
import { hasFilters, useSharedFilters } from '../filters/use-shared-filters.ts';
import { Button } from '../kit/Button.tsx';
import { Deferred } from '../kit/Deferred.tsx';
import { Hint, Stack } from '../kit/Layout.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { Empty, Failed, Loading, Notice } from '../kit/States.tsx';
import { QueryChips } from './QueryChips.tsx';
import { ResultCard } from './ResultCard.tsx';
import styles from './Results.module.css';
import { PAGE_SIZE, type SearchState } from './search-state.ts';
import { type Answered, useResults } from './use-results.ts';

const ResultTools = lazyPart(async () => (await import('./ResultTools.tsx')).ResultTools);
const AnswerCard = lazyPart(async () => (await import('../answers/AnswerCard.tsx')).AnswerCard);

/** A letter outside the Latin script, which the model was not made for. */
const OTHER_SCRIPT = /(?!\p{Script=Latin})\p{L}/u;

export interface SearchProps {
  search: SearchState;
  onChange: (fields: Partial<SearchState>) => void;
}

export function Results({ search, onChange }: SearchProps): ReactNode {
  const [filters, setFilters, areFiltersLoaded] = useSharedFilters();
  const { text, dismissed, sort, limit, period } = search;
  const question = { text, dismissed, sort, limit, filters: { ...filters, ...period } };
  const { query, isBehind } = useResults(question, areFiltersLoaded);

  if (query.error) return <Failed title="The search failed" error={query.error} onRetry={query.refetch} />;
  if (!query.data) return <Loading>Searching…</Loading>;
  const answered = query.data;
  const { response } = answered;

  function widen(): void {
    setFilters({});
    onChange({ period: null });
  }

  return (
    <section aria-label="Results" aria-busy={isBehind} className={styles.results}>
      <QueryChips
        chips={response.reading.chips}
        dismissed={dismissed}
        onChange={(ids) => onChange({ dismissed: ids })}
      />
      <div className={styles.tools}>
        <Deferred>
          <ResultTools {...{ answered, search, onChange, filters }} onFiltersChange={setFilters} />
        </Deferred>
      </div>
      <Deferred>
        <AnswerCard question={answered.question} />
      </Deferred>
      <Caveats text={answered.question.text} response={response} />
      {response.hits.length === 0 ? (
        <NothingFound onWiden={hasFilters(question.filters) ? widen : undefined} />
      ) : (
        <Hits answered={answered} />
      )}
      {response.hits.length >= (answered.question.limit ?? limit) && (
        <Button className={styles.more} onClick={() => onChange({ limit: limit + 2 * PAGE_SIZE })}>
          Show more
        </Button>
      )}
    </section>
  );
}

function Caveats({ text, response }: { text: string; response: SearchResponse }): ReactNode {
  const phase = useIndexingStatus()?.phase;
  const isIndexing = phase === 'reading' || phase === 'embedding' || phase === 'paused';
  return (
    <>
      {!response.confident && response.hits.length > 0 && (
        <Notice title="Nothing matches well">
          These are the nearest entries. Try other words, or add who was there or roughly when.
          {isIndexing && ' Indexing has not reached every entry yet, so a better one may still turn up.'}
        </Notice>
      )}
      {OTHER_SCRIPT.test(text) ? (
        <Hint>Search by meaning is for English. In other languages, use the words that the entry uses.</Hint>
      ) : (
        response.gate === null && (
          <Hint>Matching words, names and dates. Meaning joins in once the model is ready.</Hint>
        )
      )}
    </>
  );
}

function NothingFound({ onWiden }: { onWiden?: () => void }): ReactNode {
  return (
    <Empty
      icon={SearchX}
      title="Nothing matches"
      actions={onWiden && <Button onClick={onWiden}>Search the whole diary</Button>}
    >
      {onWiden
        ? 'Filters are narrowing this search.'
        : 'Try fewer words, or ones that the entry itself might use.'}
    </Empty>
  );
}

function Hits({ answered }: { answered: Answered }): ReactNode {
  const { question, response } = answered;
  const goodCount = response.confident ? response.hits.findLastIndex(({ isGood }) => isGood) + 1 : 0;
  return (
    <Stack>
      {response.hits.map((hit, rank) => (
        <Fragment key={hit.memory.id}>
          {rank > 0 && rank === goodCount && <Hint className={styles.divider}>Less close</Hint>}
          <ResultCard hit={hit} gate={response.gate} question={question} />
        </Fragment>
      ))}
    </Stack>
  );
}
