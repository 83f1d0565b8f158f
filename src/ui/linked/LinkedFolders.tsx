import { Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LinkedFolder } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { formatCount } from '../kit/format.ts';
import { Card, Hint, Row, Section } from '../kit/Layout.tsx';
import { Failed } from '../kit/States.tsx';
import { showToast } from '../kit/toast.tsx';
import { useAction } from '../kit/use-action.ts';
import { FolderNotice } from './FolderNotices.tsx';
import { chooseAgain, useLinkedFolders } from './folder-actions.ts';
import styles from './Linked.module.css';
import { LinkFolderButton } from './LinkFolderButton.tsx';

export function LinkedFolders(): ReactNode {
  const { data: folders = [], error } = useLinkedFolders();
  return (
    <Section
      title="Linked folders"
      lead="Go on writing in Obsidian, Logseq or a plain folder, and search it here. It is followed as it changes, and never written to."
      actions={<LinkFolderButton />}
    >
      {error && <Failed title="The linked folders could not be listed" error={error} />}
      {folders.map((folder) => (
        <FolderCard key={folder.id} folder={folder} />
      ))}
    </Section>
  );
}

function FolderCard({ folder }: { folder: LinkedFolder }): ReactNode {
  const { name, noteCount, hasAccess, problem, isNew } = folder;
  const [isUnlinking, setUnlinking] = useState(false);
  const state = hasAccess ? 'followed as it changes' : 'this browser cannot look again by itself';
  return (
    <Card role="group" aria-label={name}>
      <div className={styles.folder}>
        <Folder aria-hidden />
        <div>
          <bdi>{name}</bdi>
          <Hint>
            {isNew
              ? 'Still being read'
              : [formatCount(noteCount, 'note'), !problem && state].filter(Boolean).join(' · ')}
          </Hint>
        </div>
        <Row>
          {!hasAccess && (
            <Button size="small" onClick={() => chooseAgain(folder)}>
              Choose it again to update
            </Button>
          )}
          <Button size="small" aria-label={`Unlink ${name}`} onClick={() => setUnlinking(true)}>
            Unlink
          </Button>
        </Row>
      </div>
      <FolderNotice folder={folder} />
      {isUnlinking && <UnlinkDialog folder={folder} onClose={() => setUnlinking(false)} />}
    </Card>
  );
}

function UnlinkDialog({ folder, onClose }: { folder: LinkedFolder; onClose: () => void }): ReactNode {
  const notes = formatCount(folder.noteCount, 'note');
  async function unlink(fate: 'keep' | 'trash'): Promise<void> {
    await engine.linked.unlink(folder.id, fate);
    showToast(
      fate === 'keep' ? `Unlinked, and kept ${notes}.` : `Unlinked, and moved ${notes} to the trash.`,
    );
  }
  const keep = useAction(() => unlink('keep'));
  const trash = useAction(() => unlink('trash'));
  const isBusy = keep.isBusy || trash.isBusy;
  const error = keep.error ?? trash.error;
  return (
    <Dialog
      title={`Unlink “${folder.name}”?`}
      onClose={onClose}
      actions={
        <>
          <Button disabled={isBusy} onClick={trash.run}>
            Remove the notes
          </Button>
          <Button data-autofocus variant="primary" disabled={isBusy} onClick={keep.run}>
            Keep them as entries
          </Button>
        </>
      }
    >
      <p>
        The folder and its files stay as they are. Its {notes} can stay here as entries that you can edit, or
        go to the trash. Either way, linking the folder again brings back their stars.
      </p>
      {error != null && <Failed error={error} />}
    </Dialog>
  );
}
