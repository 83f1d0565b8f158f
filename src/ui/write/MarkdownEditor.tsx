import { Annotation } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Written } from '../../diary/markup.ts';
import type { EditSession } from './edit-session.ts';
import { editorSetup } from './editor-setup.ts';

/** Marks text that came from the session, such as another tab's edit, and so need not go back to it. */
const fromSession = Annotation.define<true>();

function openEditor(parent: HTMLElement, session: EditSession): () => void {
  const current = (): Written => session.state.get().memory;
  let { text: shownText, markup: shownMarkup } = current();
  const reportEdits = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (!docChanged || transactions.some((transaction) => transaction.annotation(fromSession))) return;
    shownText = state.doc.toString();
    session.edit({ text: shownText });
  });
  const view = new EditorView({ parent, doc: shownText, extensions: [editorSetup(current), reportEdits] });
  view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
  view.focus();

  const unsubscribe = session.state.subscribe(() => {
    const { text, markup } = current();
    if (text === shownText && markup === shownMarkup) return;
    [shownText, shownMarkup] = [text, markup];
    const insert = view.state.toText(text);
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: insert.length },
      annotations: fromSession.of(true),
    });
  });
  return () => {
    unsubscribe();
    view.destroy();
  };
}

export const MarkdownEditor = memo(function MarkdownEditor({ session }: { session: EditSession }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (parent.current ? openEditor(parent.current, session) : undefined), [session]);
  return <div ref={parent} />;
});
