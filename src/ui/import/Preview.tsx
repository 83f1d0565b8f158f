import type { ReactNode } from 'react';
import type { Example, ImportPreview } from '../../engine/contract.ts';
import { Button } from '../kit/Button.tsx';
import { Checkbox } from '../kit/Fields.tsx';
import { formatBytes, formatCount, formatNumber, formatTime, formatWhen } from '../kit/format.ts';
import { Card, Hint, Row } from '../kit/Layout.tsx';
import { openingOf } from '../kit/plain-text.ts';
import { Notice } from '../kit/States.tsx';
import { ColumnEditor } from './ColumnEditor.tsx';
import styles from './Import.module.css';
import { OrderChoice } from './OrderChoice.tsx';
import { RemarkList } from './RemarkList.tsx';
import type { ImportFlow, Offer } from './use-import.ts';

const JOURNALS_NAMED = 6;

export function Preview({ offer, flow }: { offer: Offer; flow: ImportFlow }): ReactNode {
  const { preview, options } = offer;
  const isOrderOpen = preview.question !== null && !options.dayOrder;
  const isLink = 'folder' in offer.offered;
  return (
    <Card role="region" aria-label="Preview" aria-busy={flow.job.isRunning} className={styles.preview}>
      <h2 dir="auto">{preview.name}</h2>
      {preview.isResumed && <Notice>An import of these files was interrupted. This finishes it.</Notice>}
      <Facts preview={preview} isLink={isLink} isOrderOpen={isOrderOpen} />
      {preview.question && (
        <OrderChoice
          question={preview.question}
          answer={options.dayOrder}
          onAnswer={(dayOrder) => flow.revise(offer, { dayOrder })}
        />
      )}
      {preview.tables.map((table) => (
        <ColumnEditor
          key={table.path}
          table={table}
          chosen={options.columns?.[table.path]}
          onChange={(roles) => flow.revise(offer, { columns: { ...options.columns, [table.path]: roles } })}
        />
      ))}
      {!isOrderOpen && <Examples examples={preview.examples} />}
      <RemarkList remarks={preview.skipped} summary={(count) => `${formatNumber(count)} will be skipped`} />
      <RemarkList remarks={preview.warnings} summary={(count) => `${formatNumber(count)} to check`} />
      <RemarkList
        remarks={preview.missing}
        summary={(count) =>
          `${formatCount(count, 'attachment')} missing from the ${isLink ? 'folder' : 'export'}`
        }
      />
      {preview.counts.deleted > 0 && (
        <Checkbox
          label={`Bring back ${formatCount(preview.counts.deleted)} that you deleted for good`}
          checked={options.revivesDeleted ?? false}
          onChange={(revivesDeleted) => flow.revise(offer, { revivesDeleted })}
        />
      )}
      <Actions offer={offer} flow={flow} isOrderOpen={isOrderOpen} />
    </Card>
  );
}

interface FactsProps {
  preview: ImportPreview;
  isLink: boolean;
  isOrderOpen: boolean;
}

function Facts({ preview, isLink, isOrderOpen }: FactsProps): ReactNode {
  const { counts, span, undated, journals, attachments } = preview;
  const counted = (count: number, words: string): string | false =>
    count > 0 && `${formatNumber(count)} ${words}`;
  const entries = [
    counted(counts.new, 'new'),
    counted(counts.changed, 'changed since the last import'),
    counted(counts.present, 'already in your diary'),
    counted(counts.edited, 'that read differently in your diary, and stay as they are'),
    counted(counts.trashed, 'in your trash, left there'),
    counted(counts.deleted, 'that you deleted'),
  ];
  const notes = [
    counted(counts.new, 'new'),
    counted(counts.present, 'already in your diary, which will follow their files and keep their stars'),
    counted(counts.edited, 'that you edited here will stay beside their notes'),
  ];
  const days = span ? [...new Set([formatWhen(span.from), formatWhen(span.to)])].join(' to ') : null;
  const facts = {
    Format: preview.formats,
    ...(isLink ? { Notes: notes } : { Entries: entries }),
    Dates: isOrderOpen
      ? []
      : [days, counted(undated, isLink ? 'undated, placed by the dates of their files' : 'undated')],
    [journals.length === 1 ? 'Journal' : 'Journals']: [
      ...journals.slice(0, JOURNALS_NAMED),
      counted(journals.length - JOURNALS_NAMED, 'more'),
    ],
    Attachments: [
      attachments.count > 0 && `${formatNumber(attachments.count)} (${formatBytes(attachments.bytes)})`,
    ],
  };
  return (
    <dl className={styles.facts}>
      {Object.entries(facts)
        .filter(([, values]) => values.some(Boolean))
        .map(([name, values]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{values.filter(Boolean).join(' · ')}</dd>
          </div>
        ))}
    </dl>
  );
}

function Examples({ examples }: { examples: Example[] }): ReactNode {
  return (
    <ul aria-label="Some of the entries" className={styles.examples}>
      {examples.map(({ when, title, text, markup, place, author, tags }, index) => (
        <li key={index}>
          <Hint>
            {[
              formatWhen(when, 'full'),
              formatTime(when),
              place?.name,
              author,
              ...tags.map((tag) => `#${tag}`),
            ]
              .filter(Boolean)
              .join(' · ')}
          </Hint>
          <p dir="auto" className={styles.words}>
            {title && <strong>{title} </strong>}
            {openingOf({ text, markup })}
          </p>
        </li>
      ))}
    </ul>
  );
}

function Actions({
  offer,
  flow,
  isOrderOpen,
}: {
  offer: Offer;
  flow: ImportFlow;
  isOrderOpen: boolean;
}): ReactNode {
  const { counts, isResumed } = offer.preview;
  const count = counts.new + counts.changed + (offer.options.revivesDeleted ? counts.deleted : 0);
  const isLink = 'folder' in offer.offered;
  const hasWork = count > 0 || isResumed || isLink;
  const noteCount = counts.new + counts.present;
  const linking =
    noteCount > 0 ? `Link ${noteCount} ${noteCount === 1 ? 'note' : 'notes'}` : 'Link it for later notes';
  const importing = count > 0 ? `Import ${count} ${count === 1 ? 'entry' : 'entries'}` : 'Finish the import';
  return (
    <Row className={styles.actions}>
      {hasWork && (
        <Button
          variant="primary"
          disabled={isOrderOpen || flow.job.isRunning}
          onClick={() => flow.confirm(offer)}
        >
          {isLink ? linking : importing}
        </Button>
      )}
      {!hasWork && <p role="status">There is nothing new to import.</p>}
      <Button onClick={flow.reset}>{hasWork ? 'Cancel' : 'Close'}</Button>
      {isOrderOpen && <Hint>First say which way round the dates are.</Hint>}
    </Row>
  );
}
