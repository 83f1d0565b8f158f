import type { UseQueryResult } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { TaughtFact } from '../../engine/contract.ts';
import { Quotes } from '../answers/Quote.tsx';
import { engine } from '../bridge/engine.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { Button } from '../kit/Button.tsx';
import { formatInstant } from '../kit/format.ts';
import { Hint, Row, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { showError, showToast } from '../kit/toast.tsx';
import { FactDialog } from './FactDialog.tsx';
import { FactStatement } from './FactStatement.tsx';
import styles from './teach.module.css';

const ORIGINS = {
  typed: 'You taught this',
  question: 'You answered a question',
  proposal: 'Proposed from your entries, approved',
};
const CAUSES = {
  'source-changed': 'An entry that it came from has been changed.',
  'source-deleted': 'An entry that it came from has been deleted.',
  contradicted: 'A newer entry says otherwise:',
};

function useFacts(): UseQueryResult<TaughtFact[]> {
  return useEngineCall('teach', 'facts', [], { topics: ['memories', 'knowledge', 'teach'] });
}

function FactItem({ taught }: { taught: TaughtFact }): ReactNode {
  const { id, fact, origin, approvedAt, citations, review } = taught;
  const [isEditing, setEditing] = useState(false);

  async function withdraw(): Promise<void> {
    await engine.teach.withdraw(id);
    showToast(`“${fact.phrase}” is withdrawn.`, {
      undo: () => engine.teach.approve({ fact, origin, citations }),
    });
  }

  return (
    <li>
      <div className={styles.line}>
        <FactStatement fact={fact} />
        <Row>
          {review && (
            <Button
              size="small"
              variant="primary"
              onClick={() => void engine.teach.keep(id).catch(showError)}
            >
              Still true
            </Button>
          )}
          <Button size="small" variant="quiet" onClick={() => setEditing(true)}>
            Edit
          </Button>
          <Button size="small" variant="quiet" onClick={() => void withdraw().catch(showError)}>
            Withdraw
          </Button>
        </Row>
      </div>
      {review && <p>{CAUSES[review.cause]}</p>}
      {review && <Quotes citations={review.citations} />}
      <Hint>
        {ORIGINS[origin]} on {formatInstant(approvedAt)}
      </Hint>
      {citations.length > 0 && (
        <details className={styles.sources}>
          <summary>Where it came from</summary>
          <Quotes citations={citations} />
        </details>
      )}
      {isEditing && (
        <FactDialog
          title="Edit the fact"
          action="Save"
          initial={fact}
          replacedId={id}
          onSubmit={(edited) => engine.teach.edit(id, edited)}
          onClose={() => setEditing(false)}
        />
      )}
    </li>
  );
}

function FactList({ facts }: { facts: TaughtFact[] }): ReactNode {
  return (
    <ul className={styles.list}>
      {facts.map((taught) => (
        <FactItem key={taught.id} taught={taught} />
      ))}
    </ul>
  );
}

export function ReviewSection(): ReactNode {
  const doubted = useFacts().data?.filter(({ review }) => review) ?? [];
  if (doubted.length === 0) return null;
  return (
    <Section title="To review" lead="These stay in effect until you decide.">
      <FactList facts={doubted} />
    </Section>
  );
}

export function FactSection(): ReactNode {
  const query = useFacts();
  return (
    <Section title="Facts">
      <Loaded query={query}>
        {(facts) =>
          facts.length === 0 ? (
            <Hint>None yet. Answer the question, approve a proposal, or teach a fact of your own.</Hint>
          ) : (
            <FactList facts={facts.filter(({ review }) => !review)} />
          )
        }
      </Loaded>
    </Section>
  );
}

export function NewFactButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Plus} onClick={() => setOpen(true)}>
        Teach a fact
      </Button>
      {isOpen && (
        <FactDialog
          title="Teach a fact"
          action="Approve"
          onSubmit={(fact) => engine.teach.approve({ fact, origin: 'typed', citations: [] })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
