import type { ComponentProps, ReactNode } from 'react';
import type { LoadedCard } from '../../engine/contract.ts';
import { EntryCard } from '../kit/EntryCard.tsx';

interface CardPreviewProps extends Pick<ComponentProps<typeof EntryCard>, 'as' | 'eyebrow' | 'className'> {
  card: LoadedCard;
}

/** An entry or a chat's day as a card of its own. Shows nothing for a record that could not be read. */
export function CardPreview({ card, ...rest }: CardPreviewProps): ReactNode {
  const [first] = card.memories;
  if (!first) return null;
  const lines = card.memories.map(({ author, text }) => (author ? `${author}: ${text}` : text));
  const memory = card.ids.length > 1 ? { ...first, text: lines.join(' · ') } : first;
  return <EntryCard memory={memory} messageCount={card.ids.length} {...rest} />;
}
