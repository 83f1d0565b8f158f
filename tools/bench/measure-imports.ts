import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipToBlob } from '../../src/formats/archive/zip-writer.ts';
import type { DiaryRow } from '../../src/formats/jsonl.ts';
import { type Bench, Browser, type Stage } from './browser.ts';
import { growDiary } from './corpus.ts';
import { toJsonLines } from './materials.ts';
import type { ImportResult, SavesBesideImport } from './results.ts';
import { median, percentile } from './statistics.ts';

const NOTES = 10_000;
const NOTE_CHARS = 120;
const PREVIEW_ROUNDS = 3;
const IMPORTED_PASSAGES = 5000;
const SAVES_ALONE = 15;
const DAY_MS = 86_400_000;

type Page = Bench<'import-bench'>;
type Shape = keyof ImportResult['previewMs'];

/** The same notes in three shapes, on disk, where a user's files are. */
async function writeNotes(workDir: string, source: DiaryRow[]): Promise<Record<Shape, string>> {
  const notes = Array.from({ length: NOTES }, (_, day) => ({
    date: new Date(Date.UTC(1995, 0, 1) + day * DAY_MS).toISOString().slice(0, 10),
    text: source[day % source.length]?.text.slice(0, NOTE_CHARS) ?? '',
  }));
  const paths = {
    jsonLines: join(workDir, 'notes.jsonl'),
    zip: join(workDir, 'notes.zip'),
    folder: join(workDir, 'notes'),
  };
  await writeFile(paths.jsonLines, notes.map((note) => JSON.stringify(note)).join('\n'));
  await mkdir(paths.folder);
  async function* members(): Parameters<typeof zipToBlob>[0] {
    for (const { date, text } of notes) {
      await writeFile(join(paths.folder, `${date}.md`), text);
      yield { path: `${date}.md`, content: new Blob([text]).stream(), isStored: false };
    }
  }
  await writeFile(paths.zip, (await zipToBlob(members())).stream());
  return paths;
}

async function pick(page: Page, path: string, isFolder = false): Promise<void> {
  await page.expectFolder(isFolder);
  await page.page.setInputFiles('input', path, { timeout: 0 });
}

async function measurePreviews(stage: Stage, source: DiaryRow[]): Promise<ImportResult['previewMs']> {
  const paths = await writeNotes(stage.workDir, source);
  const times: Record<Shape, number[]> = { jsonLines: [], zip: [], folder: [] };
  await Browser.using(stage, 'previews', async (browser) => {
    const page = await browser.open('import-bench');
    for (let round = 0; round < PREVIEW_ROUNDS; round++) {
      for (const shape of ['jsonLines', 'zip', 'folder'] as const) {
        await pick(page, paths[shape], shape === 'folder');
        times[shape].push(await page.preview(NOTES));
      }
    }
  });
  return { jsonLines: median(times.jsonLines), zip: median(times.zip), folder: median(times.folder) };
}

function measureSaves(stage: Stage, file: string, tab: 'same' | 'other'): Promise<SavesBesideImport> {
  return Browser.using(stage, `saves-${tab}`, async (browser) => {
    const importer = await browser.open('import-bench');
    await importer.pauseEmbedding();
    const writer = tab === 'same' ? importer : await browser.open('import-bench');
    await pick(importer, file);
    const alone = await writer.keepSaving(SAVES_ALONE);
    const [importMs, during] = await Promise.all([
      importer.run().finally(() => writer.stopSaving()),
      writer.keepSaving(Number.MAX_SAFE_INTEGER),
    ]);
    return {
      aloneMs: median(alone),
      duringMs: median(during),
      slowDuringMs: percentile(during, 0.95),
      importMs,
    };
  });
}

export async function measureImports(stage: Stage, source: DiaryRow[]): Promise<ImportResult> {
  stage.server.encoder = 'stand-in';
  console.error('Previewing small files…');
  const previewMs = await measurePreviews(stage, source);
  console.error('Saving during an import…');
  const file = join(stage.workDir, 'diary.jsonl');
  await writeFile(file, toJsonLines(growDiary(source, IMPORTED_PASSAGES)));
  return {
    previewMs,
    sameTab: await measureSaves(stage, file, 'same'),
    otherTab: await measureSaves(stage, file, 'other'),
  };
}
