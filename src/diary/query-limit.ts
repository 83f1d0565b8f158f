export const MAX_QUERY_CHARS = 2000;

/** Why a query is refused, or null if it is not. */
export function queryProblem({ length }: string): string | null {
  if (length <= MAX_QUERY_CHARS) return null;
  const [most, given] = [MAX_QUERY_CHARS, length].map((count) => count.toLocaleString('en'));
  return `That is too long to search for: ${given} characters, where the limit is ${most}. Keep the part that you remember best.`;
}
