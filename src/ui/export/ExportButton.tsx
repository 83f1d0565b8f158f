import { Upload } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { formatCount } from '../kit/format.ts';
import { Loading } from '../kit/States.tsx';

const ExportChoices = lazy(async () => ({ default: (await import('./ExportChoices.tsx')).ExportChoices }));

export function ExportButton({ ids }: { ids: readonly string[] }): ReactNode {
  // Results refresh while indexing runs, and the export should be of those that the user saw.
  const [chosen, setChosen] = useState<string[] | null>(null);
  return (
    <>
      <Button
        size="small"
        variant="quiet"
        icon={Upload}
        disabled={ids.length === 0}
        onClick={() => setChosen([...ids])}
      >
        Export
      </Button>
      {chosen && (
        <Dialog title={`Export ${formatCount(chosen.length)}`} width="wide" onClose={() => setChosen(null)}>
          <Suspense fallback={<Loading />}>
            <ExportChoices ids={chosen} />
          </Suspense>
        </Dialog>
      )}
    </>
  );
}
