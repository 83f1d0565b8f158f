import type { Answer } from '../../src/search/answers/types.ts';
import type { EvalQuery } from './read-set.ts';

const MOST_WORDS = 25;

export interface ShortAnswer {
  text: string;
  cited: string[];
}

function textOf(answer: Answer): string {
  if (answer.kind === 'words') return answer.text;
  return answer.kind === 'how-often' ? String(answer.citations.length) : answer.from;
}

/** Two that disagree are shown together, so both are given, the surer first. */
export function shortAnswerOf(answers: Answer[]): ShortAnswer | null {
  if (answers.length === 0) return null;
  const cited = answers.flatMap(({ citations }) => citations.map(({ memoryId }) => memoryId));
  return { text: answers.map(textOf).join(' or '), cited };
}

/** No answer is neither right nor wrong, and nor is an "at least" under the true count. */
export function outcomeOf(
  { category, answers }: EvalQuery,
  answer: Pick<ShortAnswer, 'text'> | null,
): 'right' | 'wrong' | 'neither' {
  if (!answer) return 'neither';
  const { text } = answer;
  const accepted = answers ?? [];
  if (category === 'count' && accepted.length > 0 && accepted.every((count) => Number(text) < Number(count)))
    return 'neither';
  const matches = (each: string): boolean => {
    if (category === 'when') return text.startsWith(each);
    if (category === 'count') return text === each;
    return text.split(/\s+/).length <= MOST_WORDS && text.toLowerCase().includes(each.toLowerCase());
  };
  return accepted.some(matches) ? 'right' : 'wrong';
}
