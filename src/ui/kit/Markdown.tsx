import { ImageOff } from 'lucide-react';
import {
  createContext,
  Fragment,
  memo,
  type ReactNode,
  use,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import { photosOf } from '../../diary/glance.ts';
import { FILE_LINK, isPastLimits, type Written } from '../../diary/markup.ts';
import type { Attachment, Span } from '../../diary/memory.ts';
import { type NoteTarget, targetAt } from '../../diary/note-links.ts';
import { AttachmentView } from './AttachmentView.tsx';
import collage from './Collage.module.css';
import { callouts } from './callouts.ts';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { EVERY_WORD } from './every-word.ts';
import { Hint } from './Layout.tsx';
import styles from './Markdown.module.css';
import { markSpan } from './mark-span.ts';
import { paragraphsOf, splitIntoParts } from './markdown-parts.ts';
import { gatherPhotoRuns } from './photo-runs.ts';

const SAFE_LINK = /^(https?|mailto|tel):/i;
const ATTACHMENT_PREFIX = 'attachment:';
const PLUGINS = [...(EVERY_WORD ?? []), callouts];

const NO_FILES: readonly Attachment[] = [];
const Attachments = createContext(NO_FILES);

export interface NoteLinkProps {
  target: NoteTarget;
  isEmbed: boolean;
  children?: ReactNode;
}

type NoteLink = (link: NoteLinkProps) => ReactNode;

const wordsOfLink: NoteLink = ({ children }) => <span>{children}</span>;
const NoteLinks = createContext(wordsOfLink);

interface TargetProps {
  url: string;
  children?: ReactNode;
}

function useAttachmentAt(url: string): Attachment | undefined {
  return use(Attachments).find(({ id }) => url === ATTACHMENT_PREFIX + id);
}

function TextLink({ url, children }: TargetProps): ReactNode {
  const attachment = useAttachmentAt(url);
  const target = targetAt(url);
  if (target) return use(NoteLinks)({ target, isEmbed: false, children });
  if (attachment) return <AttachmentView attachment={attachment} />;
  if (!SAFE_LINK.test(url)) return <span>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer noopener">
      {children}
    </a>
  );
}

/** Only the diary's own files are shown: fetching any other image would tell its host that the entry was read. */
function TextImage({ url, alt }: { url: string; alt?: string }): ReactNode {
  const attachment = useAttachmentAt(url);
  const target = targetAt(url);
  if (target) return use(NoteLinks)({ target, isEmbed: true, children: alt });
  if (attachment) return <AttachmentView attachment={attachment} description={alt} />;
  return (
    <span className={styles.absent}>
      <ImageOff aria-hidden /> <TextLink url={url}>{alt || 'Image'}</TextLink>{' '}
      {SAFE_LINK.test(url) ? '(on the web, so not loaded)' : '(not in this diary)'}
    </span>
  );
}

const COMPONENTS: Components = {
  a: ({ href = '', children }) => <TextLink url={href}>{children}</TextLink>,
  img: ({ src, alt }) => <TextImage url={src ?? ''} alt={alt} />,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label="Done" />,
  h1: 'h2',
  p: ({ children }) => <p dir="auto">{children}</p>,
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
};

interface PartProps {
  text: string;
  markStart: number;
  markEnd: number;
}

const Formatted = memo(function Formatted({ text, markStart, markEnd }: PartProps): ReactNode {
  const photos = photosOf({ attachments: use(Attachments) });
  const isPhoto = (url: string): boolean => photos.some(({ id }) => url === ATTACHMENT_PREFIX + id);
  return (
    <ReactMarkdown
      remarkPlugins={PLUGINS}
      rehypePlugins={[
        [markSpan, { start: markStart, end: markEnd }],
        [gatherPhotoRuns, { isPhoto, className: collage.collage }],
      ]}
      components={COMPONENTS}
      // Every address goes through TextLink or TextImage, which allow less than the default does.
      urlTransform={(url) => url}
    >
      {text}
    </ReactMarkdown>
  );
});

function marking(text: string, start: number, end: number): ReactNode {
  const [from, to] = [Math.max(0, start), Math.max(0, end)];
  if (!text.slice(from, to).trim()) return text;
  return (
    <>
      {text.slice(0, from)}
      <mark>{text.slice(from, to)}</mark>
      {text.slice(to)}
    </>
  );
}

/** A paragraph for each run of lines, so that each takes the direction of its own script. */
function AsTyped({ text, markStart, markEnd }: PartProps): ReactNode {
  return paragraphsOf(text).map(({ start, end }) => {
    const content: ReactNode[] = [];
    const words = (from: number, to: number): ReactNode => (
      <Fragment key={from}>{marking(text.slice(from, to), markStart - from, markEnd - from)}</Fragment>
    );
    let at = start;
    for (const { 0: link, 1: alt, 2: url = '', index } of text.slice(start, end).matchAll(FILE_LINK)) {
      content.push(words(at, start + index), <TextImage key={`file ${index}`} url={url} alt={alt} />);
      at = start + index + link.length;
    }
    return (
      <p key={start} dir="auto" className={styles.typed}>
        {content}
        {words(at, end)}
      </p>
    );
  });
}

/** Plain text until it nears the window, so that the browser's own Find works on all of a long entry. */
function Part({ isFirst, isTyped, ...part }: PartProps & { isFirst: boolean; isTyped: boolean }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [isReached, setReached] = useState(isFirst);
  useEffect(() => {
    if (isReached || !ref.current) return;
    const observer = new IntersectionObserver((seen) => setReached(seen.some((one) => one.isIntersecting)), {
      rootMargin: '100%',
    });
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [isReached]);

  const isMarked = part.markEnd > 0 && part.markStart < part.text.length;
  const plain = <p className={styles.plain}>{part.text}</p>;
  return (
    <div ref={ref} className={styles.part}>
      {isReached || isMarked ? (
        <ErrorBoundary fallback={() => plain}>
          {isTyped ? <AsTyped {...part} /> : <Formatted {...part} />}
        </ErrorBoundary>
      ) : (
        plain
      )}
    </div>
  );
}

interface MarkdownProps extends Written {
  /** The files that `attachment:ID` may refer to. */
  attachments?: readonly Attachment[];
  /** A stretch of `text` to mark. */
  marked?: Span;
  /** Draws a link to another note. Without it, such a link is its words. */
  noteLink?: NoteLink;
}

/** An entry's text. HTML in it is shown as typed. Too heavy for the first screen, which uses Excerpt. */
export function Markdown({
  text,
  markup,
  attachments = NO_FILES,
  marked = { start: 0, end: 0 },
  noteLink = wordsOfLink,
}: MarkdownProps): ReactNode {
  const parts = useMemo(() => splitIntoParts(text), [text]);
  const isTooMuch = useMemo(() => !markup && isPastLimits(text), [text, markup]);
  return (
    <div dir="auto" className={styles.prose}>
      {isTooMuch && <Hint>This entry is too long or too intricate to format, so it is shown as typed.</Hint>}
      <Attachments value={attachments}>
        <NoteLinks value={noteLink}>
          {parts.map(({ start, end }) => (
            <Part
              key={start}
              isFirst={start === 0}
              isTyped={markup === 'plain' || isTooMuch}
              text={text.slice(start, end)}
              markStart={marked.start - start}
              markEnd={marked.end - start}
            />
          ))}
        </NoteLinks>
      </Attachments>
    </div>
  );
}
