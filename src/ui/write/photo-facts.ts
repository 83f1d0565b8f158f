import { isWallClock, type WallClock } from '../../diary/when.ts';

export interface PhotoFacts {
  when: WallClock | null;
  coordinates: readonly [number, number] | null;
}

const NO_FACTS: PhotoFacts = { when: null, coordinates: null };

interface Tags {
  DateTimeOriginal?: unknown;
  latitude?: number;
  longitude?: number;
}

/** EXIF writes "2021:07:14 10:30:05" on the camera's wall clock, and zeros when the clock was never set. */
function wallClockOf(stamp: unknown): WallClock | null {
  const when = String(stamp).replace(/^(\d{4})[:-](\d\d)[:-](\d\d)[ T](\d\d:\d\d).*$/s, '$1-$2-$3T$4');
  return when.includes('T') && isWallClock(when) ? when : null;
}

function coordinatesOf({ latitude = Number.NaN, longitude = Number.NaN }: Tags): PhotoFacts['coordinates'] {
  const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
  // A camera without a fix writes zeros.
  return isOnEarth && (latitude !== 0 || longitude !== 0) ? [latitude, longitude] : null;
}

/** When and where a photo says it was taken. One that says nothing, or cannot be read, is still a photo. */
export async function readPhotoFacts(photo: Blob): Promise<PhotoFacts> {
  try {
    const { default: exifr } = await import('exifr');
    // Revived dates would pass through this device's time zone.
    const tags: Tags = (await exifr.parse(await photo.arrayBuffer(), { reviveValues: false })) ?? {};
    return { when: wallClockOf(tags.DateTimeOriginal), coordinates: coordinatesOf(tags) };
  } catch {
    return NO_FACTS;
  }
}
