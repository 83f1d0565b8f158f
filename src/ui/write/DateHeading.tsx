import { ChevronDown } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useId, useRef, useState } from 'react';
import type { WallClock } from '../../diary/when.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Segmented, SelectField, TextField } from '../kit/Fields.tsx';
import { formatParts, formatTime, formatWhen } from '../kit/format.ts';
import { Hint, Stack } from '../kit/Layout.tsx';
import styles from './DateHeading.module.css';
import { changeForm, formOf, readForm, type WhenForm } from './when-form.ts';

const KNOWN = [
  { value: 'day', label: 'Day' },
  { value: 'month', label: 'Month' },
  { value: 'year', label: 'Year' },
  { value: 'nothing', label: 'Undated' },
] as const;

const MONTHS = Array.from({ length: 12 }, (_, index) => {
  const value = String(index + 1).padStart(2, '0');
  return { value, label: formatParts(`2000-${value}`, { month: 'long' }) };
});

interface WhenProps {
  when: WallClock | null;
  onChange: (when: WallClock | null) => void;
}

export function DateHeading({ when, onChange }: WhenProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <h1 className={styles.heading}>
        <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
          <span className="visually-hidden">Change the date: </span>
          <span className={styles.full}>{formatWhen(when, 'full')}</span>
          <span className={styles.short}>{formatWhen(when, 'short')}</span> <small>{formatTime(when)}</small>{' '}
          <ChevronDown aria-hidden />
        </button>
      </h1>
      {isOpen && <WhenDialog when={when} onChange={onChange} onClose={() => setOpen(false)} />}
    </>
  );
}

function WhenDialog({ when, onChange, onClose }: WhenProps & { onClose: () => void }): ReactNode {
  const formId = useId();
  const fields = useRef<HTMLDivElement>(null);
  const [form, setForm] = useState(() => formOf(when));
  const [problem, setProblem] = useState<string | null>(null);

  function change(changed: Partial<WhenForm>): void {
    setForm(changeForm(form, changed));
    setProblem(null);
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    const read = readForm(form);
    if ('problem' in read) return setProblem(read.problem);
    // A half-typed time reads as none.
    if (fields.current?.querySelector<HTMLInputElement>('[type=time]')?.validity.badInput)
      return setProblem('Finish the time, or clear it.');
    onChange(read.when);
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event);
  }

  const actions = (
    <Button type="submit" form={formId} variant="primary">
      Set the date
    </Button>
  );
  return (
    <Dialog title="When did it happen?" onClose={onClose} actions={actions}>
      <form id={formId} noValidate onSubmit={submit} onKeyDown={onKeyDown}>
        <Stack>
          <Segmented
            label="How much do you know?"
            options={KNOWN}
            value={form.known}
            onChange={(known) => change({ known })}
          />
          <div ref={fields} className={styles.fields}>
            <WhenFields form={form} problem={problem} onChange={change} />
          </div>
          <Hint>It is kept as you give it here, and reads the same in every time zone.</Hint>
        </Stack>
      </form>
    </Dialog>
  );
}

interface WhenFieldsProps {
  form: WhenForm;
  problem: string | null;
  onChange: (fields: Partial<WhenForm>) => void;
}

function WhenFields({ form, problem, onChange }: WhenFieldsProps): ReactNode {
  if (form.known === 'nothing') return null;
  if (form.known === 'day') {
    return (
      <>
        <TextField
          type="date"
          label="Date"
          max="9999-12-31"
          data-autofocus
          value={form.day}
          error={problem}
          onChange={(day) => onChange({ day })}
        />
        <TextField
          type="time"
          label="Time, if you like"
          value={form.time}
          onChange={(time) => onChange({ time })}
        />
      </>
    );
  }
  return (
    <>
      {form.known === 'month' && (
        <SelectField
          label="Which month"
          options={MONTHS}
          value={form.month}
          onChange={(month) => onChange({ month })}
        />
      )}
      <TextField
        label="Which year"
        inputMode="numeric"
        value={form.year}
        error={problem}
        onChange={(year) => onChange({ year })}
      />
    </>
  );
}
