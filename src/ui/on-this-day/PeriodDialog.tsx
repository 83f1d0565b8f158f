import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { dayRangeOf, dayText, type WallClock } from '../../diary/when.ts';
import { formatPeriod } from '../filters/period.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { TextField } from '../kit/Fields.tsx';
import { Hint } from '../kit/Layout.tsx';
import { Notice } from '../kit/States.tsx';
import { keepOut } from './keep-out.ts';
import styles from './OnThisDay.module.css';

interface PeriodDialogProps {
  /** The fields start as the month that holds this. */
  around?: WallClock | null;
  onClose: () => void;
}

export function PeriodDialog({ around, onClose }: PeriodDialogProps): ReactNode {
  const formId = useId();
  const month = around ? dayRangeOf(around.slice(0, 7)) : null;
  const [from, setFrom] = useState(month ? dayText(month.from) : '');
  const [to, setTo] = useState(month ? dayText(month.to) : '');
  const [error, setError] = useState<string | null>(null);

  function submit(event: FormEvent): void {
    event.preventDefault();
    keepOut({ periods: [{ from, to }] }, formatPeriod(from, to)).then(onClose, (problem: unknown) =>
      setError(messageOf(problem)),
    );
  }

  const action = (
    <Button type="submit" form={formId} variant="primary">
      Keep it out
    </Button>
  );
  return (
    <Dialog title="Keep a period out" onClose={onClose} actions={action}>
      <Hint>Nothing from these days will appear in On this day or among related memories.</Hint>
      <form id={formId} className={styles.period} onSubmit={submit}>
        <TextField label="First day" type="date" data-autofocus value={from} onChange={setFrom} />
        <TextField label="Last day" type="date" value={to} onChange={setTo} />
      </form>
      {error && <Notice tone="danger">{error}</Notice>}
    </Dialog>
  );
}
