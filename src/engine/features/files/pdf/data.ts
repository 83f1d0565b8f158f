import { fromBase64 } from '../../../../base/bytes.ts';

// Each kind is one script, which the service worker keeps, in place of two hundred small files.
const KINDS = {
  cMapUrl: () => import('./data/character-maps.ts'),
  standardFontDataUrl: () => import('./data/fonts.ts'),
  wasmUrl: () => import('./data/decoders.ts'),
};

/** Gives pdf.js what a PDF may leave out. Nothing that a file names is ever fetched. */
export class BundledData {
  async fetch({ kind, filename }: { kind: keyof typeof KINDS; filename: string }): Promise<Uint8Array> {
    const { FILES } = await KINDS[kind]();
    const address = Object.entries(FILES).find(([path]) => path.endsWith(`/${filename}`))?.[1];
    if (!address) throw new Error(`${filename} is not part of the app.`);
    return fromBase64(address.slice(address.indexOf(',') + 1));
  }
}
