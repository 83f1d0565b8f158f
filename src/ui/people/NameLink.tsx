import { Link } from '@tanstack/react-router';
import type { CSSProperties, ReactNode } from 'react';
import type { NameKind } from '../../diary/facts.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { chipClass } from '../kit/Chip.tsx';
import { KINDS } from './kinds.ts';

interface NameLinkProps {
  kind: NameKind;
  name: string;
  /** Without these it is a chip that shows the name. */
  className?: string;
  style?: CSSProperties;
  children?: ReactNode;
}

/** Opens the page of a person or a place, whose address holds a keyed hash in place of the name. */
export function NameLink({ kind, name, className = chipClass, style, children }: NameLinkProps): ReactNode {
  const { data: id } = useEngineCall('browse', 'nameId', [kind, name], { topics: ['lock'] });
  return (
    <Link
      to={KINDS[kind].page}
      params={{ id: id ?? '' }}
      disabled={id === undefined}
      className={className}
      style={style}
      data-axis={kind}
    >
      {children ?? <bdi>{name}</bdi>}
    </Link>
  );
}
