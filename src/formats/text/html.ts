import { DomHandler, DomUtils, Parser } from 'htmlparser2';
import { LIMITS } from '../limits.ts';
import { refusal } from '../refusal.ts';

export type HtmlNode = DomHandler['root']['children'][number];
export type HtmlElement = Extract<HtmlNode, { attribs: unknown }>;

class DepthLimitedHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > LIMITS.markupDepth) {
      throw refusal(`Its markup nests deeper than the limit of ${LIMITS.markupDepth} levels.`);
    }
    super.onopentag(name, attributes);
  }
}

/** Parses leniently, and runs and loads nothing. `<en-todo/>` and its like close themselves. */
export function parseHtml(html: string, { xmlMode = false } = {}): HtmlNode[] {
  const handler = new DepthLimitedHandler();
  new Parser(handler, { xmlMode, recognizeSelfClosing: true }).end(html);
  return handler.root.children;
}

export function isElement(node: HtmlNode): node is HtmlElement {
  return 'attribs' in node;
}

export function hasClass(element: HtmlElement, name: string): boolean {
  return element.attribs.class?.split(/\s+/).includes(name) ?? false;
}

/** Every element with a tag name, or with a class if the selector is `.name`. */
export function select(nodes: HtmlNode[], selector: string): HtmlElement[] {
  const className = selector.startsWith('.') ? selector.slice(1) : null;
  return DomUtils.findAll(
    (element) => (className ? hasClass(element, className) : element.name === selector),
    nodes,
  );
}

/** The words of some nodes on one line. */
export function wordsOf(nodes: HtmlNode | HtmlNode[] | undefined): string {
  return nodes ? rawTextOf(nodes).replace(/\s+/g, ' ').trim() : '';
}

export function rawTextOf(nodes: HtmlNode | HtmlNode[]): string {
  return DomUtils.textContent(nodes);
}

export function looksLikeHtml(text: string): boolean {
  return /<\/(?:p|div|b|i|u|em|strong|li|span|a|h\d|font)>|<br ?\/?>|<li>/i.test(text);
}
