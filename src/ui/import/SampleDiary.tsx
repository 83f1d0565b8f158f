import { useMutation } from '@tanstack/react-query';
import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/States.tsx';
import { showError, showToast } from '../kit/toast.tsx';
import { undoMessage } from './undo-message.ts';

/** Offers the sample to an empty diary. Once it is in, says that it is fiction and offers to take it out. */
export function SampleDiary(): ReactNode {
  const { data } = useEngineQuery({
    key: ['sample'],
    topics: ['imports', 'memories'],
    load: async () => ({ isPresent: await engine.imports.hasSample(), count: await engine.memories.count() }),
  });
  const add = useMutation({ mutationFn: () => engine.imports.addSample(), onError: showError });
  const remove = useMutation({
    mutationFn: () => engine.imports.removeSample(),
    onSuccess: (outcome) => showToast(undoMessage('The sample diary is gone.', outcome)),
    onError: showError,
  });

  if (!data) return null;
  if (data.count === 0) {
    return (
      <Button icon={BookOpen} disabled={add.isPending} onClick={() => add.mutate()}>
        {add.isPending ? 'Adding the sample…' : 'Try a sample diary'}
      </Button>
    );
  }
  if (!data.isPresent) return null;
  const removeButton = (
    <Button size="small" disabled={remove.isPending} onClick={() => remove.mutate()}>
      Remove the sample
    </Button>
  );
  return (
    <Notice actions={removeButton}>
      The sample diary is fiction: a nurse in Leeds who never existed. Removing it leaves your own entries
      alone.
    </Notice>
  );
}
