/** What the Markdown writer and its reader agree on. */

export const ATTACHMENTS_FOLDER = 'attachments';

/** An attachment as an entry's front matter lists it. */
export interface ListedFile {
  name: string;
  type: string;
  /** From the entry's folder, as its text links to it. */
  link: string;
  /** The text does not show it, so a link is added below. */
  below?: true;
}

/** Shows the files that the text does not, so that they can be reached in other editors. */
export function footerOf(files: ListedFile[]): string {
  return files
    .filter(({ below }) => below)
    .map(({ link }) => `\n\n![](${link})`)
    .join('');
}
