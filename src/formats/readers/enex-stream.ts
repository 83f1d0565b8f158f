import { Parser } from 'htmlparser2';
import { chunksOf } from '../../base/pieces.ts';
import { type Bytes, bytesOf, type SourceFile } from '../archive/source-file.ts';
import { LIMITS, sizeText } from '../limits.ts';
import { baseName } from '../paths.ts';
import { refusal } from '../refusal.ts';
import { base64Digits, decodeBase64 } from '../text/base64.ts';
import { decodeText, encodingOf } from '../text/decode.ts';

/** Up to here a file is decoded whole, which allows for any encoding. Evernote itself writes UTF-8. */
const SMALL_FILE_BYTES = 2 ** 20;

/** The texts of an element's descendants, by their tag names. */
export type Texts = Map<string, string[]>;

/** A resource's bytes come in pieces before it, and a note's resources and tasks before the note. */
export type EnexEvent = { bytes: Bytes } | { resource: Texts } | { task: Texts } | { note: Texts };

/** Reads an ENEX file a piece at a time, since its attachments are inside it. Fails at the end if it is cut off. */
export async function* enexEvents(file: SourceFile): AsyncGenerator<EnexEvent> {
  const name = baseName(file.path);
  const handler = new EnexHandler(name);
  const parser = new Parser(handler, { xmlMode: true, lowerCaseTags: true });
  let quietChars = 0;
  for await (const text of textsOf(file)) {
    parser.write(text);
    quietChars = handler.events.length > 0 ? 0 : quietChars + text.length;
    if (quietChars > LIMITS.documentBytes) {
      throw refusal(`A note in “${name}” is past the limit of ${sizeText(LIMITS.documentBytes)} of text.`);
    }
    yield* handler.events.splice(0);
  }
  if (!handler.isComplete)
    throw refusal(`“${name}” is incomplete: the ENEX file is cut off or damaged. Export it again.`);
}

async function* textsOf(file: SourceFile): AsyncGenerator<string> {
  if (file.size <= SMALL_FILE_BYTES) {
    yield decodeText(await bytesOf(file.stream()))?.text ?? '';
    return;
  }
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunksOf(file.stream())) {
    decoder ??= new TextDecoder(/^UTF-16.E$/.exec(encodingOf(chunk))?.[0]);
    yield decoder.decode(chunk, { stream: true });
  }
}

class EnexHandler {
  readonly events: EnexEvent[] = [];
  isComplete = false;
  readonly #fileName: string;
  readonly #open: string[] = [];
  #note: Texts = new Map();
  #resource: Texts = new Map();
  #task: Texts = new Map();
  #text = '';

  constructor(fileName: string) {
    this.#fileName = fileName;
  }

  onopentagname(name: string): void {
    if (this.#open.push(name) > LIMITS.markupDepth) {
      throw refusal(`“${this.#fileName}” nests deeper than the limit of ${LIMITS.markupDepth} levels.`);
    }
    // Markup directly inside <content> is the note itself, written without its CDATA wrapping.
    if (this.#isInContent()) this.#text += `<${name}>`;
    else this.#text = '';
  }

  ontext(text: string): void {
    if (this.#open.at(-1) !== 'data') {
      this.#text += text;
      return;
    }
    // Base64 decodes four digits at a time, and a piece can end anywhere.
    const digits = this.#text + base64Digits(text);
    const whole = digits.length - (digits.length % 4);
    this.#text = digits.slice(whole);
    this.events.push({ bytes: decodeBase64(digits.slice(0, whole)) });
  }

  onclosetag(name: string): void {
    const wasInContent = this.#isInContent();
    this.#open.pop();
    if (wasInContent) {
      this.#text += `</${name}>`;
      return;
    }
    if (name === 'en-export') this.isComplete = true;
    else if (name === 'data') this.events.push({ bytes: decodeBase64(this.#text) });
    else if (name === 'resource') this.events.push({ resource: this.#resource });
    else if (name === 'task') this.events.push({ task: this.#task });
    else if (name === 'note') this.events.push({ note: this.#note });
    else this.#keep(name);
    if (name === 'resource') this.#resource = new Map();
    if (name === 'task') this.#task = new Map();
    if (name === 'note') this.#note = new Map();
    this.#text = '';
  }

  #isInContent(): boolean {
    return this.#open.slice(0, -1).includes('content');
  }

  #keep(name: string): void {
    // A task has a title and dates of its own, which are not the note's.
    const owner = this.#open.includes('task') ? this.#task : this.#note;
    const texts = this.#open.includes('resource') ? this.#resource : owner;
    const text = this.#text.trim();
    if (text && !texts.get(name)?.push(text)) texts.set(name, [text]);
  }
}
