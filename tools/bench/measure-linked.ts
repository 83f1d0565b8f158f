import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { DiaryRow } from '../../src/formats/jsonl.ts';
import { answerPickerWith } from '../folder-handle.ts';
import { Browser, type Stage } from './browser.ts';
import type { LinkedFigures, LinkedResult } from './results.ts';
import { median, timeMs } from './statistics.ts';

const NOTES_A_FOLDER = 100;
const RESCANS = 3;
const EDITS = 7;
const BETWEEN_EDITS_MS = 500;

/** Runs in the engine's worker. These are all the ways to a file's content. */
const COUNT_READS = `{
  self.reads = 0;
  for (const name of ['arrayBuffer', 'bytes', 'text', 'stream', 'slice']) {
    const read = Blob.prototype[name];
    Blob.prototype[name] = function (...args) { self.reads++; return read.apply(this, args); };
  }
}`;

/** Each note has front matter, a heading and a link to the one before. */
async function writeVault(folder: string, count: number, source: DiaryRow[]): Promise<string[]> {
  const paths = Array.from({ length: count }, (_, at) =>
    join(folder, `Shelf ${Math.floor(at / NOTES_A_FOLDER)}`, `Note ${at}.md`),
  );
  for (const [at, path] of paths.entries()) {
    if (at % NOTES_A_FOLDER === 0) await mkdir(dirname(path), { recursive: true });
    const text = source[at % source.length]?.text ?? '';
    await writeFile(
      path,
      `---\ntags: [shelf/${at % 20}x]\nrating: ${at % 7}\n---\n## Notes\n${text}\n\nAfter [[Note ${at - 1}]].\n`,
    );
  }
  return paths;
}

async function measureFolder(stage: Stage, count: number, source: DiaryRow[]): Promise<LinkedFigures> {
  const folder = join(stage.workDir, `vault-${count}`);
  const paths = await writeVault(folder, count, source);
  return Browser.using(stage, `linked-${count}`, async (browser) => {
    const bench = await browser.open('linked-bench');
    await answerPickerWith(bench.page, folder);
    const linkMs = await bench.link(count);
    // Linking ends by setting a rescan going, and this one waits for it.
    await bench.rescan();
    const [engine] = bench.page.workers();
    await engine?.evaluate(COUNT_READS);
    const rescans: number[] = [];
    while (rescans.length < RESCANS) rescans.push(await bench.rescan());
    const rescanReads = Number(await engine?.evaluate('reads'));

    const edits: number[] = [];
    for (const path of paths.slice(0, EDITS)) {
      const word = `quillwort${edits.length}`;
      await delay(BETWEEN_EDITS_MS);
      edits.push(await timeMs(() => appendFile(path, `\nA ${word}.\n`).then(() => bench.untilFound(word))));
    }
    if (Number(await engine?.evaluate('reads')) < EDITS)
      throw new Error('The reads of edited notes were not counted.');
    return { linkMs, rescanMs: median(rescans), rescanReads, editMs: median(edits) };
  });
}

export async function measureLinked(stage: Stage, source: DiaryRow[]): Promise<LinkedResult> {
  stage.server.encoder = 'stand-in';
  console.error('Linking folders…');
  return {
    small: await measureFolder(stage, 1000, source),
    large: await measureFolder(stage, 10_000, source),
  };
}
