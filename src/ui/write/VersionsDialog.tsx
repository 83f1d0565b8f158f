import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Memory } from '../../diary/memory.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { EntryBody } from '../entry/EntryBody.tsx';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { SelectField } from '../kit/Fields.tsx';
import { formatCount, formatInstant, formatWhen } from '../kit/format.ts';
import { Hint } from '../kit/Layout.tsx';
import { Empty, Loaded } from '../kit/States.tsx';
import { showError, showToast } from '../kit/toast.tsx';
import type { EditSession } from './edit-session.ts';
import { RemovedFiles } from './RemovedFiles.tsx';
import { goBackTo } from './steps.ts';
import styles from './VersionsDialog.module.css';

async function restore(session: EditSession, version: Memory): Promise<void> {
  const takeBack = await goBackTo(session, version);
  async function undo(): Promise<void> {
    const { hasClash } = await takeBack();
    if (hasClash) showToast('What you have changed since stays. The rest is under Earlier versions.');
  }
  showToast('Went back to an earlier version.', { undo });
}

export function VersionsDialog({
  session,
  onClose,
}: {
  session: EditSession;
  onClose: () => void;
}): ReactNode {
  const current = session.state.get().memory;
  const versions = useEngineCall('memories', 'versions', [current.id], { topics: ['memories'] });
  const [revision, setRevision] = useState<string>();
  const chosen =
    versions.data?.find((version) => String(version.revision) === revision) ?? versions.data?.[0];

  function choose(version: Memory): void {
    restore(session, version).catch(showError);
    onClose();
  }

  const actions = chosen && (
    <Button variant="primary" onClick={() => choose(chosen)}>
      Go back to this version
    </Button>
  );
  return (
    <Dialog title="Earlier versions" width="wide" onClose={onClose} actions={actions}>
      <Loaded query={versions}>
        {(all) =>
          chosen ? (
            <>
              <SelectField
                label="Version"
                value={String(chosen.revision)}
                options={all.map((version) => ({
                  value: String(version.revision),
                  label: `${formatInstant(version.editedAt)}, ${formatCount(version.text.length, 'character')}`,
                }))}
                onChange={setRevision}
              />
              <Preview version={chosen} />
              <RemovedFiles session={session} versions={all} />
            </>
          ) : (
            <Empty icon={History} title="None yet">
              When you change this entry, what it said before is kept here.
            </Empty>
          )
        }
      </Loaded>
    </Dialog>
  );
}

function Preview({ version }: { version: Memory }): ReactNode {
  const facts = [formatWhen(version.when), version.place?.name, ...version.people, ...version.tags];
  return (
    <section aria-label="That version" tabIndex={0} className={styles.preview}>
      <Hint>{facts.filter(Boolean).join(' · ')}</Hint>
      {version.title && <h3 dir="auto">{version.title}</h3>}
      <EntryBody memory={version} />
    </section>
  );
}
