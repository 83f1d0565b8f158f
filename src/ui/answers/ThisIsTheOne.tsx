import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { engine } from '../bridge/engine.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { Button } from '../kit/Button.tsx';
import { showError, showToast } from '../kit/toast.tsx';

interface ThisIsTheOneProps {
  query: string;
  memoryId: string;
  dismissed?: string[];
}

/** Saves a search and the entry that it was meant to find as a private test. */
export function ThisIsTheOne({ query, memoryId, dismissed = [] }: ThisIsTheOneProps): ReactNode {
  const { data: chosenId } = useEngineCall('teach', 'chosenFor', [query], { topics: ['teach'] });
  const isChosen = chosenId === memoryId;

  async function toggle(): Promise<void> {
    if (isChosen) return engine.teach.removeTest(query);
    await engine.teach.saveTest({ query, memoryId, dismissed });
    showToast('Saved as a private test. Teach shows how your tests are doing.');
  }

  return (
    <Button
      variant="quiet"
      size="small"
      icon={isChosen ? Check : undefined}
      aria-pressed={isChosen}
      onClick={() => void toggle().catch(showError)}
    >
      This is the one
    </Button>
  );
}
