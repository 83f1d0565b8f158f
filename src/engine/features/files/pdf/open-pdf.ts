import { type Remote, transfer, wrap } from 'comlink';
import { DiaryError } from '../../../../base/errors.ts';
import { type WorkerLife, watchWorker } from '../../../../base/worker-life.ts';
import type { FileContent } from '../../../../store/types.ts';
import type { PdfDocument } from './document.ts';
import type { PdfEndpoint } from './endpoint.ts';

/** It is held in memory whole. */
const MOST_BYTES = 200e6;
/** A small file can unfold without end. */
const PATIENCE_MS = 120_000;
/** A worker takes longer to start than most PDFs take to read, so it waits this long for the next. */
const SPARE_MS = 2000;

interface PdfWorker {
  endpoint: Remote<PdfEndpoint>;
  life: WorkerLife;
}

const spares = new Set<PdfWorker>();

function startWorker(): PdfWorker {
  const worker = new Worker(new URL('./pdf-worker.ts', import.meta.url), { type: 'module', name: 'pdf' });
  const endpoint = wrap<PdfEndpoint>(worker);
  // Unhandled, it would pass up to the page as an error of the engine.
  worker.addEventListener('error', (event) => event.preventDefault());
  const explainLoss = (hadStarted: boolean): DiaryError =>
    hadStarted
      ? new DiaryError('bad-input', 'It needs more memory than the browser gives.')
      : new DiaryError('worker-lost', 'The part of the app that opens PDFs could not be loaded.');
  return { endpoint, life: watchWorker(worker, 'pdf', (lock) => endpoint.holdLife(lock), explainLoss) };
}

function takeWorker(): PdfWorker {
  const [spare] = spares;
  return spare && spares.delete(spare) && !spare.life.signal.aborted ? spare : startWorker();
}

/** Opens a PDF in a worker of its own, so that no file can hold up the engine. An error's message is fit to show. */
export async function openPdf(content: FileContent, signal: AbortSignal): Promise<PdfDocument> {
  if (content.size > MOST_BYTES)
    throw new DiaryError('bad-input', `It is larger than ${MOST_BYTES / 1e6} MB.`);
  const data = await content.read(0, content.size);
  signal.throwIfAborted();
  const { endpoint, life } = takeWorker();
  const end = (): void => life.end(new DiaryError('cancelled', 'The PDF was closed.'));
  signal.addEventListener('abort', end, { signal: life.signal });

  function watched<T>(call: Promise<T>): Promise<T> {
    const giveUp = (): void =>
      life.end(new DiaryError('bad-input', 'One of its pages takes too long to open.'));
    const watchdog = setTimeout(giveUp, PATIENCE_MS);
    return life.whileAlive(call).finally(() => clearTimeout(watchdog));
  }

  async function close(): Promise<void> {
    await watched(endpoint.close()).catch(end);
    signal.removeEventListener('abort', end);
    const spare = { endpoint, life };
    spares.add(spare);
    setTimeout(() => spares.delete(spare) && end(), SPARE_MS);
  }

  try {
    return {
      pageCount: await watched(endpoint.open(transfer(data, [data.buffer]))),
      text: (page) => watched(endpoint.text(page)),
      draw: (page, pixels) => watched(endpoint.draw(page, pixels)),
      close,
    };
  } catch (error) {
    end();
    throw error;
  }
}
