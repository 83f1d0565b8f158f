import { headOf, SMALL_FILE_BYTES, type SourceFile } from '../archive/source-file.ts';
import { LIMITS, sizeText } from '../limits.ts';
import { baseName, extensionOf, folderOf } from '../paths.ts';
import { refusal } from '../refusal.ts';
import { type Decoded, decodeText, withoutColourCodes, withUnixLineEnds } from '../text/decode.ts';
import { type Fields, parseJson, recordsOf } from '../text/values.ts';

const HEAD_BYTES = 4096;
const TEXT_EXTENSIONS = new Set(
  'txt text md markdown mdown org journal json jsonl ndjson csv tsv html htm xml enex doentry daylio'.split(
    ' ',
  ),
);

/** Org's archives, and org-journal's files, which are named by their day alone. */
export const BARE_ORG_NAME = /^\d{4}-?\d\d-?\d\d$|\.org_archive$/;

/** A file that a reader may look at. What it is asked for is read once, and only then. */
export class Document {
  readonly file: SourceFile;
  readonly path: string;
  readonly name: string;
  readonly folder: string;
  readonly extension: string;
  /** Chosen by itself, not found in a folder or an archive. */
  readonly isChosen: boolean;
  /** Set once it has been read: how its text may be wrong. */
  doubt: string | null = null;
  readonly #onLoad: (bytes: number) => void;
  #decoded?: Promise<Decoded | null>;
  #text?: Promise<string>;
  #json?: Promise<unknown>;

  constructor(file: SourceFile, onLoad: (bytes: number) => void) {
    this.file = file;
    this.path = file.path;
    this.name = baseName(file.path);
    this.folder = folderOf(file.path);
    this.extension = extensionOf(file.path);
    this.isChosen = this.folder === '';
    this.#onLoad = onLoad;
  }

  /** Whether it may be of a kind: by its extension, or because a file chosen by itself can have any name. */
  mayBe(...extensions: string[]): boolean {
    return extensions.includes(this.extension) || this.isChosen;
  }

  /** Its first characters; empty if it is not text. */
  async head(): Promise<string> {
    const isSmallText = this.file.size <= SMALL_FILE_BYTES && TEXT_EXTENSIONS.has(this.extension);
    if (this.#decoded || isSmallText) return (await this.rawText()).slice(0, HEAD_BYTES);
    return decodeText(await headOf(this.file.stream(), HEAD_BYTES))?.text ?? '';
  }

  async isText(): Promise<boolean> {
    return (await this.#decode()) !== null;
  }

  /** With its line ends as they are; empty if it is not text. */
  async rawText(): Promise<string> {
    return (await this.#decode())?.text ?? '';
  }

  /** With Unix line ends, and without a code fence around the whole, as data copied from a chat has. */
  text(): Promise<string> {
    this.#text ??= this.rawText().then((raw) => {
      const text = withoutColourCodes(withUnixLineEnds(raw));
      return /^```(?:csv|tsv|jsonl?)\n([\s\S]*)\n```\s*$/.exec(text)?.[1] ?? text;
    });
    return this.#text;
  }

  /** Undefined if it is not JSON. */
  json(): Promise<unknown> {
    this.#json ??= this.mayBe('json', 'txt')
      ? this.text().then((text) => (/^\s*[[{]/.test(text) ? parseJson(text) : undefined))
      : Promise.resolve(undefined);
    return this.#json;
  }

  /** For JSON that is a list of entries, or a single one. */
  async records(): Promise<Fields[]> {
    return recordsOf([await this.json()].flat());
  }

  /** Its text, or a refusal if it has none to be read as a note. */
  async prose(): Promise<string> {
    if (!(await this.isText())) throw refusal(`“${this.name}” is not text: it is encrypted or damaged.`);
    const text = await this.text();
    if (this.isChosen && text.trim() === '') throw refusal(`“${this.name}” is empty.`);
    return text;
  }

  /** Lets go of what was read, once its entries have been taken. */
  release(): void {
    this.#decoded = this.#text = this.#json = undefined;
  }

  #decode(): Promise<Decoded | null> {
    this.#decoded ??= this.#load();
    return this.#decoded;
  }

  async #load(): Promise<Decoded | null> {
    const isNamedAsText = TEXT_EXTENSIONS.has(this.extension) || BARE_ORG_NAME.test(this.name);
    if (!isNamedAsText && !(this.isChosen && (await this.#startsAsText()))) return null;
    if (this.file.size > LIMITS.documentBytes) {
      throw refusal(
        `“${this.name}” is past the limit of ${sizeText(LIMITS.documentBytes)} for one text file.`,
      );
    }
    this.#onLoad(this.file.size);
    const decoded = decodeText(await this.file.bytes());
    this.doubt = decoded?.doubt ?? null;
    return decoded;
  }

  async #startsAsText(): Promise<boolean> {
    return decodeText(await headOf(this.file.stream(), HEAD_BYTES)) !== null;
  }
}
