// oxlint-disable-next-line typescript/triple-slash-reference -- The page’s and the tools’ projects reach this file too.
/// <reference path="./tesseract-core.d.ts" />
import { maxBy } from 'es-toolkit';
import createCore from 'tesseract.js-core/tesseract-core-simd-lstm.js';
import * as v from 'valibot';
import { utf8 } from '../../base/bytes.ts';
import { DiaryError } from '../../base/errors.ts';
import { FileSchema, ManifestSchema, type PackSource, parseManifest } from '../manifest.ts';
import { type Grey, inkOf, skewOf } from './ink.ts';
import { type Legible, legibleIn } from './legible.ts';

const PicturesManifestSchema = v.object({
  ...ManifestSchema.entries,
  core: FileSchema,
  /** Gzipped, by ISO 639 code. */
  data: v.record(v.string(), FileSchema),
});

const LSTM_ONLY = 1;
/** Tesseract's settings: for the columns and paragraphs of a page, and for words dotted about a scene. */
const PAGE = { tessedit_pageseg_mode: '3', thresholding_method: '0' };
const SCENE = { tessedit_pageseg_mode: '11', thresholding_method: '2' };
/** Exif orientations: half a turn, and a quarter each way. */
const UPRIGHT = 1;
const TURNS = [3, 6, 8];
/** A reading with this share of its letters sure is not tried another way up. */
const CLEAR_SHARE = 0.4;
const LEAST_LETTERS_TO_TURN = 40;
/** A page with fewer sure letters may be a scene, or have letters too thick for `inkOf`. */
const PAGE_LETTERS = 80;
/** Rotating blurs, and Tesseract follows so slight a slope by itself. */
const LEAST_SKEW_RADIANS = 0.02;

export interface Recogniser {
  modelId: string;
  languages: string[];
  /** The writing in a picture, a paragraph a line. Empty if it has none. */
  read(picture: Grey, language: string): Promise<string>;
}

function portableGreymap({ width, height, data }: Grey): Uint8Array {
  const header = utf8(`P5 ${width} ${height} 255\n`);
  const file = new Uint8Array(header.length + data.length);
  file.set(header);
  file.set(data, header.length);
  return file;
}

export async function openRecogniser(source: PackSource): Promise<Recogniser> {
  const manifest = parseManifest(PicturesManifestSchema, source.manifest);
  // It reports every speck that it cannot place as an error.
  const core = await createCore({ wasmBinary: await source.read(manifest.core), printErr: () => {} });
  const packed = new Map<string, Blob>();
  for (const [code, file] of Object.entries(manifest.data))
    packed.set(code, new Blob([(await source.read(file)) as Uint8Array<ArrayBuffer>]));
  const api = new core.TessBaseAPI();
  let current: string | undefined;

  async function speak(language: string): Promise<void> {
    if (language === current) return;
    const unpacked = packed.get(language)?.stream().pipeThrough(new DecompressionStream('gzip'));
    const path = `${language}.traineddata`;
    core.FS.writeFile(path, new Uint8Array(await new Response(unpacked).arrayBuffer()));
    if (api.Init(null, language, LSTM_ONLY) !== 0)
      throw new DiaryError('model-unavailable', `Its data for the language “${language}” cannot be used.`);
    core.FS.unlink(path);
    api.SetVariable('user_defined_dpi', '200');
    current = language;
  }

  function recognise(picture: Grey, settings: typeof PAGE, turn: number, skew: number): Legible {
    for (const [name, value] of Object.entries(settings)) api.SetVariable(name, value);
    core.FS.writeFile('/input', portableGreymap(picture));
    api.SetImageFile(turn, Math.abs(skew) < LEAST_SKEW_RADIANS ? 0 : -skew);
    api.Recognize(null);
    const table = api.GetTSVText(0);
    api.Clear();
    core.FS.unlink('/input');
    return legibleIn(table);
  }

  async function read(picture: Grey, language: string): Promise<string> {
    await speak(language);
    const ink = inkOf(picture);
    const skew = skewOf(ink);
    const upright = recognise(ink, PAGE, UPRIGHT, skew);
    const tries = [upright];
    const isClear = ({ sureLetters, seenLetters }: Legible): boolean =>
      sureLetters > 0 && sureLetters >= CLEAR_SHARE * seenLetters;
    for (const turn of upright.seenLetters >= LEAST_LETTERS_TO_TURN ? TURNS : []) {
      if (!tries.some(isClear)) tries.push(recognise(ink, PAGE, turn, skew));
    }
    if (tries.every(({ sureLetters }) => sureLetters < PAGE_LETTERS))
      tries.push(recognise(picture, SCENE, UPRIGHT, 0));
    return maxBy(tries, ({ sureLetters }) => sureLetters)?.text ?? '';
  }

  await speak('en');
  return { modelId: manifest.id, languages: manifest.languages, read };
}
