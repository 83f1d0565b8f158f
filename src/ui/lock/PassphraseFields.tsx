import { type ComponentProps, type ReactNode, useState } from 'react';
import { DiaryError } from '../../base/errors.ts';
import { MIN_PASSPHRASE_LENGTH } from '../../diary/settings.ts';
import { TextField } from '../kit/Fields.tsx';

/** Takes the current passphrase or the recovery key. */
export function SecretField(props: ComponentProps<typeof TextField>): ReactNode {
  return <TextField type="password" autoComplete="current-password" required data-autofocus {...props} />;
}

export interface NewPassphrase {
  fields: ReactNode;
  /** Throws if the two fields differ. */
  read: () => string;
}

export function useNewPassphrase(): NewPassphrase {
  const [passphrase, setPassphrase] = useState('');
  const [repeated, setRepeated] = useState('');
  const shared = { type: 'password', autoComplete: 'new-password', required: true };
  return {
    fields: (
      <>
        <TextField
          {...shared}
          data-autofocus
          label="New passphrase"
          hint={`At least ${MIN_PASSPHRASE_LENGTH} characters. Four or five unrelated words are strong, and easy to remember.`}
          minLength={MIN_PASSPHRASE_LENGTH}
          value={passphrase}
          onChange={setPassphrase}
        />
        <TextField {...shared} label="Repeat it" value={repeated} onChange={setRepeated} />
      </>
    ),
    read() {
      if (passphrase === repeated) return passphrase;
      throw new DiaryError('bad-input', 'The two passphrases are not the same.');
    },
  };
}
