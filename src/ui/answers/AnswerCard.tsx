import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Answer, DateAnswer } from '../../engine/contract.ts';
import { formatWhen } from '../kit/format.ts';
import { Hint } from '../kit/Layout.tsx';
import type { Answered } from '../search/use-results.ts';
import styles from './answers.module.css';
import { CountedAnswer } from './CountedAnswer.tsx';
import { Quotes } from './Quote.tsx';
import { useNotedSearch } from './use-noted-search.ts';
import { capitalised, formatAgo, formatPeriod } from './wording.ts';

const AXES = { when: 'time', 'how-long-ago': 'time', where: 'place', who: 'person', 'how-often': 'event' };
const ORDER_LEADS = { first: 'The first time in your diary', last: 'The last time in your diary' };

function DateHeadline({ answer }: { answer: DateAnswer }): ReactNode {
  const { kind, order, from, to, said, citations } = answer;
  const date = from === to ? formatWhen(from, 'full') : formatPeriod(from, to);
  const [headline, detail] = kind === 'when' ? [date, formatAgo(answer)] : [formatAgo(answer), date];
  const source = said && `“${said}”, written ${formatWhen(citations[0]?.when ?? null)}`;
  return (
    <>
      <p className={styles.headline}>{capitalised(headline)}</p>
      <Hint>{capitalised([order && ORDER_LEADS[order], detail, source].filter(Boolean).join(' · '))}</Hint>
    </>
  );
}

function AnswerBody({ answer, query }: { answer: Answer; query: string }): ReactNode {
  if (answer.kind === 'how-often') return <CountedAnswer answer={answer} query={query} />;
  return (
    <>
      {'names' in answer ? (
        <p dir="auto" className={styles.headline}>
          {answer.kind === 'who'
            ? new Intl.ListFormat('en-GB').format(answer.names)
            : answer.names.join(', ')}
        </p>
      ) : (
        <DateHeadline answer={answer} />
      )}
      <Quotes citations={answer.citations} />
    </>
  );
}

/** The short answer above the results, when there is one. */
export function AnswerCard({ answered }: { answered: Answered }): ReactNode {
  const { answer } = answered.response;
  const gap = useNotedSearch(answered);

  return (
    <>
      {answer && (
        <section aria-label="Answer" className={styles.answer} data-axis={AXES[answer.kind]}>
          <AnswerBody answer={answer} query={answered.question.text} />
        </section>
      )}
      {gap && gap.why !== 'nothing-found' && (
        <Hint>
          Does “<bdi>{gap.phrase}</bdi>” mean something that only you know? <Link to="/teach">Teach it</Link>
        </Hint>
      )}
    </>
  );
}
