import { SAMPLE_RATE } from '../hearing.ts';

export function tone(seconds: number, hertz: number, rate = SAMPLE_RATE) {
  return new Float32Array(Math.round(seconds * rate)).map(
    (_, at) => Math.sin((2 * Math.PI * hertz * at) / rate) / 2,
  );
}

export function hiss(seconds: number, level: number) {
  let seed = 1;
  return new Float32Array(Math.round(seconds * SAMPLE_RATE)).map(() => {
    seed = (seed * 48_271) % 2_147_483_647;
    return level * (seed / 2 ** 30 - 1);
  });
}

export function joined(pieces: Float32Array[]) {
  const bytes = Buffer.concat(
    pieces.map((piece) => Buffer.from(piece.buffer, piece.byteOffset, piece.byteLength)),
  );
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** Mono, in 16 bits. */
export function wavOf(samples: Float32Array, rate = SAMPLE_RATE) {
  const data = Buffer.from(Int16Array.from(samples, (sample) => sample * 32_767).buffer);
  const numbers = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const format = numbers(16, 0x1_0001, rate, 2 * rate, 0x10_0002);
  const parts = ['RIFF', numbers(36 + data.length), 'WAVEfmt ', format, 'data', numbers(data.length), data];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

export function fileOf(bytes: Uint8Array) {
  return { size: bytes.length, read: async (start: number, end: number) => bytes.slice(start, end) };
}
