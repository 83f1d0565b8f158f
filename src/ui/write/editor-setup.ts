import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { markdownKeymap, markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Compartment, EditorSelection, EditorState, type Extension } from '@codemirror/state';
import { type Command, Decoration, EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { LONGEST_MARKDOWN_CHARS, showsAsTyped, type Written } from '../../diary/markup.ts';

/** Clear of the sticky heading above and the phone's tab bar below. */
const SCROLL_MARGIN_PX = 96;

/** More than dictation or a text expander gives at once. */
const LONG_INSERTION_CHARS = 2000;

const look = HighlightStyle.define([
  { tag: tags.heading, fontWeight: '600', fontSize: '1.15em' },
  { tag: tags.strong, fontWeight: '650' },
  { tag: [tags.emphasis, tags.quote], fontStyle: 'italic' },
  { tag: tags.strikethrough, textDecoration: 'line-through' },
  { tag: [tags.link, tags.url], color: 'var(--accent)' },
  { tag: tags.monospace, fontFamily: 'var(--font-mono)', fontSize: '0.88em' },
  { tag: tags.processingInstruction, color: 'var(--ink-soft)', fontWeight: '400' },
]);

const theme = EditorView.theme({
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: 'var(--text-prose) / 1.72 var(--font-serif)', overflow: 'visible' },
  '.cm-content': { minHeight: '42dvh', padding: '0', caretColor: 'var(--accent) !important' },
  '.cm-line': { padding: '0' },
  '.cm-placeholder': { color: 'var(--ink-soft)', fontStyle: 'italic' },
});

const autoDirection = Decoration.line({ attributes: { dir: 'auto' } });

/** Each paragraph runs in the direction of its own script. */
const directionByLine = [
  EditorView.perLineTextDirection.of(true),
  EditorView.decorations.of((view) =>
    Decoration.set(view.viewportLineBlocks.map(({ from }) => autoDirection.range(from))),
  ),
];

function toggleAround(marker: string): Command {
  const size = marker.length;
  return (view) => {
    const { state } = view;
    view.dispatch(
      state.changeByRange(({ from, to }) => {
        const [before, after] = [
          { from: Math.max(0, from - size), to: from },
          { from: to, to: to + size },
        ];
        const isMarked = [before, after].every((side) => state.sliceDoc(side.from, side.to) === marker);
        const shift = isMarked ? -size : size;
        return {
          changes: isMarked
            ? [before, after]
            : [
                { from, insert: marker },
                { from: to, insert: marker },
              ],
          range: EditorSelection.range(from + shift, to + shift),
        };
      }),
    );
    return true;
  };
}

const leaveText: Command = (view) => {
  view.contentDOM.blur();
  return true;
};

/** Chromium inserts typed text a line at a time, and freezes for minutes on thousands of lines. */
const takeLongInsertions = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || data.length < LONG_INSERTION_CHARS) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: 'input.paste' });
    return true;
  },
});

const formatting: Extension = [
  // The bare language: `markdown()` would bring parsers for HTML, CSS and JavaScript with it.
  markdownLanguage,
  syntaxHighlighting(look),
  keymap.of([
    { key: 'Mod-b', run: toggleAround('**') },
    { key: 'Mod-i', run: toggleAround('_') },
    ...markdownKeymap,
  ]),
];

/** Left to itself, the browser would make the words bold on screen only. */
const noFormatting: Extension = keymap.of(['Mod-b', 'Mod-i'].map((key) => ({ key, run: () => true })));

/** Switches within the transaction that passes a limit, before the parser sees the new text. */
function formattingFor(current: () => Written): Extension {
  const compartment = new Compartment();
  const choose = (text: string): Extension =>
    showsAsTyped({ text, markup: current().markup }) ? noFormatting : formatting;
  return [
    compartment.of(choose(current().text)),
    EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
      if (!docChanged) return null;
      const wanted = newDoc.length > LONGEST_MARKDOWN_CHARS ? noFormatting : choose(newDoc.toString());
      return wanted === compartment.get(startState) ? null : { effects: compartment.reconfigure(wanted) };
    }),
  ];
}

const writing: Extension = [
  history(),
  theme,
  directionByLine,
  takeLongInsertions,
  placeholder('What happened?'),
  EditorView.lineWrapping,
  EditorView.scrollMargins.of(() => ({ top: SCROLL_MARGIN_PX, bottom: SCROLL_MARGIN_PX })),
  EditorView.contentAttributes.of({
    'aria-label': 'Entry text',
    spellcheck: 'true',
    autocorrect: 'on',
    autocapitalize: 'sentences',
  }),
  keymap.of([
    { key: 'Escape', run: leaveText },
    // Control and Enter finishes the entry.
    ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
    ...historyKeymap,
  ]),
];

export function editorSetup(current: () => Written): Extension {
  return [formattingFor(current), writing];
}
