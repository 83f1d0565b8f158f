import { Marked, Tokenizer, type TokenizerObject } from 'marked';
import { FILE_LINK, isAside, showsAsTyped, type Written } from '../../diary/markup.ts';

const SAFE_LINK = /^(?:https?|mailto):/i;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => ESCAPES[sign] ?? sign);
}

type PictureAt = (link: string) => string | undefined;

/** What the library does not recognise is ordinary text, which it escapes. `false` leaves the choice to it. */
const EVERY_WORD: TokenizerObject = {
  html: () => undefined,
  tag: () => undefined,
  del: (source) => (source.startsWith('~~') ? false : undefined),
  // “[Tom]: hello” and a short footnote have the form of a link's definition, which would be hidden.
  def(source) {
    const token = Tokenizer.prototype.def.call(this, source);
    if (token && /^(?:https?|mailto|attachment):/i.test(token.href) && !token.tag.startsWith('^')) {
      this.lexer.tokens.links[token.tag] ??= token;
    }
    return undefined;
  },
  // Cells beyond those of the header would be left out.
  table(source) {
    const token = Tokenizer.prototype.table.call(this, source);
    const widthOf = (row: string): number =>
      row
        .trim()
        .replace(/^\||\\\||\|$/g, '')
        .split('|').length;
    return token?.raw.split('\n').every((row) => widthOf(row) <= token.header.length) ? token : undefined;
  },
};

function typedHtml(text: string, pictureAt: PictureAt): string {
  const html = escapeHtml(text).replace(FILE_LINK, (_, alt: string, link: string) => pictureAt(link) ?? alt);
  return html && `<p class="typed">${html}</p>`;
}

/** An entry's text as HTML. HTML in it stays text, and the only pictures are those that `pictureAt` gives. */
export function entryHtml(written: Written, pictureAt: PictureAt): string {
  if (showsAsTyped(written)) return typedHtml(written.text, pictureAt);
  const marked = new Marked({
    breaks: true,
    tokenizer: EVERY_WORD,
    renderer: {
      // The book's own headings take the first four levels.
      heading({ tokens, depth }) {
        const tag = depth === 1 ? 'h5' : 'h6';
        return `<${tag}>${this.parser.parseInline(tokens)}</${tag}>`;
      },
      link({ href, tokens, raw }) {
        if (isAside(href)) return escapeHtml(raw);
        const words = this.parser.parseInline(tokens);
        return SAFE_LINK.test(href) ? `<a href="${escapeHtml(href)}" rel="noreferrer">${words}</a>` : words;
      },
      image: ({ href, text }) => pictureAt(href) ?? escapeHtml(text),
    },
  });
  return marked.parse(written.text, { async: false });
}
