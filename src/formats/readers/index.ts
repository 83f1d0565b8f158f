import type { Reader } from '../reading/context.ts';
import { appleJournal } from './apple-journal.ts';
import { brokenJson } from './broken-json.ts';
import { csv } from './csv.ts';
import { dayOne } from './day-one.ts';
import { dayOneClassic } from './day-one-classic.ts';
import { dayOneText } from './day-one-text.ts';
import { daylioBackup, daylioCsv } from './daylio.ts';
import { diarium } from './diarium.ts';
import { enex } from './enex.ts';
import { journey } from './journey.ts';
import { jrnlJson, jrnlText } from './jrnl.ts';
import { jsonLines } from './json-lines.ts';
import { keep, keepPages } from './keep.ts';
import { markdownNotes, textNotes } from './notes.ts';
import { notion } from './notion.ts';
import { ownMarkdown } from './own-markdown.ts';
import { simplenote } from './simplenote.ts';
import { standardNotes } from './standard-notes.ts';
import { vaultFiles } from './vault-files.ts';
import { whatsApp } from './whatsapp.ts';

/**
 * A file goes to the first reader that recognises it, and a reader keeps its attachments and repeats from
 * those after it. So the particular come before the general. ENEX is first because the others load a file whole.
 */
export const READERS: Reader[] = [
  enex,
  ownMarkdown,
  vaultFiles,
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
  whatsApp,
  markdownNotes,
  jsonLines,
  brokenJson,
  jrnlText,
  csv,
  textNotes,
];
