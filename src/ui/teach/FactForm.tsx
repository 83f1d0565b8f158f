import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import type { Fact } from '../../diary/facts.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { Button } from '../kit/Button.tsx';
import { Segmented, TextField } from '../kit/Fields.tsx';
import { Row, Stack } from '../kit/Layout.tsx';
import { Notice } from '../kit/States.tsx';
import { EffectPreview } from './EffectPreview.tsx';
import styles from './teach.module.css';

export interface FactFields {
  kind: Fact['kind'];
  phrase: string;
  means: string;
  from: string;
  to: string;
}

const BLANK: FactFields = { kind: 'relation', phrase: '', means: '', from: '', to: '' };
const KINDS = [
  { value: 'relation', label: 'Relation' },
  { value: 'alias', label: 'Other name' },
  { value: 'period', label: 'Period' },
] as const;
const EXAMPLES = { relation: 'my brother', alias: 'the old flat', period: 'university' };
export const DATE_HINT = 'Such as 2009, 2009-09 or 2009-09-21';

function toFact({ kind, phrase, means, from, to }: FactFields): Fact {
  return kind === 'period' ? { kind, phrase, from, to } : { kind, phrase, means };
}

function NameField({
  kind,
  value,
  onChange,
}: {
  kind: Fact['kind'];
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  const listId = useId();
  const { data: names = [] } = useEngineCall('teach', 'knownNames', [kind === 'relation' ? 'person' : null], {
    topics: ['memories', 'knowledge'],
  });
  return (
    <div>
      <TextField
        label="It means"
        hint="The name that your entries use"
        list={listId}
        value={value}
        onChange={onChange}
      />
      <datalist id={listId}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

interface FactFormProps {
  initial?: Partial<FactFields>;
  /** The fact being edited, if any. */
  replacedId?: string;
  action: string;
  /** A rejection's message is shown in the form, which keeps what was typed. */
  onSubmit: (fact: Fact) => Promise<unknown>;
  /** More buttons. */
  children?: ReactNode;
}

export function FactForm({ initial, replacedId, action, onSubmit, children }: FactFormProps): ReactNode {
  const [fields, setFields] = useState({ ...BLANK, ...initial });
  const [problem, setProblem] = useState<string | null>(null);
  const [previewed, setPreviewed] = useState<Fact | null>(null);
  const [isSaving, setSaving] = useState(false);

  function change(changed: Partial<FactFields>): void {
    setFields({ ...fields, ...changed });
    setProblem(null);
    setPreviewed(null);
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (isSaving) return;
    setSaving(true);
    setPreviewed(null);
    onSubmit(toFact(fields))
      .catch((error: unknown) => setProblem(messageOf(error)))
      .finally(() => setSaving(false));
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <Segmented
          label="Kind of fact"
          isLabelHidden
          options={KINDS}
          value={fields.kind}
          onChange={(kind) => change({ kind })}
        />
        <div className={styles.fields}>
          <TextField
            data-autofocus
            label="When I search for"
            hint={`Such as “${EXAMPLES[fields.kind]}”`}
            value={fields.phrase}
            onChange={(phrase) => change({ phrase })}
          />
          {fields.kind === 'period' ? (
            <>
              <TextField
                label="From"
                hint={DATE_HINT}
                value={fields.from}
                onChange={(from) => change({ from })}
              />
              <TextField label="To" value={fields.to} onChange={(to) => change({ to })} />
            </>
          ) : (
            <NameField kind={fields.kind} value={fields.means} onChange={(means) => change({ means })} />
          )}
        </div>
        {problem && <Notice tone="danger">{problem}</Notice>}
        {previewed && <EffectPreview fact={previewed} replacedId={replacedId} />}
        <Row>
          <Button type="submit" variant="primary">
            {action}
          </Button>
          <Button onClick={() => setPreviewed(toFact(fields))}>What would it change?</Button>
          {children}
        </Row>
      </Stack>
    </form>
  );
}
