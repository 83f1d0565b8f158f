import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Memory, Span } from '../../diary/memory.ts';
import { formatTime } from '../kit/format.ts';
import styles from './ChatDay.module.css';
import { EntryBody } from './EntryBody.tsx';

interface ChatDayProps {
  messages: Memory[];
  /** The message that the address names, and that Edit, Star and Delete act on. */
  currentId: string;
  passage?: Span;
}

export function ChatDay({ messages, currentId, passage }: ChatDayProps): ReactNode {
  return (
    <ol aria-label="Messages" className={styles.chat}>
      {messages.map((message) => {
        const isCurrent = message.id === currentId;
        return (
          <li key={message.id} aria-current={isCurrent || undefined}>
            <Link
              to="/entry/$id"
              params={{ id: message.id }}
              replace
              resetScroll={false}
              className={styles.sender}
            >
              <bdi>{message.author ?? 'Message'}</bdi> <span>{formatTime(message.when)}</span>
            </Link>
            <EntryBody memory={message} passage={isCurrent ? passage : undefined} />
          </li>
        );
      })}
    </ol>
  );
}
