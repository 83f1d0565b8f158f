import type { SourceFile } from '../archive/source-file.ts';
import { baseName, decodeLink, resolvePath } from '../paths.ts';
import {
  type HtmlElement,
  type HtmlNode,
  isElement,
  parseHtml,
  rawTextOf,
  select,
  wordsOf,
} from '../text/html.ts';
import { withAddress } from '../text/literal.ts';
import { asidesOfNote, type Block, type Paragraph, struck, type WordFile } from './word-blocks.ts';

/** Deleted words, declarations, the descriptions of pictures, and lists of headings that only repeat them. */
const UNSEEN =
  /^(?:text:(?:tracked-changes|.*-decls|.*-source|table-of-content|number|ruby-text)|svg:(?:title|desc)|office:forms|dc:.*|meta:.*|table:covered-table-cell)$/;
const LONGEST_STYLE_CHAIN = 20;
const LONGEST_GAP = 100;

/** `content` and `styles` are the XML of the parts with those names. */
export function readOdt(content: string, styles: string, parts: SourceFile[]): WordFile {
  const nodes = parseHtml(content, { xmlMode: true });
  const shared = parseHtml(styles, { xmlMode: true });
  const walk = new Walk([...shared, ...nodes], parts);
  const blocks = walk.blocks(select(nodes, 'office:text'));
  const edges = ['style:header', 'style:footer'].flatMap((name) => select(shared, name));
  const margins = [...new Set(edges.map(wordsOf))].join(' ').trim();
  const leftOut = /\p{L}/u.test(margins)
    ? [`Words in a page’s margin are left out: “${margins.slice(0, 200)}”.`]
    : [];
  if (['draw:object', 'draw:object-ole'].some((name) => select(nodes, name).length > 0))
    leftOut.push('A chart, a formula or another embedded object is left out.');
  return { blocks, leftOut };
}

function elementsIn(element: HtmlElement | undefined, name?: string): HtmlElement[] {
  return element?.children.filter(isElement).filter((child) => !name || child.name === name) ?? [];
}

interface ListPlace {
  style: string | undefined;
  depth: number;
}

class Walk {
  readonly #styles: Map<string | undefined, HtmlElement>;
  readonly #listStyles: Map<string | undefined, HtmlElement>;
  readonly #parts: Map<string, SourceFile>;
  #notes = 0;

  constructor(nodes: HtmlNode[], parts: SourceFile[]) {
    const named = (name: string): Map<string | undefined, HtmlElement> =>
      new Map(select(nodes, name).map((style) => [style.attribs['style:name'], style]));
    this.#styles = named('style:style');
    this.#listStyles = named('text:list-style');
    this.#parts = new Map(parts.map((part) => [part.path, part]));
  }

  blocks(nodes: HtmlNode[], list?: ListPlace): Block[] {
    return nodes.filter(isElement).flatMap((element): Block[] => {
      const { name, attribs, children } = element;
      if (UNSEEN.test(name)) return [];
      if (name === 'text:p' || name === 'text:h') return this.#paragraph(element, children, list);
      if (name === 'draw:frame' || name === 'draw:a') return this.#paragraph(element, [element]);
      if (name === 'table:table') return [{ rows: this.#rows(element) }];
      if (name !== 'text:list') return this.blocks(children, list);
      return this.blocks(children, {
        style: attribs['text:style-name'] ?? list?.style,
        depth: (list?.depth ?? -1) + 1,
      });
    });
  }

  #rows(parent: HtmlElement): Block[][][] {
    return elementsIn(parent).flatMap((child) =>
      child.name === 'table:table-row'
        ? [elementsIn(child).map((cell) => this.blocks([cell]))]
        : this.#rows(child),
    );
  }

  /** An element's style and those that it inherits from. */
  #stylesOf({ attribs }: HtmlElement): HtmlElement[] {
    const chain: HtmlElement[] = [];
    let style = this.#styles.get(attribs['text:style-name'] ?? '');
    while (style && chain.length < LONGEST_STYLE_CHAIN) {
      chain.push(style);
      style = this.#styles.get(style.attribs['style:parent-style-name'] ?? '');
    }
    return chain;
  }

  #property(element: HtmlElement, name: string): string | undefined {
    const all = this.#stylesOf(element).flatMap((style) => elementsIn(style, 'style:text-properties'));
    return all.map(({ attribs }) => attribs[name]).find(Boolean);
  }

  /** Text boxes that are anchored in it follow it. */
  #paragraph(element: HtmlElement, content: HtmlNode[], list?: ListPlace): Block[] {
    const paragraph: Paragraph = { text: '', boldLead: '', asides: [] };
    const boxes: Block[] = [];
    for (const child of content) {
      const words = this.#words(child, paragraph, boxes);
      const weight =
        (isElement(child) && this.#property(child, 'fo:font-weight')) ||
        this.#property(element, 'fo:font-weight');
      if (paragraph.boldLead === paragraph.text && (weight === 'bold' || words.trim() === ''))
        paragraph.boldLead += words;
      paragraph.text += words;
    }
    const names = [
      element.attribs['text:style-name'],
      ...this.#stylesOf(element).map(({ attribs }) => attribs['style:name']),
    ];
    const styled = /(?:^| )(?:Heading_20_(\d)|Title)(?: |$)/.exec(names.join(' '));
    if (element.name === 'text:h' || styled)
      paragraph.heading = Number(element.attribs['text:outline-level'] ?? styled?.[1]) || 1;
    else if (list) {
      const level = elementsIn(this.#listStyles.get(list.style))[list.depth];
      paragraph.item = { depth: list.depth, isOrdered: level?.name === 'text:list-level-style-number' };
    }
    return [paragraph, ...boxes];
  }

  #words(node: HtmlNode, paragraph: Paragraph, boxes: Block[]): string {
    if (!isElement(node))
      return rawTextOf(node)
        .replace(/[ \t\r\n]+/g, ' ')
        .replaceAll('\u00ad', '');
    const { name, attribs, children } = node;
    if (UNSEEN.test(name)) return '';
    if (name === 'text:s')
      return ' '.repeat(Math.max(1, Math.min(Number(attribs['text:c']) || 1, LONGEST_GAP)));
    if (name === 'text:tab') return '\t';
    if (name === 'text:line-break') return '\n';
    if (name === 'text:note' || name === 'office:annotation') return this.#note(node, paragraph);
    if (name.startsWith('draw:') && name !== 'draw:a') {
      this.#drawing(node, paragraph, boxes);
      return '';
    }
    const words = children.map((child) => this.#words(child, paragraph, boxes)).join('');
    const isStruck = (this.#property(node, 'style:text-line-through-style') ?? 'none') !== 'none';
    return withAddress(isStruck ? struck(words) : words, attribs['xlink:href'] ?? '');
  }

  #note(note: HtmlElement, paragraph: Paragraph): string {
    this.#notes += 1;
    const mark = `[${this.#notes}]`;
    const label =
      note.name === 'text:note' ? '' : `${wordsOf(elementsIn(note, 'dc:creator')) || 'Comment'}: `;
    paragraph.asides.push(...asidesOfNote(`${mark} ${label}`, this.blocks(note.children)));
    return ` ${mark}`;
  }

  /** A frame may hold the same picture in several formats, the best first. */
  #drawing(drawing: HtmlElement, paragraph: Paragraph, boxes: Block[]): void {
    const link = elementsIn(drawing, 'draw:image')[0]?.attribs['xlink:href'];
    if (link && !link.includes('ObjectReplacements/')) {
      const path = resolvePath('', decodeLink(link));
      paragraph.asides.push({ picture: baseName(path), file: this.#parts.get(path) });
    }
    for (const block of this.blocks(drawing.children)) boxes.push(block);
  }
}
