import { type ComponentProps, type ReactNode, useId } from 'react';
import { classes } from './classes.ts';
import styles from './Fields.module.css';

/** The look of a text input, for controls that bring their own label. */
export const inputClass = styles.input;

interface Labelled {
  label: string;
  isLabelHidden?: boolean;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
}

interface ControlProps {
  id: string;
  className: string | undefined;
  'aria-describedby': string | undefined;
  'aria-invalid': boolean;
}

function Field(props: Labelled & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const { label, isLabelHidden, hint, error, className, children } = props;
  const id = useId();
  const note = error || hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={classes(styles.field, className)}>
      <label htmlFor={id} className={isLabelHidden ? 'visually-hidden' : styles.label}>
        {label}
      </label>
      {children({ id, className: styles.input, 'aria-describedby': noteId, 'aria-invalid': Boolean(error) })}
      {note && (
        <p id={noteId} role={error ? 'alert' : undefined} className={error ? styles.error : styles.hint}>
          {note}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = Labelled &
  Omit<ComponentProps<'input'>, 'onChange' | 'value'> & { value: string; onChange: (value: string) => void };

/** Autofill is off unless asked for: a browser would keep what was typed, outside the lock. */
export function TextField(props: TextFieldProps): ReactNode {
  const { label, isLabelHidden, hint, error, className, onChange, ...input } = props;
  return (
    <Field {...{ label, isLabelHidden, hint, error, className }}>
      {(control) => (
        <input
          dir="auto"
          autoComplete="off"
          {...control}
          {...input}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

interface ChoiceProps<T extends string> {
  value: T;
  options: readonly { value: T; label: string }[];
  onChange: (value: T) => void;
  disabled?: boolean;
}

export function SelectField<T extends string>(props: Labelled & ChoiceProps<T>): ReactNode {
  const { value, options, onChange, disabled, ...labelled } = props;
  return (
    <Field {...labelled}>
      {(control) => (
        <select
          {...control}
          value={value}
          disabled={disabled}
          autoComplete="off"
          onChange={({ target }) => onChange(target.value as T)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A few radio buttons drawn as one control. */
export function Segmented<T extends string>(props: Omit<Labelled, 'error'> & ChoiceProps<T>): ReactNode {
  const { label, isLabelHidden, hint, className, value, options, onChange, disabled } = props;
  const id = useId();
  return (
    <div role="radiogroup" aria-labelledby={id} className={classes(styles.field, className)}>
      <span id={id} className={isLabelHidden ? 'visually-hidden' : styles.label}>
        {label}
      </span>
      <div className={styles.segments}>
        {options.map((option) => (
          <label key={option.value} className={styles.segment}>
            <input
              type="radio"
              name={id}
              checked={option.value === value}
              disabled={disabled}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      {hint && <p className={styles.hint}>{hint}</p>}
    </div>
  );
}

type CheckboxProps = Omit<ComponentProps<'input'>, 'onChange'> & {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  onChange: (isChecked: boolean) => void;
};

export function Checkbox({ label, hint, onChange, className, ...input }: CheckboxProps): ReactNode {
  return (
    <label className={classes(styles.checkbox, className)}>
      <input type="checkbox" {...input} onChange={({ target }) => onChange(target.checked)} />
      <span>
        {label}
        {hint && <span className={styles.hint}>{hint}</span>}
      </span>
    </label>
  );
}
