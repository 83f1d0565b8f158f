import type { KeyboardEvent, ReactNode } from 'react';
import { ComboBox, Input, Label, ListBox, ListBoxItem, Popover } from 'react-aria-components';
import { matchNames } from '../filters/match-names.ts';
import { inputClass } from '../kit/Fields.tsx';
import { belongsToInputMethod } from '../kit/input-method.ts';
import styles from './NameInput.module.css';

const MOST_SUGGESTIONS = 6;

interface NameInputProps {
  label: string;
  placeholder?: string;
  text: string;
  /** The diary's names, the most used first. */
  known: readonly { name: string }[];
  onType: (text: string) => void;
  /** A suggestion was picked, or the typed text was ended with Enter or by leaving the field. */
  onChoose: (name: string) => void;
}

/** A text field that completes from the names already in the diary, and takes new ones too. */
export function NameInput({ label, placeholder, text, known, onType, onChoose }: NameInputProps): ReactNode {
  const suggestions = matchNames(known, text)
    .filter(({ name }) => name !== text)
    .slice(0, MOST_SUGGESTIONS);

  function onKeyDown({ key, nativeEvent, currentTarget }: KeyboardEvent<HTMLInputElement>): void {
    const isOnSuggestion = currentTarget.hasAttribute('aria-activedescendant');
    if (key === 'Enter' && !belongsToInputMethod(nativeEvent) && !isOnSuggestion) onChoose(text.trim());
  }

  return (
    <ComboBox
      allowsCustomValue
      className={styles.field}
      items={suggestions}
      inputValue={text}
      value={null}
      onInputChange={onType}
      onChange={(key) => key !== null && onChoose(String(key))}
      onBlur={() => onChoose(text.trim())}
    >
      <Label className={styles.label}>{label}</Label>
      <Input dir="auto" placeholder={placeholder} className={inputClass} onKeyDownCapture={onKeyDown} />
      <Popover className={styles.popover} offset={4}>
        <ListBox<{ name: string }>>
          {({ name }) => (
            <ListBoxItem id={name} textValue={name} className={styles.option}>
              <bdi>{name}</bdi>
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
