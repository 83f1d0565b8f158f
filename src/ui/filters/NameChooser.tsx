import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useState } from 'react';
import type { Facet } from '../../engine/contract.ts';
import { Dialog } from '../kit/Dialog.tsx';
import { TextField } from '../kit/Fields.tsx';
import { formatNumber } from '../kit/format.ts';
import { belongsToInputMethod } from '../kit/input-method.ts';
import { Hint } from '../kit/Layout.tsx';
import { matchNames } from './match-names.ts';
import styles from './NameChooser.module.css';

const MOST_SHOWN = 50;

interface NameChooserProps {
  title: string;
  /** Of the field that narrows the list, such as "Find a person". */
  label: string;
  hint?: ReactNode;
  facets: readonly Facet[];
  onChoose: (name: string) => void;
  onClose: () => void;
}

/** A dialog that picks one of perhaps thousands of names, by typing and the arrow keys. */
export function NameChooser({ title, label, hint, facets, onChoose, onClose }: NameChooserProps): ReactNode {
  const listId = useId();
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(0);
  const matches = useMemo(() => matchNames(facets, typed), [facets, typed]);
  const shown = matches.slice(0, MOST_SHOWN);
  const activeId = shown[active] && `${listId}-${active}`;

  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId]);

  function choose(name: string): void {
    onClose();
    onChoose(name);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (belongsToInputMethod(event.nativeEvent)) return;
    if (event.key === 'ArrowDown') setActive(Math.max(0, Math.min(active + 1, shown.length - 1)));
    else if (event.key === 'ArrowUp') setActive(Math.max(active - 1, 0));
    else if (event.key === 'Enter' && shown[active]) choose(shown[active].name);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      {hint && <Hint>{hint}</Hint>}
      <TextField
        label={label}
        isLabelHidden
        placeholder={label}
        data-autofocus
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={shown.length > 0}
        aria-controls={listId}
        aria-activedescendant={activeId}
        value={typed}
        onChange={(text) => {
          setTyped(text);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div className={styles.results}>
        <ul id={listId} role="listbox" aria-label={title} hidden={shown.length === 0} className={styles.list}>
          {shown.map(({ name, count }, index) => (
            <li
              key={name}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === active}
              className={styles.option}
              onClick={() => choose(name)}
            >
              <bdi>{name}</bdi> <span>{formatNumber(count)}</span>
            </li>
          ))}
        </ul>
        <Hint role="status">
          {shown.length === 0 && 'Nothing matches. Try fewer letters.'}
          {matches.length > shown.length &&
            `Type to find the other ${formatNumber(matches.length - shown.length)}.`}
        </Hint>
      </div>
    </Dialog>
  );
}
