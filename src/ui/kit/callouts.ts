import { upperFirst } from 'es-toolkit';
import type { Blockquote, Nodes, Paragraph, PhrasingContent, Root, Text } from 'mdast';

/** `[!warning]- Mind the step`, at the start of a quotation. */
export const CALLOUT_MARK = /^\[!([\w-]{1,30})(?:\|[^\]\n]*)?\][+-]?[ \t]*/;

/** A part of a text, still tied to its place in the source so that it can be marked. */
function partOf(text: Text, from: number, to = text.value.length): Text {
  const { position } = text;
  const at = (cut: number): NonNullable<Text['position']>['start'] => ({
    line: 0,
    column: 0,
    offset: (position?.start.offset ?? 0) + cut,
  });
  const end = to === text.value.length && position ? position.end : at(to);
  return { type: 'text', value: text.value.slice(from, to), position: { start: at(from), end } };
}

function splitAtLineEnd(nodes: PhrasingContent[]): [line: PhrasingContent[], rest: PhrasingContent[]] {
  const at = nodes.findIndex((node) => node.type === 'text' && node.value.includes('\n'));
  const text = nodes[at];
  if (text?.type !== 'text') return [nodes, []];
  const cut = text.value.indexOf('\n');
  return [
    [...nodes.slice(0, at), partOf(text, 0, cut)],
    [partOf(text, cut + 1), ...nodes.slice(at + 1)],
  ];
}

function makeCallout(quote: Blockquote): void {
  const [opening, ...blocks] = quote.children;
  const [text, ...after] = opening?.type === 'paragraph' ? opening.children : [];
  const [mark, kind] = (text?.type === 'text' && CALLOUT_MARK.exec(text.value)) || [];
  if (text?.type !== 'text' || !mark || !kind) return;
  const [line, rest] = splitAtLineEnd([partOf(text, mark.length), ...after]);
  const isTitled = line.some((node) => node.type !== 'text' || node.value !== '');
  const title: PhrasingContent[] = isTitled
    ? line
    : [{ type: 'text', value: upperFirst(kind.toLowerCase()) }];
  const paragraphs = [title, rest].flatMap((children): Paragraph[] =>
    children.length > 0 ? [{ type: 'paragraph', children }] : [],
  );
  quote.children = [...paragraphs, ...blocks];
  quote.data = Object.assign({}, quote.data, { hProperties: { dataCallout: kind.toLowerCase() } });
}

function visit(node: Nodes): void {
  if (node.type === 'blockquote') makeCallout(node);
  if ('children' in node) node.children.forEach(visit);
}

/** A remark plugin for the callouts of Obsidian and GitHub. The first paragraph of one is its title. */
export function callouts(): (tree: Root) => void {
  return visit;
}
