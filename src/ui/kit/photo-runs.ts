import type { Element, Root, RootContent } from 'hast';

interface PhotoRuns {
  isPhoto: (url: string) => boolean;
  className: string | undefined;
}

const isSpace = (node: RootContent): boolean =>
  node.type === 'text' ? node.value.trim() === '' : node.type === 'element' && node.tagName === 'br';

const box = (children: Element[], className?: string): Element => ({
  type: 'element',
  tagName: 'div',
  properties: { className: className === undefined ? undefined : [className] },
  children,
});

/** Gathers photos that follow each other with no word between them, as Day One writes them, into one box. */
export function gatherPhotoRuns({ isPhoto, className }: PhotoRuns): (tree: Root) => void {
  const isPicture = (node: RootContent): node is Element =>
    node.type === 'element' && node.tagName === 'img' && isPhoto(String(node.properties.src));

  /** Empty unless it is a paragraph of nothing else. */
  function photosIn(node: RootContent): Element[] {
    if (node.type !== 'element' || node.tagName !== 'p') return [];
    const content = node.children.filter((child) => !isSpace(child));
    return content.every(isPicture) ? content : [];
  }

  return (tree) => {
    const runs: RootContent[][] = [];
    for (const node of tree.children.filter((child) => !isSpace(child))) {
      const run = runs.at(-1);
      if (run?.[0] && photosIn(run[0]).length > 0 && photosIn(node).length > 0) run.push(node);
      else runs.push([node]);
    }
    tree.children = runs.flatMap((run) => {
      const tiles = run.flatMap(photosIn).map((photo) => box([photo]));
      return tiles.length > 1 ? [box(tiles, className)] : run;
    });
  };
}
