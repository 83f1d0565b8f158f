// With its other half in the same thread, pdf.js starts no worker, and ending ours ends all of it.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { getDocument, type PDFPageProxy, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { TextContent, TextItem } from 'pdfjs-dist/types/src/display/api.js';
import { chunksOf } from '../../../../base/pieces.ts';
import { NoFilters, OffscreenCanvases } from './canvases.ts';
import { BundledData } from './data.ts';
import { type Box, type PageText, pageTextOf, type Run } from './page-text.ts';

/** A larger picture inside a page is left blank. An A4 page scanned at 600 dots to the inch has 35 million. */
const MOST_IMAGE_PIXELS = 64e6;
const LONGEST_SIDE = 8000;
/** Of the type's height, the part below the baseline. */
const DESCENT = 0.22;

export interface Drawing {
  picture: Blob;
  width: number;
  height: number;
}

export interface PdfDocument {
  pageCount: number;
  text(page: number): Promise<PageText>;
  /** The page as a picture of about so many pixels. */
  draw(page: number, pixels: number): Promise<Drawing>;
  close(): Promise<void>;
}

interface Annotation {
  rect: number[];
  fieldType?: string;
  fieldValue?: unknown;
  password?: boolean;
  subtype: string;
  contentsObj?: { str: string };
}

function boxOf(page: PDFPageProxy, corners: number[]): Box {
  const viewport = page.getViewport({ scale: 1 });
  const [x1, y1, x2, y2] = viewport.convertToViewportRectangle(corners) as Box;
  const { width, height } = viewport;
  return [
    Math.min(x1, x2) / width,
    Math.min(y1, y2) / height,
    Math.abs(x2 - x1) / width,
    Math.abs(y2 - y1) / height,
  ];
}

function runOf(page: PDFPageProxy, { str, hasEOL, transform, width, height }: TextItem): Run {
  const [a = 1, b = 0, , , x = 0, y = 0] = transform as number[];
  const angle = Math.atan2(b, a);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const pointAt = (along: number, up: number): number[] => [
    x + along * cos - up * sin,
    y + along * sin + up * cos,
  ];
  const box = boxOf(page, [...pointAt(0, -DESCENT * height), ...pointAt(width, (1 - DESCENT) * height)]);
  return { text: str, endsLine: hasEOL, size: height, baseline: y * cos - x * sin, box };
}

/** What was typed into a form or a comment is no part of the page's own text. */
function typedRuns(page: PDFPageProxy, annotation: Annotation): Run[] {
  const { rect, fieldType, fieldValue, password, subtype, contentsObj } = annotation;
  const isComment = subtype !== 'Link' && subtype !== 'Popup' && subtype !== 'Widget';
  const typed = fieldType === 'Tx' && !password ? fieldValue : isComment && contentsObj?.str;
  if (typeof typed !== 'string') return [];
  const run = { endsLine: true, size: Number.NaN, baseline: 0, box: boxOf(page, rect) };
  return ['', typed.replace(/\s+/g, ' ')].map((text) => ({ ...run, text }));
}

async function textOf(page: PDFPageProxy): Promise<PageText> {
  const runs: Run[] = [];
  // `getTextContent` iterates over a stream, which Safari cannot.
  for await (const { items } of chunksOf<TextContent>(page.streamTextContent())) {
    for (const item of items) if ('str' in item) runs.push(runOf(page, item));
  }
  const annotations = (await page.getAnnotations()) as Annotation[];
  return pageTextOf([...runs, ...annotations.flatMap((each) => typedRuns(page, each))]);
}

async function draw(page: PDFPageProxy, pixels: number): Promise<Drawing> {
  const natural = page.getViewport({ scale: 1 });
  const scale = Math.min(
    Math.sqrt(pixels / (natural.width * natural.height)),
    LONGEST_SIDE / Math.max(natural.width, natural.height),
  );
  const viewport = page.getViewport({ scale });
  const [width, height] = [Math.ceil(viewport.width), Math.ceil(viewport.height)];
  const canvas = new OffscreenCanvas(width, height);
  // Drawing for a screen waits for animation frames, which a worker lacks.
  await page.render({ canvas: canvas as never, viewport, intent: 'print' }).promise;
  return { picture: await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.92 }), width, height };
}

function explained(error: Error): Error {
  if (error.name === 'PasswordException') return new Error('It is protected by a password.');
  return new Error('It is damaged, or is not a PDF.');
}

/** Scripts and XFA forms are never run: pdf.js does that only in its own viewer, which is not part of the app. */
export async function openDocument(data: Uint8Array): Promise<PdfDocument> {
  const document = await getDocument({
    data,
    verbosity: VerbosityLevel.ERRORS,
    isEvalSupported: false,
    maxImageSize: MOST_IMAGE_PIXELS,
    disableFontFace: true,
    useWorkerFetch: false,
    BinaryDataFactory: BundledData,
    CanvasFactory: OffscreenCanvases,
    FilterFactory: NoFilters,
  }).promise.catch((error: Error) => Promise.reject(explained(error)));

  async function withPage<T>(number: number, work: (page: PDFPageProxy) => Promise<T>): Promise<T> {
    const page = await document.getPage(number);
    return work(page).finally(() => page.cleanup());
  }

  return {
    pageCount: document.numPages,
    text: (number) => withPage(number, textOf),
    draw: (number, pixels) => withPage(number, (page) => draw(page, pixels)),
    close: () => document.destroy(),
  };
}
