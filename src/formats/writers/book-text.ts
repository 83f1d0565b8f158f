import { Marked } from 'marked';

const SAFE_LINK = /^(?:https?|mailto):/i;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => ESCAPES[sign] ?? sign);
}

/** An entry's Markdown as HTML. HTML in it stays text, and the only pictures are those that `pictureAt` gives. */
export function entryHtml(markdown: string, pictureAt: (link: string) => string | undefined): string {
  const marked = new Marked({
    breaks: true,
    // Unrecognised, HTML is ordinary text, which the library escapes.
    tokenizer: { html: () => undefined, tag: () => undefined },
    renderer: {
      // The book's own headings take the first four levels.
      heading({ tokens, depth }) {
        const tag = depth === 1 ? 'h5' : 'h6';
        return `<${tag}>${this.parser.parseInline(tokens)}</${tag}>`;
      },
      link({ href, tokens }) {
        const words = this.parser.parseInline(tokens);
        return SAFE_LINK.test(href) ? `<a href="${escapeHtml(href)}" rel="noreferrer">${words}</a>` : words;
      },
      image: ({ href, text }) => pictureAt(href) ?? escapeHtml(text),
    },
  });
  try {
    return marked.parse(markdown, { async: false });
  } catch {
    // Thousands of nested quotes overflow the stack, and one odd entry must not cost the whole book.
    return `<pre>${escapeHtml(markdown)}</pre>`;
  }
}
