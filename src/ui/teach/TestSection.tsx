import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TestResult } from '../../engine/contract.ts';
import { Quote } from '../answers/Quote.tsx';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { useIndexingStatus } from '../bridge/use-indexing-status.ts';
import { IconButton } from '../kit/Button.tsx';
import { formatCount } from '../kit/format.ts';
import { Hint, Row, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { showError, showToast } from '../kit/toast.tsx';
import { placeText } from './EffectPreview.tsx';
import styles from './teach.module.css';

function TestItem({ result }: { result: TestResult }): ReactNode {
  const { test, entry, succeeds } = result;

  async function remove(): Promise<void> {
    await engine.teach.removeTest(test.query);
    showToast('The test is removed.', { undo: () => engine.teach.saveTest(test) });
  }

  return (
    <li>
      <div className={styles.line}>
        <p className={styles.statement}>
          “<bdi>{test.query}</bdi>”
        </p>
        <Row>
          <Hint className={succeeds ? undefined : styles.failing}>
            {entry ? `${succeeds ? 'Succeeds' : 'Fails'}: ${placeText(result)}` : 'Its entry is in the trash'}
          </Hint>
          <IconButton
            size="small"
            icon={X}
            label={`Remove the test “${test.query}”`}
            onClick={() => void remove().catch(showError)}
          />
        </Row>
      </div>
      {entry && <Quote citation={entry} />}
    </li>
  );
}

function Results({ results }: { results: TestResult[] }): ReactNode {
  if (results.length === 0)
    return <Hint>None yet. When a search finds what you meant, press “This is the one” on the result.</Hint>;
  const running = results.filter(({ entry }) => entry);
  return (
    <>
      <p className={styles.question}>
        {running.filter(({ succeeds }) => succeeds).length} of {formatCount(running.length, 'test')}{' '}
        succeeding
      </p>
      <ul className={styles.list}>
        {results.map((result) => (
          <TestItem key={result.id} result={result} />
        ))}
      </ul>
    </>
  );
}

export function TestSection(): ReactNode {
  // Run again when indexing ends, and not at each of its steps.
  const phase = useIndexingStatus()?.phase;
  const query = useEngineQuery({
    key: ['tests', phase === 'done'],
    topics: ['memories', 'knowledge', 'teach'],
    load: () => engine.teach.runTests(),
    keepPrevious: true,
  });
  return (
    <Section
      title="Private tests"
      lead="A test succeeds when its search puts your entry among the first three results."
    >
      <Loaded query={query}>{(results) => <Results results={results} />}</Loaded>
    </Section>
  );
}
