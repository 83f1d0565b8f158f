import { join } from 'node:path';
import { mapValues } from 'es-toolkit';
import { describe, type PackPlan, readTrained } from './builder.ts';
import { readIfPresent, sha256 } from './files.ts';
import { type BuiltFile, builtFile } from './weight-files.ts';

const CORE = 'tesseract.js-core/tesseract-core-simd-lstm.wasm';
const DATA = mapValues(
  { en: 'eng', de: 'deu', es: 'spa', fr: 'fra', it: 'ita', pt: 'por' },
  (name) => `@tesseract.js-data/${name}/4.0.0_best_int/${name}.traineddata.gz`,
);

/** Under `node_modules`. The npm package has no dependencies, so it carries copies in `CARRIED_FOLDER`. */
export const PICTURE_SOURCES = [CORE, ...Object.values(DATA)];
export const CARRIED_FOLDER = 'build/carried';

export const PICTURE_CREDITS =
  'Words in pictures, where it is switched on, runs Tesseract with the integer builds of its tessdata_best models:\nhttps://github.com/tesseract-ocr/tessdata_best (Apache-2.0)';

export async function planPicturesPack(trainedDir: string): Promise<PackPlan> {
  const root = join(trainedDir, '..');
  const read = async (path: string): Promise<Buffer> =>
    (await readIfPresent(join(root, 'node_modules', path))) ?? readTrained(join(root, CARRIED_FOLDER), path);
  const core = builtFile('tesseract', 'wasm', await read(CORE));
  const data: Record<string, BuiltFile> = {};
  for (const [code, path] of Object.entries(DATA))
    data[code] = builtFile(`tesseract-${code}`, 'bin', await read(path));
  const files = [core, ...Object.values(data)];
  const ingredients = files.map(({ path }) => path);
  const manifest = {
    task: 'picture-reader',
    id: `pictures-${sha256(ingredients.join()).slice(0, 12)}`,
    base: { repository: 'tesseract-ocr/tessdata_best', revision: '4.0.0', licence: 'Apache-2.0' },
    languages: Object.keys(DATA),
    core: describe(core),
    data: mapValues(data, describe),
  };
  return { ingredients, build: async () => ({ manifest, files }) };
}
