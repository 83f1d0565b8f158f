import type { Nodes, Root, RootContent } from 'mdast';
import type { Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { isAside } from '../../diary/markup.ts';

const ADDRESS = /^(?:https?|mailto|tel|attachment):/i;

function asTyped(
  { position }: Nodes,
  source: string,
): { type: 'text'; value: string } & Pick<Nodes, 'position'> {
  return { type: 'text', value: source.slice(position?.start.offset, position?.end.offset), position };
}

function shown(node: RootContent, source: string): RootContent[] {
  if (node.type === 'definition') {
    const line: RootContent = { type: 'paragraph', children: [asTyped(node, source)] };
    // Without its definition, a reference such as “[Tom]” is shown with its brackets.
    return ADDRESS.test(node.url) ? [node, line] : [line];
  }
  if (node.type === 'footnoteDefinition') {
    return [{ type: 'paragraph', children: [asTyped(node, source)] }];
  }
  if (node.type === 'footnoteReference' || (node.type === 'link' && isAside(node.url))) {
    return [asTyped(node, source)];
  }
  if (node.type === 'table') {
    // Cells beyond the last alignment would be left out.
    const width = Math.max(...node.children.map((row) => row.children.length));
    node.align = Array.from({ length: width }, (_, column) => node.align?.[column] ?? null);
  }
  showAll(node, source);
  return [node];
}

function showAll(parent: Nodes, source: string): void {
  if ('children' in parent) {
    (parent as Root).children = parent.children.flatMap((node) => shown(node, source));
  }
}

function showEveryWord(): (tree: Root, file: { toString(): string }) => void {
  return (tree, file) => showAll(tree, file.toString());
}

/** GitHub's Markdown, except that what it would hide or move is shown as typed, where it was typed. */
export const EVERY_WORD: Options['remarkPlugins'] = [[remarkGfm, { singleTilde: false }], showEveryWord];
