/** Held in memory only, since the diary may be locked. The page that opens next takes it at once. */
const waiting: string[] = [];

export async function receiveShare(request: Request): Promise<void> {
  const form = await request.formData();
  const parts = ['title', 'text', 'url']
    .map((field) => form.get(field))
    .filter((value): value is string => typeof value === 'string' && value.trim() !== '')
    .map((value) => value.replaceAll('\r\n', '\n').trim());
  // Apps often repeat the title or the address inside the text.
  const distinct = [...new Set(parts)].filter(
    (part) => !parts.some((other) => other !== part && other.includes(part)),
  );
  if (distinct.length > 0) waiting.push(distinct.join('\n\n'));
}

export function takeShared(): string | null {
  return waiting.splice(0).join('\n\n') || null;
}
