import { Fragment, type ReactNode, useState } from 'react';
import { Dialog } from '../kit/Dialog.tsx';
import { Checkbox } from '../kit/Fields.tsx';
import { areSingleKeysOn, setSingleKeys } from '../kit/use-shortcuts.ts';
import { DESTINATIONS } from './destinations.ts';
import styles from './ShortcutsSheet.module.css';

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

const GROUPS: Record<string, [action: string, ...keys: string[]][]> = {
  Anywhere: [
    ['Write a new entry', 'N'],
    ['Search', '/'],
    ['Next or previous entry in a list', 'J', 'K'],
    ['Undo a deletion', 'U'],
    ['Lock, if you have a passphrase', 'Shift L'],
    ['Show these shortcuts', '?'],
  ],
  'Go to': DESTINATIONS.map(({ label, key }) => [label, 'G', key.toUpperCase()]),
  Reading: [
    ['Edit', 'E'],
    ['Star', 'S'],
    ['Earlier or later day', '[', ']'],
    ['Move to the trash', '#'],
  ],
  Writing: [
    ['Done', `${MOD} Enter`],
    ['Bold or italic', `${MOD} B`, `${MOD} I`],
    ['Leave the text', 'Esc'],
  ],
  Timeline: [
    ['Start or stop selecting', 'S'],
    ['Select all', 'A'],
    ['Tag the selection', 'T'],
    ['Move the selection to the trash', '#'],
    ['Newest or oldest', 'Home', 'End'],
  ],
  'Calendar and map': [
    ['Move between days, or pan', 'Arrows'],
    ['Earlier or later month', '[', ']'],
    ['Today', 'T'],
    ['Zoom in, out, or to fit', '+', '-', '0'],
  ],
};

export function ShortcutsSheet({ onClose }: { onClose: () => void }): ReactNode {
  const [areOn, setOn] = useState(areSingleKeysOn);

  function turn(isChecked: boolean): void {
    setSingleKeys(isChecked);
    setOn(isChecked);
  }

  return (
    <Dialog title="Keyboard shortcuts" width="wide" onClose={onClose}>
      <div className={styles.groups}>
        {Object.entries(GROUPS).map(([title, shortcuts]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(([action, ...keys]) => (
                <Fragment key={action}>
                  <dt>{action}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </Fragment>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <Checkbox
        label="Use single keys"
        hint="They work whenever you are not typing in a field."
        checked={areOn}
        onChange={turn}
      />
    </Dialog>
  );
}
