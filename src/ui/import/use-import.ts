import { useEffect, useRef, useState } from 'react';
import { hasCode } from '../../base/errors.ts';
import type {
  FolderSource,
  ImportOptions,
  ImportOutcome,
  ImportPreview,
  InputFile,
} from '../../engine/contract.ts';
import { offerRestore } from '../backup/restoring.ts';
import { engine } from '../bridge/engine.ts';
import { type JobHandle, useJob } from '../bridge/use-job.ts';
import { formatCount } from '../kit/format.ts';
import { showError, showToast } from '../kit/toast.tsx';

/** Files to import, or a folder to link. */
type Offered = { files: InputFile[] } | { folder: FolderSource };

export interface Offer {
  offered: Offered;
  options: ImportOptions;
  preview: ImportPreview;
}

export type Stage =
  | { name: 'choosing'; error?: unknown; wasLink?: boolean }
  | { name: 'reading' }
  | { name: 'previewing'; offer: Offer }
  | { name: 'importing' }
  | { name: 'done'; outcome: ImportOutcome }
  | { name: 'linked'; headline: string };

export interface ImportFlow {
  stage: Stage;
  job: JobHandle;
  choose: (files: InputFile[]) => void;
  chooseFolder: (folder: FolderSource) => void;
  /** Previews the same files again with an answer or a correction. */
  revise: (offer: Offer, options: ImportOptions) => void;
  confirm: (offer: Offer) => void;
  reset: () => void;
}

async function preview(jobId: string, offered: Offered, options: ImportOptions): Promise<Stage> {
  const found =
    'folder' in offered
      ? await engine.linked.offer(jobId, offered.folder, options.dayOrder)
      : { preview: await engine.imports.preview(jobId, offered.files, options) };
  if ('updated' in found)
    return { name: 'linked', headline: `“${found.updated}” was linked already, and is up to date` };
  return { name: 'previewing', offer: { offered, options, preview: found.preview } };
}

async function receive(jobId: string, files: InputFile[]): Promise<Stage> {
  const only = files.length === 1 ? files[0]?.blob : null;
  if (!(only instanceof File && (await engine.imports.isBackup(only)))) return preview(jobId, { files }, {});
  offerRestore(only);
  return { name: 'choosing' };
}

export function useImport(): ImportFlow {
  const [stage, setStage] = useState<Stage>({ name: 'choosing' });
  const job = useJob();
  const turn = useRef(0);
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  /** An import goes on when the user leaves this screen, and they must still hear how it ended. */
  async function runImport(jobId: string, { offered, options }: Offer): Promise<Stage> {
    try {
      if ('folder' in offered) {
        const count = await engine.linked.link(jobId, offered.folder, options.dayOrder);
        const headline = `Linked ${formatCount(count, 'note')}`;
        if (!isShown.current) showToast(`${headline}.`);
        return { name: 'linked', headline };
      }
      const outcome = await engine.imports.run(jobId, offered.files, options);
      if (!isShown.current) showToast(`Imported ${formatCount(outcome.added)}.`);
      return { name: 'done', outcome };
    } catch (error) {
      if (!isShown.current) showError(error);
      throw error;
    }
  }

  /** Shows `now` while the work runs, then what it gives, unless the user has moved on meanwhile. */
  function advance(now: Stage, wasLink: boolean, work: (jobId: string) => Promise<Stage>): void {
    const ownTurn = ++turn.current;
    job.cancel();
    setStage(now);
    void job
      .run(work)
      .catch(
        (error: unknown): Stage => ({
          name: 'choosing',
          wasLink,
          error: hasCode(error, 'cancelled') ? undefined : error,
        }),
      )
      .then((next) => ownTurn === turn.current && setStage(next));
  }

  return {
    stage,
    job,
    choose(files) {
      if (stage.name === 'importing') showToast('Wait for this import to finish, then drop the next.');
      else advance({ name: 'reading' }, false, (jobId) => receive(jobId, files));
    },
    chooseFolder: (folder) => advance({ name: 'reading' }, true, (jobId) => preview(jobId, { folder }, {})),
    revise(offer, changes) {
      const options = { ...offer.options, ...changes };
      advance({ name: 'previewing', offer: { ...offer, options } }, 'folder' in offer.offered, (jobId) =>
        preview(jobId, offer.offered, options),
      );
    },
    confirm: (offer) =>
      advance({ name: 'importing' }, 'folder' in offer.offered, (jobId) => runImport(jobId, offer)),
    reset() {
      turn.current += 1;
      job.cancel();
      setStage({ name: 'choosing' });
    },
  };
}
