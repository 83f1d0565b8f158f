import type { ReactNode } from 'react';
import styles from './Import.module.css';

const GUIDE = [
  ['Day One', 'The JSON export, as the ZIP it comes in. The text export works too, without photos.'],
  ['Apple Journal', 'The AppleJournalEntries ZIP or folder.'],
  [
    'Obsidian, Logseq',
    'The whole vault or graph, as a folder or a ZIP. If you still write there, link it instead.',
  ],
  ['Notion', 'The Markdown or HTML export, as the ZIP it comes in.'],
  ['Text and Markdown', 'A file for each entry, or one long file with a date above each entry.'],
  ['Word, LibreOffice', 'A .docx or .odt file with a date above each entry, or a file for each entry.'],
  ['A spreadsheet', 'Saved as CSV, with a row for each entry. You can say which column is which.'],
  ['WhatsApp', 'An exported chat, with or without its media. It becomes a journal of its own.'],
  ['Telegram', 'The folder that Telegram Desktop exports, as JSON or HTML: one chat, or all of them.'],
  ['Signal', 'Text saved by sigtop, signal-export or signalbackup-tools.'],
  ['Google Keep', 'The ZIP or TGZ from Google Takeout.'],
  ['Evernote', 'One or more ENEX files.'],
  ['Joplin', 'A JEX file, or the raw export’s folder.'],
  ['Bear', 'A backup, or notes exported as TextBundles.'],
  ['Daylio', 'The CSV export, or a backup.'],
  ['Journey, Diarium', 'The JSON export, with its photos.'],
  ['Diaro', 'A backup made without encryption.'],
  ['RedNotebook', 'A backup, or the data folder.'],
  ['Mini Diary', 'The JSON export. Other JSON that is keyed by date works too.'],
  ['Simplenote, Standard Notes', 'The exported ZIP. From Standard Notes, a decrypted backup.'],
  ['jrnl', 'The journal file or folder, or its JSON export.'],
  ['Org, org-journal', 'The file or folder, with its attachments.'],
  ['Whenabouts', 'A backup, or a Markdown, JSON Lines or CSV export.'],
];

export function FormatGuide(): ReactNode {
  return (
    <details className={styles.details}>
      <summary>Day One, Obsidian, Word, WhatsApp, spreadsheets and more: what to bring from each</summary>
      <dl className={styles.facts}>
        {GUIDE.map(([app, advice]) => (
          <div key={app}>
            <dt>{app}</dt>
            <dd>{advice}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
