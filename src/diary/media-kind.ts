import type { Attachment } from './memory.ts';

export type MediaKind = 'image' | 'audio' | 'video' | 'file';

export function mediaKindOf({ mediaType, name }: Pick<Attachment, 'mediaType' | 'name'>): MediaKind {
  const family = mediaType.split('/')[0];
  if (family === 'image' || family === 'audio' || family === 'video') return family;
  // Windows and Linux often give these no type at all.
  return /\.hei[cf]$/i.test(name) ? 'image' : 'file';
}
