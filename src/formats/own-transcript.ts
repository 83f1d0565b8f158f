/** What the writers of transcripts and their reader agree on. */

import * as v from 'valibot';
import type { Searchable } from '../diary/annexes.ts';
import { type TextPart, wordsOfPart } from '../diary/file-text.ts';
import type { Attachment } from '../diary/memory.ts';

const listedSchema = v.array(
  v.object({
    /** In seconds. */
    start: v.number(),
    end: v.number(),
    text: v.string(),
    /** What the machine wrote, where `text` is the user's correction. */
    heard: v.optional(v.string()),
  }),
);

export type ListedTranscript = v.InferOutput<typeof listedSchema>;

/** Undefined for a file in which no words have been heard. */
export function transcriptOf({ fileTexts }: Searchable, file: Attachment): ListedTranscript | undefined {
  const { parts = [] } = fileTexts?.find(({ fileId, by }) => fileId === file.id && by === 'speech') ?? {};
  const listed = parts.map((part) => ({
    start: part.start ?? 0,
    end: part.end ?? 0,
    text: wordsOfPart(part),
    ...(part.correction !== undefined && { heard: part.text }),
  }));
  return listed.length > 0 ? listed : undefined;
}

/** For formats that have no fields, and so must say in words where the text comes from. */
export function transcriptsInWords(memory: Searchable): { heading: string; words: string }[] {
  return memory.attachments.flatMap((file) => {
    const transcript = transcriptOf(memory, file);
    if (!transcript) return [];
    const isCorrected = transcript.some(({ heard }) => heard !== undefined);
    const heading = `Said in ${file.name} (written down by a machine${isCorrected ? ', and corrected' : ''}):`;
    return { heading, words: transcript.flatMap(({ text }) => text || []).join(' ') };
  });
}

export function fromListedTranscript(listed: unknown): TextPart[] | undefined {
  if (!v.is(listedSchema, listed) || listed.length === 0) return undefined;
  return listed.map(({ start, end, text, heard }) =>
    heard === undefined ? { start, end, text } : { start, end, text: heard, correction: text },
  );
}
