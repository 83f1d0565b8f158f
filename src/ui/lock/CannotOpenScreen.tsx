import { CircleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { hasCode, messageOf } from '../../base/errors.ts';
import { Button } from '../kit/Button.tsx';
import { Hint, Row } from '../kit/Layout.tsx';
import { EraseDialog } from './EraseDialog.tsx';
import { GateScreen } from './GateScreen.tsx';

export function CannotOpenScreen({ error }: { error: unknown }): ReactNode {
  const [isErasing, setErasing] = useState(false);
  const isDamaged = hasCode(error, 'damaged');
  return (
    <GateScreen icon={CircleAlert} heading="Your diary could not be opened">
      <p role="alert">{messageOf(error)}</p>
      <Hint>
        Nothing has been deleted.{' '}
        {isDamaged && 'If reloading does not help, erase this copy and restore a backup.'}
        {hasCode(error, 'storage-failed') &&
          'Check that the browser lets this site store data, and that the disk has room.'}
      </Hint>
      <Row>
        <Button variant="primary" onClick={() => location.reload()}>
          Reload
        </Button>
        {isDamaged && <Button onClick={() => setErasing(true)}>Erase it and start again</Button>}
      </Row>
      {isErasing && <EraseDialog onClose={() => setErasing(false)} />}
    </GateScreen>
  );
}
