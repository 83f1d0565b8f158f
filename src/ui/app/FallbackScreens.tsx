import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { messageOf } from '../../base/errors.ts';
import { Button } from '../kit/Button.tsx';
import { Screen } from '../kit/Layout.tsx';
import { Notice } from '../kit/States.tsx';

export function UnknownScreen(): ReactNode {
  return (
    <Screen title="No such page">
      <p>
        There is nothing at this address. <Link to="/">Go to your diary</Link> and search for what you were
        after.
      </p>
    </Screen>
  );
}

export function BrokenScreen({ error }: { error: unknown }): ReactNode {
  return (
    <Screen title="Something went wrong" lead="Everything that was shown as saved is still in your diary.">
      <Notice
        tone="danger"
        title="This screen could not be shown"
        actions={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {messageOf(error)}
      </Notice>
    </Screen>
  );
}
