/** Where a link from one note to another leads. */
export interface NoteTarget {
  /** A name, an alias or a path, without an extension. Empty for the note itself, or for whichever has the block. */
  name: string;
  /** A heading, `^` and the id of a block, or empty. */
  anchor: string;
}

const ADDRESS = /^([^\s:#()]*)\.md(?:#([^\s()]*))?$/;
const IN_TEXT = /\]\(([^\s:#()]*\.md(?:#[^\s()]*)?)\)/g;

function encoded(part: string): string {
  return part.replace(/[\s%:#()<>[\]\\|"&`*]/g, (sign) =>
    /[()*]/.test(sign) ? `%${sign.charCodeAt(0).toString(16)}` : encodeURIComponent(sign),
  );
}

/** A wikilink is stored as an ordinary link to a Markdown file, which exports and other apps understand. */
export function addressOfTarget({ name, anchor }: NoteTarget): string {
  return `${encoded(name)}.md${anchor && `#${encoded(anchor)}`}`;
}

/** Null for an address of any other kind. */
export function targetAt(address: string): NoteTarget | null {
  const [, name, anchor = ''] = ADDRESS.exec(address) ?? [];
  try {
    return name === undefined ? null : { name: decodeURIComponent(name), anchor: decodeURIComponent(anchor) };
  } catch {
    return null;
  }
}

/** Each link to a note, with the offset at which its words end. */
export function targetsIn(markdown: string): (NoteTarget & { at: number })[] {
  return [...markdown.matchAll(IN_TEXT)].flatMap(({ 1: address = '', index }) => {
    const target = targetAt(address);
    return target ? { ...target, at: index } : [];
  });
}

/** As a note lists it in its `links`. */
export function linkName({ name, anchor }: NoteTarget): string {
  return name || (anchor.startsWith('^') ? anchor : '');
}
