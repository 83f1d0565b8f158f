import { type ReactNode, useId, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { engine } from '../bridge/engine.ts';
import { matchNames } from '../filters/match-names.ts';
import { useFacets } from '../filters/use-facets.ts';
import { Button } from '../kit/Button.tsx';
import { chipClass } from '../kit/Chip.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { TextField } from '../kit/Fields.tsx';
import { formatCount } from '../kit/format.ts';
import { Row } from '../kit/Layout.tsx';
import { showToast } from '../kit/toast.tsx';

const MOST_SUGGESTIONS = 10;

async function addTag(ids: string[], tag: string): Promise<void> {
  const changed = await engine.browse.addTag(ids, tag);
  if (changed.length === 0) return showToast('They all have that tag already.');
  showToast(`Tagged ${formatCount(changed.length)}.`, { undo: () => engine.browse.removeTag(changed, tag) });
}

async function removeTag(ids: string[], tag: string): Promise<void> {
  const changed = await engine.browse.removeTag(ids, tag);
  if (changed.size === 0) return showToast('None of them has that tag.');
  showToast(`Took the tag off ${formatCount([...changed.values()].flat().length)}.`, {
    undo: () => Promise.all(Array.from(changed, ([spelling, had]) => engine.browse.addTag(had, spelling))),
  });
}

interface TagDialogProps {
  ids: string[];
  onDone: () => void;
  onClose: () => void;
}

export function TagDialog({ ids, onDone, onClose }: TagDialogProps): ReactNode {
  const formId = useId();
  const [tag, setTag] = useState('');
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const suggestions = matchNames(useFacets().data?.tags ?? [], tag.replace(/^#/, '')).slice(
    0,
    MOST_SUGGESTIONS,
  );

  function run(change: typeof addTag): void {
    setBusy(true);
    change(ids, tag).then(onDone, (problem: unknown) => {
      setError(messageOf(problem));
      setBusy(false);
    });
  }

  const actions = (
    <>
      <Button disabled={isBusy} onClick={() => run(removeTag)}>
        Remove tag
      </Button>
      <Button type="submit" form={formId} variant="primary" disabled={isBusy}>
        Add tag
      </Button>
    </>
  );
  return (
    <Dialog title={`Tag ${formatCount(ids.length)}`} onClose={onClose} actions={actions}>
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          run(addTag);
        }}
      >
        <TextField label="Tag" data-autofocus value={tag} error={error} onChange={setTag} />
      </form>
      {suggestions.length > 0 && (
        <Row role="group" aria-label="Tags in your diary">
          {suggestions.map(({ name }) => (
            <button key={name} type="button" className={chipClass} onClick={() => setTag(name)}>
              <bdi>#{name}</bdi>
            </button>
          ))}
        </Row>
      )}
    </Dialog>
  );
}
