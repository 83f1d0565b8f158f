// The package has no types. This is the part of Tesseract's TessBaseAPI that is used.
declare module 'tesseract.js-core/tesseract-core-simd-lstm.js' {
  export interface Api {
    Init(dataFolder: null, language: string, engineMode: number): number;
    SetVariable(name: string, value: string): boolean;
    /** Reads `/input`, turned as by an Exif orientation and then by an angle. */
    SetImageFile(orientation: number, radians: number): number;
    Recognize(monitor: null): number;
    GetTSVText(page: number): string;
    Clear(): void;
  }
  export interface Core {
    FS: { writeFile(path: string, content: Uint8Array): void; unlink(path: string): void };
    TessBaseAPI: new () => Api;
  }
  export default function createCore(options: {
    wasmBinary: Uint8Array;
    printErr(line: string): void;
  }): Promise<Core>;
}
