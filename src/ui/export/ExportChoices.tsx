import { type ReactNode, useState } from 'react';
import { hasCode } from '../../base/errors.ts';
import type { ExportFormat } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useJob } from '../bridge/use-job.ts';
import { Button } from '../kit/Button.tsx';
import { confirm } from '../kit/confirm.tsx';
import { download } from '../kit/download.ts';
import { formatCount } from '../kit/format.ts';
import { Hint, Stack } from '../kit/Layout.tsx';
import { ProgressBar } from '../kit/ProgressBar.tsx';
import { Failed, Notice } from '../kit/States.tsx';
import styles from './ExportChoices.module.css';

const CHOICES: { format: ExportFormat; name: string; about: string }[] = [
  {
    format: 'markdown',
    name: 'Markdown',
    about:
      'A ZIP with a file for each entry, and every attachment. It opens in Obsidian, and imports again with nothing lost.',
  },
  {
    format: 'book',
    name: 'Printable book',
    about: 'One page, by year and month, with photos. Open it in a browser to print it or save it as a PDF.',
  },
  {
    format: 'csv',
    name: 'CSV',
    about: 'A row for each entry, for a spreadsheet. Attachments are named, not included.',
  },
  {
    format: 'jsonl',
    name: 'JSON Lines',
    about: 'Every detail of each entry, for programs. Attachments are named, not included.',
  },
];

type Result = { name: string; count: number; unreadable: string[] } | { error: unknown } | null;

async function isAgreedToPlainFile(): Promise<boolean> {
  if ((await engine.lock.lockState()) === 'off') return true;
  return confirm({
    title: 'This export is not encrypted',
    message:
      'Your diary is locked with a passphrase, but anyone who has the exported file can read it. For a protected copy, make a backup in Settings.',
    action: 'Export without encryption',
  });
}

/** Exports the given entries, or everything. */
export function ExportChoices({ ids }: { ids?: string[] }): ReactNode {
  const job = useJob();
  const [result, setResult] = useState<Result>(null);

  async function save(format: ExportFormat): Promise<void> {
    setResult(null);
    try {
      if (!(await isAgreedToPlainFile())) return;
      const request = { format, ids, locales: [...navigator.languages] };
      const { content, ...file } = await job.run((jobId) => engine.exports.create(jobId, request));
      download(content, file.name);
      setResult(file);
    } catch (error) {
      if (!hasCode(error, 'cancelled')) setResult({ error });
    }
  }

  return (
    <Stack>
      <ul className={styles.choices}>
        {CHOICES.map(({ format, name, about }) => (
          <li key={format}>
            <div>
              <strong>{name}</strong>
              <Hint>{about}</Hint>
            </div>
            <Button
              aria-label={`Export as ${name}`}
              disabled={job.isRunning}
              onClick={() => void save(format)}
            >
              Export
            </Button>
          </li>
        ))}
      </ul>
      {job.isRunning && (
        <ProgressBar
          label="Exporting"
          done={job.progress?.done ?? 0}
          total={job.progress?.total ?? null}
          action={<Button onClick={job.cancel}>Cancel</Button>}
        />
      )}
      <Outcome result={result} />
    </Stack>
  );
}

function Outcome({ result }: { result: Result }): ReactNode {
  if (result === null) return null;
  if ('error' in result) return <Failed title="Nothing was exported" error={result.error} />;
  const { name, count, unreadable } = result;
  return (
    <Notice tone={unreadable.length > 0 ? 'warning' : 'info'}>
      Exported {formatCount(count)} as {name}, and handed it to your browser to save.
      {unreadable.length > 0 &&
        ` These attachments are damaged, and were left out: ${unreadable.join(', ')}.`}
    </Notice>
  );
}
