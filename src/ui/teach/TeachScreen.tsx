import type { ReactNode } from 'react';

export function TeachScreen(): ReactNode {
  return <h1>Teach</h1>;
}
