import type { Span } from '../../diary/memory.ts';

/** As much of an HTML syntax tree as marking needs. */
interface TreeNode {
  type: string;
  tagName?: string;
  properties?: object;
  value?: string;
  children?: TreeNode[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

function markText(node: TreeNode, value: string, source: Span, span: Span): TreeNode[] {
  if (source.end <= span.start || source.start >= span.end || !value.trim()) return [node];
  // Escapes and indents make the source longer than the text, so each cut is measured from its own end.
  const from = Math.max(0, span.start - source.start);
  const to = Math.max(from, value.length - Math.max(0, source.end - span.end));
  const text = (start: number, end?: number): TreeNode => ({ type: 'text', value: value.slice(start, end) });
  return [
    text(0, from),
    { type: 'element', tagName: 'mark', properties: {}, children: [text(from, to)] },
    text(to),
  ];
}

function markChildren(parent: TreeNode, span: Span): void {
  parent.children = parent.children?.flatMap((node) => {
    if (node.children) markChildren(node, span);
    const { start, end } = node.position ?? parent.position ?? {};
    if (node.type !== 'text' || start?.offset === undefined || end?.offset === undefined) return [node];
    return markText(node, node.value ?? '', { start: start.offset, end: end.offset }, span);
  });
}

/** A rehype plugin that wraps in `mark` the text that came from a stretch of the Markdown source. */
export function markSpan(span: Span): (tree: TreeNode) => void {
  return (tree) => markChildren(tree, span);
}
