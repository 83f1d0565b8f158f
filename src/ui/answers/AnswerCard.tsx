import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Answer, DateAnswer } from '../../engine/contract.ts';
import { formatWhen } from '../kit/format.ts';
import { Hint } from '../kit/Layout.tsx';
import { narrowedTo, narrowingOf } from '../search/narrowing.ts';
import type { Answered } from '../search/use-results.ts';
import styles from './answers.module.css';
import { CountedAnswer } from './CountedAnswer.tsx';
import { Quotes, wordsOfAnswer } from './Quote.tsx';
import { useNotedSearch } from './use-noted-search.ts';
import { capitalised, formatAgo, formatPeriod } from './wording.ts';

const AXES = {
  when: 'time',
  'how-long-ago': 'time',
  where: 'place',
  who: 'person',
  'how-often': 'event',
  'how-much': 'event',
  why: 'event',
  what: 'event',
};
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
      {answer.kind === 'words' ? (
        <p dir="auto" className={styles.headline}>
          {wordsOfAnswer(answer)}
        </p>
      ) : (
        <DateHeadline answer={answer} />
      )}
      <Quotes citations={answer.citations} />
    </>
  );
}

/** Above the results of a question: its answer, or the two that entries give. */
export function AnswerCard({ answered }: { answered: Answered }): ReactNode {
  const { question, response } = answered;
  const { answers, reading } = response;
  const gap = useNotedSearch(answered);
  const narrowing = narrowingOf({ filters: question.filters });

  return (
    <>
      {answers.length > 0 && (
        <section aria-label="Answer" className={styles.answer} data-axis={AXES[reading.asked ?? 'when']}>
          {answers.length > 1 && <Hint>Two entries give different answers.</Hint>}
          {answers.map((answer, at) => (
            <AnswerBody key={at} answer={answer} query={question.text} />
          ))}
          {narrowing.length > 0 && <Hint>{narrowedTo(narrowing)}</Hint>}
        </section>
      )}
      {gap && gap.why !== 'nothing-found' && !response.isMultilingual && (
        <Hint>
          Does “<bdi>{gap.phrase}</bdi>” mean something that only you know? <Link to="/teach">Teach it</Link>
        </Hint>
      )}
    </>
  );
}
