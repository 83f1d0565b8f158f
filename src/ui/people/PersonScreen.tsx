import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { NameScreen } from './NameScreen.tsx';

export function PersonScreen(): ReactNode {
  const { id } = useParams({ from: '/people/$id' });
  return <NameScreen key={id} kind="person" id={id} />;
}
