import { Link } from '@tanstack/react-router';
import { type ReactNode, useCallback } from 'react';
import type { Memory, Span } from '../../diary/memory.ts';
import type { Destination } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { Markdown, type NoteLinkProps } from '../kit/Markdown.tsx';
import styles from './Linked.module.css';

interface NoteTextProps {
  memory: Memory;
  passage?: Span;
  /** Inside an embed, further embeds are links, so that two notes may embed each other. */
  isEmbedded?: boolean;
}

/** A note's text, whose links lead to other notes. */
export function NoteText({ memory, passage, isEmbedded = false }: NoteTextProps): ReactNode {
  const { id, text, markup, attachments } = memory;
  const noteLink = useCallback(
    (link: NoteLinkProps) => <NoteLink {...link} fromId={id} isEmbed={link.isEmbed && !isEmbedded} />,
    [id, isEmbedded],
  );
  return (
    <Markdown text={text} markup={markup} attachments={attachments} marked={passage} noteLink={noteLink} />
  );
}

/** The heading's line or the block's words, to be marked where the link leads. */
function spotIn({ memory, section, block }: Destination): { from?: number; to?: number } {
  const text = memory?.text ?? '';
  const from = section?.start ?? (block ? text.indexOf(block.slice(0, 24)) : -1);
  return from < 0 ? {} : { from, to: `${text}\n`.indexOf('\n', from) };
}

function NoteLink({ fromId, target, isEmbed, children }: NoteLinkProps & { fromId: string }): ReactNode {
  const { data: found } = useEngineCall('linked', 'destination', [fromId, target, isEmbed], {
    topics: ['memories'],
  });
  if (found === undefined) return <span>{children}</span>;
  if (found === null) {
    return (
      <span className={styles.dead} title="There is no such note">
        {children || 'a block that is not in this folder'}
      </span>
    );
  }
  const { id, memory, section, block } = found;
  const link = (
    <Link to="/entry/$id" params={{ id }} search={spotIn(found)}>
      {children || block || memory?.title || 'Another note'}
    </Link>
  );
  if (!isEmbed || !memory || !children) return link;
  return (
    <span className={styles.embed}>
      {link}
      <NoteText
        memory={{ ...memory, text: block ?? memory.text.slice(section?.start, section?.end) }}
        isEmbedded
      />
    </span>
  );
}
