import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Fact } from '../../diary/facts.ts';
import type { Proposal } from '../../engine/contract.ts';
import { Quotes } from '../answers/Quote.tsx';
import { engine } from '../bridge/engine.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { Button } from '../kit/Button.tsx';
import { Hint, Row, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { showError, showToast } from '../kit/toast.tsx';
import { EffectPreview } from './EffectPreview.tsx';
import { FactDialog } from './FactDialog.tsx';
import { FactStatement } from './FactStatement.tsx';
import styles from './teach.module.css';

const FIRST_SHOWN = 3;
const MORE_SHOWN = 20;

function ProposalItem({ proposal: { fact, reason, citations } }: { proposal: Proposal }): ReactNode {
  const [isPreviewed, setPreviewed] = useState(false);
  const [isEditing, setEditing] = useState(false);
  const isDecided = useRef(false);

  /** The second click of a double click is ignored, since the next proposal may lie under the pointer by then. */
  function decide(event: MouseEvent, decision: () => Promise<void>): void {
    if (isDecided.current || event.detail > 1) return;
    isDecided.current = true;
    decision().catch((error: unknown) => {
      isDecided.current = false;
      showError(error);
    });
  }

  async function approve(approved: Fact): Promise<void> {
    const id = await engine.teach.approve({ fact: approved, origin: 'proposal', citations });
    // Reworded, it would otherwise go on being proposed as it first stood.
    if (approved !== fact) await engine.teach.skip(fact);
    async function undo(): Promise<void> {
      isDecided.current = false;
      await engine.teach.unapprove(id);
      if (approved !== fact) await engine.teach.reconsider(fact);
    }
    showToast(`Searches now understand “${approved.phrase}”.`, { undo });
  }

  async function reject(): Promise<void> {
    await engine.teach.reject(fact);
    const undo = (): Promise<void> => {
      isDecided.current = false;
      return engine.teach.reconsider(fact);
    };
    showToast('That will not be proposed again.', { undo });
  }

  return (
    <li>
      <FactStatement fact={fact} />
      <Hint>{reason}</Hint>
      <Quotes citations={citations} />
      {isPreviewed && <EffectPreview fact={fact} />}
      <Row>
        <Button size="small" variant="primary" onClick={(event) => decide(event, () => approve(fact))}>
          Approve
        </Button>
        <Button size="small" onClick={(event) => decide(event, reject)}>
          Reject
        </Button>
        <Button size="small" variant="quiet" onClick={() => setEditing(true)}>
          Edit
        </Button>
        <Button
          size="small"
          variant="quiet"
          aria-expanded={isPreviewed}
          onClick={() => setPreviewed(!isPreviewed)}
        >
          What would it change?
        </Button>
      </Row>
      {isEditing && (
        <FactDialog
          title="Edit the proposal"
          action="Approve"
          initial={fact}
          onSubmit={approve}
          onClose={() => setEditing(false)}
        />
      )}
    </li>
  );
}

export function ProposalSection(): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const query = useEngineCall('teach', 'proposals', [shown], {
    topics: ['memories', 'knowledge', 'teach'],
    keepPrevious: true,
  });
  const isReading = query.data === null;
  useEffect(() => {
    if (isReading) engine.teach.prepare().catch(showError);
  }, [isReading, query.dataUpdatedAt]);
  return (
    <Section title="Proposals" lead="Guesses from your entries. None of them counts until you approve it.">
      <Loaded query={query}>
        {(proposals) =>
          proposals === null ? (
            <Hint role="status">Reading your diary. Proposals will appear here.</Hint>
          ) : (
            <>
              {proposals.total === 0 && <Hint>Nothing to propose. More will turn up as you write.</Hint>}
              <ul className={styles.list}>
                {proposals.shown.map((proposal) => (
                  <ProposalItem key={JSON.stringify(proposal.fact)} proposal={proposal} />
                ))}
              </ul>
              {proposals.total > shown && (
                <Button className={styles.more} onClick={() => setShown(shown + MORE_SHOWN)}>
                  Show more ({proposals.total - shown} left)
                </Button>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
