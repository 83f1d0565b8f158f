import { upperFirst } from 'es-toolkit';
import type { ReactNode } from 'react';
import { headedSections } from '../../diary/headings.ts';
import type { Span } from '../../diary/memory.ts';
import styles from './BlockExcerpt.module.css';
import type { ExcerptProps } from './Excerpt.tsx';
import { type Block, blocksIn, cellsOf, withoutMargin } from './excerpt-blocks.ts';
import { Marked } from './Marked.tsx';
import { piecesOf, windowOf } from './plain-text.ts';

const OPENING_LINES = 4;
const CALLOUT = /\[!([\w-]+)\][+-]?(.*)/;

function firstLines(blocks: Block[]): Block[] {
  let left = OPENING_LINES;
  return blocks.flatMap(({ kind, lines }) => {
    const shown = lines.slice(0, Math.max(0, left));
    left -= lines.length;
    return shown.length > 0 ? { kind, lines: shown } : [];
  });
}

/** An excerpt that keeps its lines, lists, code, tables and callouts. */
export function BlockExcerpt({ written, passage, marks = [] }: ExcerptProps): ReactNode {
  const { text } = written;
  const blocks = blocksIn(text, windowOf(text, passage, marks));
  const from = blocks[0]?.lines[0]?.start ?? 0;
  const heading = headedSections(text).find(({ start, end }) => start < from && from < end)?.heading;
  const words = (span: Span): ReactNode => <Marked pieces={piecesOf(written, span, marks)} />;
  const isCutAt = (offset: number): boolean =>
    /^[^\n]{2}$/.test(text.slice(Math.max(0, offset - 1), offset + 1));

  function line(span: Span): ReactNode {
    const [, callout, title] = CALLOUT.exec(text.slice(span.start, span.end)) ?? [];
    if (callout) return <b>{title?.trim() ? words(span) : upperFirst(callout.toLowerCase())} </b>;
    return (
      <>
        {isCutAt(span.start) && '… '}
        {words(span)}
        {isCutAt(span.end) && '\u00a0…'}{' '}
      </>
    );
  }

  function shown({ kind, lines }: Block): ReactNode {
    if (kind === 'code') {
      return withoutMargin(text, lines).map((span) => (
        <code key={span.start}>
          <Marked pieces={piecesOf({ text, markup: 'plain' }, span, marks)} />
          {'\n'}
        </code>
      ));
    }
    if (kind !== 'table')
      return lines.map((span) => (
        <p key={span.start} dir="auto">
          {line(span)}
        </p>
      ));
    const rows = lines.map((row) => (
      <tr key={row.start}>
        {cellsOf(text, row).map((cell) => (
          <td key={cell.start}>{words(cell)}</td>
        ))}
      </tr>
    ));
    return (
      <table>
        <tbody>{rows}</tbody>
      </table>
    );
  }

  return (
    <div dir="auto" className={styles.blocks}>
      {heading && <p className={styles.under}>{heading} </p>}
      {(passage ? blocks : firstLines(blocks)).map((block) => (
        <div key={block.lines[0]?.start} className={styles[block.kind]}>
          {shown(block)}
        </div>
      ))}
    </div>
  );
}
