import type { ReactNode } from 'react';

export function ThisIsTheOne(_props: { query: string; memoryId: string; dismissed?: string[] }): ReactNode {
  return null;
}
