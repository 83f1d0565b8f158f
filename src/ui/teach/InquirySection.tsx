import { type FormEvent, type ReactNode, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import type { Fact } from '../../diary/facts.ts';
import type { Citation, Gap, Inquiry } from '../../engine/contract.ts';
import { Quote, Quotes } from '../answers/Quote.tsx';
import { engine } from '../bridge/engine.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { Button } from '../kit/Button.tsx';
import { TextField } from '../kit/Fields.tsx';
import { Card, Hint, Row, Section, Stack } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { showError, showToast } from '../kit/toast.tsx';
import { DATE_HINT, FactForm } from './FactForm.tsx';
import styles from './teach.module.css';

function questionAbout({ phrase, why }: Gap): string {
  if (why === 'unknown-relation') return `Who is “${phrase}”?`;
  return why === 'unknown-word'
    ? `What does “${phrase}” mean to you?`
    : 'Does this search use a phrase that only you know?';
}

function backgroundOf({ query, why }: Gap): string {
  const endings = {
    'unknown-relation': 'and nothing that you have taught says who that is',
    'unknown-word': 'and your diary never uses that word',
    'nothing-found': 'and nothing matched well',
  };
  return `You searched for “${query}”, ${endings[why]}.`;
}

async function approve(fact: Fact): Promise<void> {
  await engine.teach.approve({ fact, origin: 'question', citations: [] });
  showToast(`Searches now understand “${fact.phrase.trim()}”.`);
}

function DateForm({ citation, children }: { citation: Citation; children: ReactNode }): ReactNode {
  const [when, setWhen] = useState('');
  const [problem, setProblem] = useState<string | null>(null);

  function submit(event: FormEvent): void {
    event.preventDefault();
    engine.teach.dateEntry(citation.memoryId, when.trim()).then(
      () => showToast('The entry has its date.'),
      (error: unknown) => setProblem(messageOf(error)),
    );
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <Quote citation={citation} />
        <TextField
          label="When it happened"
          hint={DATE_HINT}
          error={problem}
          value={when}
          onChange={setWhen}
        />
        <Row>
          <Button type="submit" variant="primary">
            Set the date
          </Button>
          {children}
        </Row>
      </Stack>
    </form>
  );
}

function InquiryBody({ inquiry }: { inquiry: Inquiry }): ReactNode {
  async function skip(): Promise<void> {
    await engine.teach.skip(inquiry.subject);
    showToast('That will not be asked again.', { undo: () => engine.teach.reconsider(inquiry.subject) });
  }
  const skipButton = (
    <Button variant="quiet" onClick={() => void skip().catch(showError)}>
      Skip
    </Button>
  );

  if (inquiry.kind === 'undated') {
    return (
      <>
        <p className={styles.question}>When was this?</p>
        <DateForm citation={inquiry.citation}>{skipButton}</DateForm>
      </>
    );
  }
  const isSearch = inquiry.kind === 'search';
  const initial = isSearch ? { kind: inquiry.gap.kind, phrase: inquiry.gap.phrase } : { means: inquiry.name };
  return (
    <>
      <p className={styles.question}>
        {isSearch ? questionAbout(inquiry.gap) : `Who is ${inquiry.name} to you?`}
      </p>
      {isSearch ? (
        <Hint>{backgroundOf(inquiry.gap)}</Hint>
      ) : (
        <Quotes citations={inquiry.citations.slice(0, 1)} />
      )}
      <FactForm initial={initial} action="Approve" onSubmit={approve}>
        {skipButton}
      </FactForm>
    </>
  );
}

/** One question at a time, and only on this screen. */
export function InquirySection(): ReactNode {
  const query = useEngineCall('teach', 'nextInquiry', [], {
    topics: ['memories', 'knowledge', 'teach', 'settings'],
  });
  return (
    <Section title="One question">
      <Loaded query={query}>
        {(inquiry) =>
          inquiry === 'reading' ? (
            <Hint>A question may appear here once your diary has been read.</Hint>
          ) : inquiry ? (
            <Card key={inquiry.subject}>
              <InquiryBody inquiry={inquiry} />
            </Card>
          ) : (
            <Hint>Nothing to ask for now. A search that finds nothing will bring a question here.</Hint>
          )
        }
      </Loaded>
    </Section>
  );
}
