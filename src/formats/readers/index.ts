import type { Reader } from '../reading/context.ts';
import { appleJournal } from './apple-journal.ts';
import { textBundles } from './bear.ts';
import { brokenJson } from './broken-json.ts';
import { csv } from './csv.ts';
import { datedJson } from './dated-json.ts';
import { dayOne } from './day-one.ts';
import { dayOneClassic } from './day-one-classic.ts';
import { dayOneText } from './day-one-text.ts';
import { daylioBackup, daylioCsv } from './daylio.ts';
import { diarium } from './diarium.ts';
import { diaro } from './diaro.ts';
import { enex } from './enex.ts';
import { joplin } from './joplin.ts';
import { journey } from './journey.ts';
import { jrnlJson, jrnlText } from './jrnl.ts';
import { jsonLines } from './json-lines.ts';
import { keep, keepPages } from './keep.ts';
import { notebookFiles } from './notebook-files.ts';
import { markdownNotes, textNotes } from './notes.ts';
import { notion } from './notion.ts';
import { org } from './org.ts';
import { ownMarkdown } from './own-markdown.ts';
import { redNotebook } from './rednotebook.ts';
import { signalText } from './signal.ts';
import { simplenote } from './simplenote.ts';
import { standardNotes } from './standard-notes.ts';
import { telegramJson } from './telegram.ts';
import { telegramHtml } from './telegram-html.ts';
import { whatsApp } from './whatsapp.ts';
import { openDocument, word } from './word.ts';

/**
 * A file goes to the first reader that recognises it, and a reader keeps its attachments and repeats from
 * those after it. So the particular come before the general. ENEX is first because the others load a file whole.
 */
export const READERS: Reader[] = [
  enex,
  ownMarkdown,
  notebookFiles,
  joplin,
  textBundles,
  telegramJson,
  telegramHtml,
  appleJournal,
  notion,
  dayOne,
  dayOneClassic,
  dayOneText,
  keep,
  keepPages,
  simplenote,
  standardNotes,
  journey,
  diarium,
  daylioBackup,
  daylioCsv,
  jrnlJson,
  diaro,
  redNotebook,
  signalText,
  whatsApp,
  org,
  markdownNotes,
  word,
  openDocument,
  datedJson,
  jsonLines,
  brokenJson,
  jrnlText,
  csv,
  textNotes,
];
