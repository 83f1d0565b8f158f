import type { ReactNode } from 'react';
import type { ColumnRole, TableGuess } from '../../engine/contract.ts';
import { SelectField } from '../kit/Fields.tsx';
import styles from './Import.module.css';

const ROLE_LABELS: Record<ColumnRole, string> = {
  text: 'The entry’s text',
  title: 'Title',
  date: 'Date',
  time: 'Time of day',
  year: 'Year',
  month: 'Month',
  day: 'Day of the month',
  place: 'Place',
  latitude: 'Latitude',
  longitude: 'Longitude',
  people: 'People',
  author: 'Author',
  tags: 'Tags',
  starred: 'Star',
  journal: 'Journal',
  other: 'Other detail',
};

const OPTIONS = Object.entries(ROLE_LABELS).map(([value, label]) => ({ value: value as ColumnRole, label }));

interface ColumnEditorProps {
  table: TableGuess;
  /** The user's corrections, which show at once while the preview catches up. */
  chosen: ColumnRole[] | undefined;
  onChange: (roles: ColumnRole[]) => void;
}

export function ColumnEditor({ table, chosen, onChange }: ColumnEditorProps): ReactNode {
  const roles = chosen ?? table.columns.map(({ role }) => role);

  function assign(column: number, role: ColumnRole): void {
    const isSingle = role !== 'text' && role !== 'tags' && role !== 'people';
    onChange(roles.map((old) => (isSingle && old === role ? 'other' : old)).with(column, role));
  }

  return (
    <fieldset className={styles.columns}>
      <legend>The columns of {table.path}. Correct any that are wrong.</legend>
      {table.columns.map(({ name, example }, index) => (
        <SelectField
          key={index}
          label={name}
          hint={example}
          options={OPTIONS}
          value={roles[index] ?? 'other'}
          onChange={(role) => assign(index, role)}
        />
      ))}
    </fieldset>
  );
}
