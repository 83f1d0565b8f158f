import { bytesOf, type SourceFile, sourceFile, streamOfBytes } from '../archive/source-file.ts';
import { type ZipMember, zipToBlob } from '../archive/zip-writer.ts';
import { extensionFor } from '../media-types.ts';
import { parseHtml, rawTextOf } from '../text/html.ts';
import { withAddress } from '../text/literal.ts';
import {
  type Aside,
  asidesOfNote,
  type Block,
  type Paragraph,
  struck,
  type WordFile,
} from './word-blocks.ts';

/** What is used of the tree that mammoth hands to `transformDocument`. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  href?: string;
  checked?: boolean;
  isBold?: boolean;
  isStrikethrough?: boolean;
  styleId?: string | null;
  styleName?: string | null;
  numbering?: { level: string; isOrdered: boolean } | null;
  commentId?: string;
  contentType?: string;
  readAsArrayBuffer?(): Promise<ArrayBuffer>;
}

interface Tree extends Element {
  notes: { resolve(reference: Element): { body: Element[] } | null };
  comments: { commentId: string; authorName: string | null; body: Element[] }[];
}

/** Wrappers around ordinary runs, which mammoth would drop with their words. A date is often such a field. */
const WRAPPER = /<\/?w:(?:fldSimple|dir|bdo|ruby|rubyBase)(?=[\s/>])[^<>]*>/g;
const WORDS = /<[wm]:t(?: [^<>]*)?>([^<]+)</g;
const PARTS_LEFT_OUT: [RegExp, string][] = [
  [/^word\/charts\//, 'A chart is left out.'],
  [/^word\/diagrams\//, 'A SmartArt diagram is left out.'],
  [/^word\/embeddings\//, 'An embedded file is left out.'],
  [/afchunk/i, 'A document that was merged into it is left out. Save it again in Word to keep that.'],
];

export async function textOfPart(part: SourceFile): Promise<string> {
  return new TextDecoder().decode(await bytesOf(part.stream()));
}

export async function readDocx(parts: SourceFile[]): Promise<WordFile> {
  const { default: mammoth } = await import('mammoth');
  const written: string[] = [];
  const arrayBuffer = await (await zipToBlob(unwrapped(parts, written))).arrayBuffer();
  let tree: Tree | undefined;
  // Its build for browsers looks for the first of these, and its build for Node for the second.
  const input = { arrayBuffer, buffer: arrayBuffer };
  await mammoth.convertToHtml(input, {
    transformDocument(document: Tree) {
      tree = document;
      return { ...document, children: [] };
    },
  });
  if (!tree) throw new Error('it has no body');
  const walk = new Walk(tree);
  const blocks = await walk.blocks(tree.children);
  const lost = [...new Set(written)].filter(
    (words) => /[\p{L}\p{N}]{2}/u.test(words) && !walk.seen.has(words),
  );
  const leftOut = PARTS_LEFT_OUT.flatMap(([name, why]) =>
    parts.some(({ path }) => name.test(path)) ? why : [],
  );
  if (lost.length > 0)
    leftOut.push(
      `Words in a page’s margin, a formula or a drawing are left out: “${lost.join(' ').slice(0, 200)}”.`,
    );
  return { blocks, leftOut };
}

/** Also lists every piece of text, so that any which mammoth passes over can be named. */
async function* unwrapped(parts: SourceFile[], written: string[]): AsyncGenerator<ZipMember> {
  for (const part of parts) {
    const xml = /^word\/[^/]+\.xml$/.test(part.path) ? await textOfPart(part) : null;
    for (const [, words = ''] of xml?.matchAll(WORDS) ?? [])
      written.push(words.includes('&') ? rawTextOf(parseHtml(words, { xmlMode: true })) : words);
    const content = xml?.replace(WRAPPER, '').replace(/<w:cr ?\/>/g, '<w:br/>') ?? part.stream();
    yield { path: part.path, content, isStored: true };
  }
}

class Walk {
  readonly seen = new Set<string>();
  readonly #tree: Tree;
  readonly #bodies = new Set<Element[]>();
  #pictures = 0;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  async blocks(elements: Element[] = []): Promise<Block[]> {
    const blocks: Block[] = [];
    for (const element of elements) {
      if (element.type !== 'table') blocks.push(await this.#paragraph(element));
      else {
        const rows: Block[][][] = [];
        for (const row of element.children ?? []) {
          const cells: Block[][] = [];
          for (const cell of row.children ?? []) cells.push(await this.blocks(cell.children));
          rows.push(cells);
        }
        blocks.push({ rows });
      }
    }
    return blocks;
  }

  async #paragraph(element: Element): Promise<Paragraph> {
    const { styleName, styleId, numbering } = element;
    // A picture in Word's older markup comes after its paragraph, not in it.
    const children = element.type === 'paragraph' ? (element.children ?? []) : [element];
    const paragraph: Paragraph = { text: '', boldLead: '', asides: [] };
    for (const child of children) {
      const words = await this.#words(child, paragraph.asides);
      const isLead = paragraph.boldLead === paragraph.text && (child.isBold || words.trim() === '');
      paragraph.text += words;
      if (isLead) paragraph.boldLead += words;
    }
    const style = /^(?:heading ?(\d)|title)$/i.exec(styleName ?? styleId ?? '');
    if (style) paragraph.heading = Number(style[1] ?? 1);
    else if (numbering)
      paragraph.item = { depth: Number(numbering.level) || 0, isOrdered: numbering.isOrdered };
    return paragraph;
  }

  async #words(element: Element, asides: Aside[]): Promise<string> {
    const { type, value = '' } = element;
    if (type === 'text') {
      this.seen.add(value);
      return value.replaceAll('\u00ad', '');
    }
    if (type === 'tab') return '\t';
    if (type === 'break') return '\n';
    if (type === 'checkbox') return element.checked ? '☑' : '☐';
    if (type === 'noteReference') return this.#note(this.#tree.notes.resolve(element)?.body, '', asides);
    if (type === 'commentReference') {
      const comment = this.#tree.comments.find(({ commentId }) => commentId === element.commentId);
      return this.#note(comment?.body, `${comment?.authorName ?? 'Comment'}: `, asides);
    }
    if (type === 'image') asides.push(await this.#picture(element));
    let words = '';
    for (const child of element.children ?? []) words += await this.#words(child, asides);
    return withAddress(element.isStrikethrough ? struck(words) : words, element.href ?? '');
  }

  async #note(body: Element[] | undefined, label: string, asides: Aside[]): Promise<string> {
    if (!body || this.#bodies.has(body)) return '';
    const mark = `[${this.#bodies.add(body).size}]`;
    asides.push(...asidesOfNote(`${mark} ${label}`, await this.blocks(body)));
    return ` ${mark}`;
  }

  async #picture(image: Element): Promise<Aside> {
    this.#pictures += 1;
    const type = image.contentType ?? '';
    const picture = `picture-${this.#pictures}${extensionFor(type) || type.replace(/^.*[/-]/, '.')}`;
    // One that is only linked, and lay beside the document, cannot be had.
    const buffer = await Promise.resolve()
      .then(() => image.readAsArrayBuffer?.())
      .catch(() => undefined);
    if (!buffer) return { picture };
    const bytes = new Uint8Array(buffer);
    return { picture, file: sourceFile(picture, bytes.length, () => streamOfBytes(bytes)) };
  }
}
