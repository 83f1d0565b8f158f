import { ChevronDown } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { Hit, Question, SearchResponse } from '../../engine/contract.ts';
import { ThisIsTheOne } from '../answers/ThisIsTheOne.tsx';
import { AXIS_NAMES } from '../kit/axes.ts';
import { Button } from '../kit/Button.tsx';
import { Chip } from '../kit/Chip.tsx';
import { EntryCard } from '../kit/EntryCard.tsx';
import { Row } from '../kit/Layout.tsx';
import { Explanation } from './Explanation.tsx';
import styles from './ResultCard.module.css';

interface ResultCardProps {
  hit: Hit;
  gate: SearchResponse['gate'];
  question: Question;
}

export const ResultCard = memo(function ResultCard({ hit, gate, question }: ResultCardProps): ReactNode {
  const [isExplained, setExplained] = useState(false);
  return (
    <EntryCard as="article" memory={hit.memory} annex={hit.annex} passage={hit.passage} marks={hit.marks}>
      <Row>
        {hit.reasons.map(({ axis, label }) => (
          <Chip key={axis + label} axis={axis} kind={AXIS_NAMES[axis]} label={label} />
        ))}
        <div className={styles.actions}>
          <ThisIsTheOne query={question.text} memoryId={hit.memory.id} dismissed={question.dismissed} />
          <Button
            variant="quiet"
            size="small"
            className={styles.why}
            aria-expanded={isExplained}
            onClick={() => setExplained(!isExplained)}
          >
            Why this result?
            <ChevronDown aria-hidden />
          </Button>
        </div>
      </Row>
      {isExplained && <Explanation hit={hit} gate={gate} />}
    </EntryCard>
  );
});
