import { Link } from '@tanstack/react-router';
import { Fragment, type ReactNode, useState } from 'react';
import type { LogLine } from '../../engine/contract.ts';
import { capitalised } from '../answers/wording.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { useSettings } from '../bridge/use-settings.ts';
import { Button } from '../kit/Button.tsx';
import { confirm } from '../kit/confirm.tsx';
import { download } from '../kit/download.ts';
import { formatInstant, formatWhen } from '../kit/format.ts';
import { Hint, Row, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { meaningText } from './FactStatement.tsx';
import styles from './teach.module.css';

const FIRST_SHOWN = 5;
const MORE_SHOWN = 50;
const LEADS = {
  unasked:
    'Whenabouts can keep your searches, the entries they showed and your approvals, so that it can ask about old searches that failed. The log stays on this device, in your backups and under your lock. Nothing is kept until you agree.',
  on: 'Searches, the entries they showed and your approvals are being kept on this device.',
  off: 'The log is off, and nothing is being added to it.',
};

function LogItem({ line: { record, sources } }: { line: LogLine }): ReactNode {
  const text =
    record.type === 'search'
      ? `Searched for “${record.query}”${record.confident ? '' : ': nothing matched well'}`
      : `${capitalised(record.type)}: “${record.fact.phrase}” means ${meaningText(record.fact)}`;
  return (
    <li>
      <div className={styles.line}>
        <p className={styles.event}>{text}</p>
        <Hint>{formatInstant(record.at)}</Hint>
      </div>
      {sources.length > 0 && (
        <details className={styles.sources}>
          <summary>Entries shown</summary>
          {sources.map(({ memoryId, when, isCited }, index) => (
            <Fragment key={memoryId}>
              {index > 0 && ' · '}
              <Link to="/entry/$id" params={{ id: memoryId }}>
                {formatWhen(when, 'short')}
              </Link>
              {isCited && ' (cited)'}
            </Fragment>
          ))}
        </details>
      )}
    </li>
  );
}

async function exportLog(): Promise<void> {
  download(await engine.teach.exportLog(), 'whenabouts-log.json');
}

async function clearLog(): Promise<void> {
  const message = 'Every line of the log is deleted for good. Your facts and tests stay.';
  if (await confirm({ title: 'Clear the log?', message, action: 'Clear the log', isDestructive: true }))
    await engine.teach.clearLog();
}

function Lines(): ReactNode {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const query = useEngineCall('teach', 'readLog', [limit], {
    topics: ['teach', 'knowledge', 'memories'],
    keepPrevious: true,
  });
  return (
    <Loaded query={query}>
      {({ lines, total }) =>
        total === 0 ? (
          <Hint>The log is empty.</Hint>
        ) : (
          <>
            <ul className={styles.list}>
              {lines.map((line) => (
                <LogItem key={line.id} line={line} />
              ))}
            </ul>
            <Row>
              {total > limit && (
                <Button onClick={() => setLimit(limit + MORE_SHOWN)}>Show more ({total - limit} left)</Button>
              )}
              <Button onClick={() => void exportLog().catch(showError)}>Export the log</Button>
              <Button onClick={() => void clearLog().catch(showError)}>Clear the log</Button>
            </Row>
          </>
        )
      }
    </Loaded>
  );
}

export function LogSection(): ReactNode {
  const { settings, isLoaded, update } = useSettings();
  if (!isLoaded) return null;
  const turn = (log: 'on' | 'off'): void => void update({ log }).catch(showError);
  return (
    <Section title="Log" lead={LEADS[settings.log]}>
      <Row>
        <Button onClick={() => turn(settings.log === 'on' ? 'off' : 'on')}>
          {settings.log === 'on' ? 'Turn the log off' : 'Keep a log'}
        </Button>
        {settings.log === 'unasked' && (
          <Button variant="quiet" onClick={() => turn('off')}>
            No, thanks
          </Button>
        )}
      </Row>
      {settings.log !== 'unasked' && <Lines />}
    </Section>
  );
}
