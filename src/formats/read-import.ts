import { unpack } from './archive/unpack.ts';
import { MANIFEST_PATH } from './backup/layout.ts';
import { LIMITS, sizeText } from './limits.ts';
import { baseName } from './paths.ts';
import { READERS } from './readers/index.ts';
import { ReadContext, type Reader } from './reading/context.ts';
import { Document } from './reading/document.ts';
import { doubtsAbout } from './reading/doubts.ts';
import { FileIndex } from './reading/file-index.ts';
import { explainLeftovers } from './reading/leftovers.ts';
import { refusal } from './refusal.ts';
import type { InputFile, Reading, ReadOptions, ReadWatcher } from './types.ts';

const FILES_BETWEEN_PAUSES = 16;

/**
 * Works out what the files are and reads their entries, storing nothing.
 * Throws a `bad-input` error that names the cause when there is not one entry to be had.
 */
export async function readImport(
  inputs: InputFile[],
  options: ReadOptions = {},
  watcher: ReadWatcher = {},
): Promise<Reading> {
  const files = await unpack(inputs, watcher.signal);
  const name = nameOf(inputs);
  if (files.length === 0) throw refusal(`“${name}” is empty.`);
  if (files.some(({ path }) => baseName(path) === MANIFEST_PATH)) {
    throw refusal(`“${name}” is a Whenabouts backup. To restore it, drop its ZIP on the app by itself.`);
  }

  const context = new ReadContext(new FileIndex(files), options, watcher);
  const budget = textBudget();
  const documents = files.map((file) => new Document(file, budget.spend));
  const unread = (): Document[] => documents.filter((document) => !context.isClaimed(document.file));
  for (const reader of READERS) {
    const recognised = await recognisedBy(reader, unread(), context);
    context.format = reader.format;
    if (recognised.length > 0) await reader.read(recognised, context);
    budget.check();
    await context.pause();
  }
  await explainLeftovers(unread(), context);

  const { reading, failures } = context;
  reading.warnings = [...doubtsAbout(reading), ...reading.warnings];
  // A spreadsheet whose columns were set wrongly must still reach the preview, where they can be put right.
  if (reading.drafts.length > 0 || options.columns) return reading;
  const [first] = reading.skipped;
  const why = first
    ? `it is empty but for what must be skipped. ${first.where}: ${first.why}`
    : 'it is empty.';
  throw failures[0] ?? refusal(`“${name}” has no entries to import: ${why}`);
}

/** What to call an import: its file or folder, or the first of several. */
export function nameOf(inputs: InputFile[]): string {
  const names = [...new Set(inputs.map(({ path }) => path.split('/').find(Boolean) ?? baseName(path)))];
  if (names.length > 1) return `${names[0]} and ${names.length - 1} more`;
  return names[0] ?? 'The folder';
}

async function recognisedBy(
  reader: Reader,
  documents: Document[],
  context: ReadContext,
): Promise<Document[]> {
  const recognised: Document[] = [];
  let asked = 0;
  for (const document of documents) {
    try {
      // Most readers tell by the name alone, and a wait for each of them and each file adds up.
      const answer = reader.recognises(document);
      if (answer === true || (answer && (await answer))) recognised.push(document);
    } catch (error) {
      context.fail(document, error);
    }
    if (++asked % FILES_BETWEEN_PAUSES === 0) await context.pause();
  }
  return recognised;
}

function textBudget(): { spend: (bytes: number) => void; check: () => void } {
  let spent = 0;
  const check = (): void => {
    if (spent <= LIMITS.allDocumentsBytes) return;
    throw refusal(`This export holds more than the limit of ${sizeText(LIMITS.allDocumentsBytes)} of text.`);
  };
  return {
    check,
    spend(bytes) {
      spent += bytes;
      check();
    },
  };
}
