import { SearchX } from 'lucide-react';
import { Fragment, memo, type ReactNode } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import type { SearchResponse } from '../../engine/contract.ts';
import { useIndexingStatus } from '../bridge/use-indexing-status.ts';
import { hasFilters } from '../filters/use-shared-filters.ts';
import { Button } from '../kit/Button.tsx';
import { Deferred } from '../kit/Deferred.tsx';
import { Hint, Stack } from '../kit/Layout.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { Empty, Notice } from '../kit/States.tsx';
import { QueryChips } from './QueryChips.tsx';
import { ResultCard } from './ResultCard.tsx';
import styles from './Results.module.css';
import { type ChangeSearch, PAGE_SIZE, type SearchState } from './search-state.ts';
import type { Answered } from './use-results.ts';

const ResultTools = lazyPart(async () => (await import('./ResultTools.tsx')).ResultTools);
const AnswerCard = lazyPart(async () => (await import('../answers/AnswerCard.tsx')).AnswerCard);

/** A letter outside the Latin script, which the model was not made for. */
const OTHER_SCRIPT = /(?!\p{Script=Latin})\p{L}/u;

interface FindingsProps extends Omit<SearchState, 'text'> {
  answered: Answered;
  onChange: ChangeSearch;
  filters: Filters;
  onFiltersChange: (filters: Filters) => void;
}

/** All that a search found. It takes no typed text, so a key press draws none of it again. */
export const Findings = memo(function Findings({ dismissed, limit, ...tools }: FindingsProps): ReactNode {
  const { answered, onChange, onFiltersChange } = tools;
  const { question, response } = answered;

  function widen(): void {
    onFiltersChange({});
    onChange({ period: null });
  }

  return (
    <>
      <QueryChips
        chips={response.reading.chips}
        dismissed={dismissed}
        onChange={(ids) => onChange({ dismissed: ids })}
      />
      <div className={styles.tools}>
        <Deferred>
          <ResultTools {...tools} />
        </Deferred>
      </div>
      <Deferred>
        <AnswerCard answered={answered} />
      </Deferred>
      <Caveats text={question.text} response={response} />
      {response.hits.length === 0 ? (
        <NothingFound onWiden={hasFilters(question.filters ?? {}) ? widen : undefined} />
      ) : (
        <Hits answered={answered} />
      )}
      {response.hits.length >= (question.limit ?? limit) && (
        <Button className={styles.more} onClick={() => onChange({ limit: limit + 2 * PAGE_SIZE })}>
          Show more
        </Button>
      )}
    </>
  );
});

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
