import { type ReactNode, useId } from 'react';
import type { DayOrder, OrderQuestion } from '../../engine/contract.ts';
import { formatWhen } from '../kit/format.ts';
import styles from './Import.module.css';

const READINGS = [
  { order: 'day-first', label: 'Day first', key: 'dayFirst' },
  { order: 'month-first', label: 'Month first', key: 'monthFirst' },
] as const;

interface OrderChoiceProps {
  question: OrderQuestion;
  answer: DayOrder | undefined;
  onAnswer: (order: DayOrder) => void;
}

export function OrderChoice({ question, answer, onAnswer }: OrderChoiceProps): ReactNode {
  const group = useId();
  return (
    <fieldset className={styles.question}>
      <legend>Which comes first in these dates, the day or the month?</legend>
      {READINGS.map(({ order, label, key }) => (
        <label key={order} className={styles.reading}>
          <span className={styles.readingName}>
            <input type="radio" name={group} checked={answer === order} onChange={() => onAnswer(order)} />
            {label}
          </span>
          {question.examples.map((example) => (
            <span key={example[key]}>
              {example.written} is <strong>{formatWhen(example[key])}</strong>
            </span>
          ))}
        </label>
      ))}
    </fieldset>
  );
}
