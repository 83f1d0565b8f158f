import { DiaryError } from '../../../base/errors.ts';
import { isPdf, scannedPages } from '../../../diary/file-kinds.ts';
import { languageOf } from '../../../language/detect.ts';
import { loadLanguage } from '../../../language/load.ts';
import type { FileJob, Step } from './file-reader.ts';
import { openPdf } from './pdf/open-pdf.ts';
import { damagedPageNote, skipPage } from './read-pdf.ts';

const MOST_PICTURE_BYTES = 50e6;
const MOST_SCANNED_PAGES = 100;
/** A4 at 200 dots to the inch. */
const SCAN_PIXELS = 3.9e6;
const SAME_LENGTH = 1.2;
const FIRST_LANGUAGE = 'en';

type Writing = Required<Pick<Step, 'language' | 'modelId'>> & { text: string };

/** The wrong language's data reads enough to tell which is right, but loses the accents. */
async function writingIn(picture: Blob, { models }: FileJob, guess = FIRST_LANGUAGE): Promise<Writing> {
  const reader = await models.pack('pictures').load();
  async function readAs(language: string): Promise<Writing> {
    const outcome = await reader.read(picture, language);
    if ('problem' in outcome) throw new DiaryError('bad-input', outcome.problem);
    return { text: outcome.text, language, modelId: reader.modelId };
  }
  const first = await readAs(guess);
  if (first.text === '') return first;
  const language = await languageOf(first.text, await loadLanguage(FIRST_LANGUAGE));
  return language !== guess && reader.languages.includes(language) ? readAs(language) : first;
}

async function* readPicture(job: FileJob): AsyncGenerator<Step> {
  const { content, soFar } = job;
  if (soFar.reached > 0) return;
  if (content.size > MOST_PICTURE_BYTES)
    throw new DiaryError('bad-input', `It is larger than ${MOST_PICTURE_BYTES / 1e6} MB.`);
  const { text, ...made } = await writingIn(new Blob([await content.read(0, content.size)]), job);
  yield { ...made, parts: text === '' ? [] : [{ text }], reached: 1, extent: 1 };
}

/** `reached` counts scanned pages. */
async function* readScans(job: FileJob): AsyncGenerator<Step> {
  const { content, others, soFar, signal } = job;
  if (others.some(({ by, state }) => by === 'pdf' && state === 'partial'))
    throw new DiaryError('cancelled', 'Its own text must be read first.');
  const scanned = scannedPages(others);
  const pages = scanned.slice(0, MOST_SCANNED_PAGES);
  if (soFar.reached >= pages.length) return;
  let note =
    pages.length < scanned.length ? `Only its first ${pages.length} scanned pages are read.` : soFar.note;
  let { language, reached } = soFar;
  const pdf = await openPdf(content, signal);
  try {
    for (const page of pages.slice(reached)) {
      const drawing = await pdf.draw(page, SCAN_PIXELS).catch(skipPage);
      if (!drawing) note ??= damagedPageNote(page);
      const { text = '', ...made } = drawing ? await writingIn(drawing.picture, job, language) : { language };
      ({ language } = made);
      // A title page has little text too, and reading it again adds nothing.
      const own = others.flatMap(({ parts }) => parts).find((part) => part.page === page)?.text ?? '';
      yield {
        ...made,
        parts: text.length > SAME_LENGTH * own.length ? [{ page, text }] : [],
        reached: ++reached,
        extent: pages.length,
        note,
      };
    }
  } finally {
    await pdf.close();
  }
}

export function readPictures(job: FileJob): AsyncGenerator<Step> {
  return isPdf(job.file) ? readScans(job) : readPicture(job);
}
