import { extensionOf } from './paths.ts';

const UNKNOWN_TYPE = 'application/octet-stream';

const MEDIA_TYPES = new Map(
  Object.entries({
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    png: 'image/png',
    gif: 'image/gif',
    webp: 'image/webp',
    avif: 'image/avif',
    heic: 'image/heic',
    heif: 'image/heif',
    bmp: 'image/bmp',
    tif: 'image/tiff',
    tiff: 'image/tiff',
    svg: 'image/svg+xml',
    mp4: 'video/mp4',
    m4v: 'video/mp4',
    mov: 'video/quicktime',
    webm: 'video/webm',
    mkv: 'video/x-matroska',
    avi: 'video/x-msvideo',
    '3gp': 'video/3gpp',
    mp3: 'audio/mpeg',
    m4a: 'audio/mp4',
    aac: 'audio/aac',
    wav: 'audio/wav',
    ogg: 'audio/ogg',
    opus: 'audio/ogg',
    flac: 'audio/flac',
    amr: 'audio/amr',
    caf: 'audio/x-caf',
    pdf: 'application/pdf',
  }),
);

/** Whether the name is that of a photo, a recording, a video or a PDF. */
export function isMedia(path: string): boolean {
  return MEDIA_TYPES.has(extensionOf(path));
}

export function mediaTypeOf(path: string): string {
  return MEDIA_TYPES.get(extensionOf(path)) ?? UNKNOWN_TYPE;
}

/** With its dot; empty for an unknown type. */
export function extensionFor(mediaType: string): string {
  const known = [...MEDIA_TYPES].find(([, type]) => type === mediaType);
  return known ? `.${known[0]}` : '';
}
