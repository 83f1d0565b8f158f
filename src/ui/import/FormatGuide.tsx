import type { ReactNode } from 'react';
import styles from './Import.module.css';

const GUIDE = [
  ['Day One', 'The JSON export, as the ZIP it comes in. The text export works too, without photos.'],
  ['Apple Journal', 'The AppleJournalEntries ZIP or folder.'],
  ['Obsidian, Logseq', 'The whole vault or graph, as a folder or a ZIP.'],
  ['Notion', 'The Markdown or HTML export, as the ZIP it comes in.'],
  ['Text and Markdown', 'A file for each entry, or one long file with a date above each entry.'],
  ['A spreadsheet', 'Saved as CSV, with a row for each entry. You can say which column is which.'],
  ['WhatsApp', 'An exported chat, with or without its media. It becomes a journal of its own.'],
  ['Google Keep', 'The ZIP or TGZ from Google Takeout.'],
  ['Evernote', 'One or more ENEX files.'],
  ['Daylio', 'The CSV export, or a backup.'],
  ['Journey, Diarium', 'The JSON export, with its photos.'],
  ['Simplenote, Standard Notes', 'The exported ZIP. From Standard Notes, a decrypted backup.'],
  ['jrnl', 'The journal file or folder, or its JSON export.'],
  ['Whenabouts', 'A backup, or a Markdown, JSON Lines or CSV export.'],
];

export function FormatGuide(): ReactNode {
  return (
    <details className={styles.details}>
      <summary>Day One, Obsidian, WhatsApp, spreadsheets and more: what to bring from each</summary>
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
