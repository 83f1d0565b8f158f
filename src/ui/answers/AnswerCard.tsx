import type { ReactNode } from 'react';
import type { Question } from '../../engine/context.ts';

export function AnswerCard(_props: { question: Question }): ReactNode {
  return null;
}
