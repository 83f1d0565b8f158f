import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { FINDER, JUDGE } from '../model/careful/sources.ts';
import { MULTILINGUAL } from '../model/languages-pack.ts';
import { PICTURE_CREDITS } from '../model/pictures-pack.ts';
import { WHISPER } from '../model/speech/source.ts';
import { PROJECT_ROOT } from './fingerprint.ts';
import { GAZETTEER_CREDIT } from './gazetteer.ts';

const PACKAGE_FOLDER = /^\0?(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)\//;
const LICENCE_FILE = /^(licen[cs]e|copyright|copying|notice)/i;
/** Folders of a package that have licences of their own. */
const BUNDLED_PARTS: Record<string, string[]> = { 'pdfjs-dist': ['cmaps', 'standard_fonts', 'wasm'] };
const DIVIDER = `\n\n${'-'.repeat(80)}\n\n`;

const PACK_CREDITS = [
  'Optional packs, where they are switched on, run these models with their weights rounded to int8:',
  ...[MULTILINGUAL, JUDGE, FINDER, WHISPER].map(
    ({ repository, licence }) => `https://huggingface.co/${repository} (${licence})`,
  ),
].join('\n');

interface Notices {
  /** For the page's build and each worker's. */
  collect(): Plugin;
  write(): Plugin;
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string | undefined>;
  const texts = ['.', ...(BUNDLED_PARTS[name ?? ''] ?? [])].flatMap((part) =>
    readdirSync(join(folder, part), { withFileTypes: true })
      .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
      .map((entry) => read(join(part, entry.name))),
  );
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

/** Ships the licence of every bundled package, and the model's credits. Vite's own list leaves workers out. */
export function thirdPartyNotices(alsoBundled: string[]): Notices {
  const folders = new Set(alsoBundled.map((name) => join(PROJECT_ROOT, 'node_modules', name)));
  return {
    collect: () => ({
      name: 'whenabouts-collect-notices',
      generateBundle() {
        for (const id of this.getModuleIds()) {
          const folder = PACKAGE_FOLDER.exec(id)?.[1];
          if (folder) folders.add(folder);
        }
      },
    }),
    write: () => ({
      name: 'whenabouts-write-notices',
      generateBundle() {
        const credits = readFileSync(join(PROJECT_ROOT, 'model', 'README.md'), 'utf8').trim();
        const source = `${[credits, PACK_CREDITS, PICTURE_CREDITS, GAZETTEER_CREDIT, ...[...folders].sort().map(noticeOf)].join(DIVIDER)}\n`;
        this.emitFile({ type: 'asset', fileName: 'third-party-notices.txt', source });
      },
    }),
  };
}
