import { Annotation } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Written } from '../../diary/markup.ts';
import type { Draft } from './draft.ts';
import { editorSetup } from './editor-setup.ts';

/** Marks text that came from the draft, such as another tab's edit, and so need not go back to it. */
const fromDraft = Annotation.define<true>();

function openEditor(parent: HTMLElement, draft: Draft): () => void {
  const current = (): Written => draft.state.get().memory;
  let { text: shownText, markup: shownMarkup } = current();
  const reportEdits = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (!docChanged || transactions.some((transaction) => transaction.annotation(fromDraft))) return;
    shownText = state.doc.toString();
    draft.edit({ text: shownText });
  });
  const view = new EditorView({ parent, doc: shownText, extensions: [editorSetup(current), reportEdits] });
  view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
  view.focus();

  const unsubscribe = draft.state.subscribe(() => {
    const { text, markup } = current();
    if (text === shownText && markup === shownMarkup) return;
    [shownText, shownMarkup] = [text, markup];
    const insert = view.state.toText(text);
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: insert.length },
      annotations: fromDraft.of(true),
    });
  });
  return () => {
    unsubscribe();
    view.destroy();
  };
}

export const MarkdownEditor = memo(function MarkdownEditor({ draft }: { draft: Draft }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (parent.current ? openEditor(parent.current, draft) : undefined), [draft]);
  return <div ref={parent} />;
});
