import {
  ADTS,
  type AudioSample,
  AudioSampleSink,
  CustomSource,
  FLAC,
  Input,
  type InputAudioTrack,
  MATROSKA,
  MP3,
  MP4,
  OGG,
  QTFF,
  WAVE,
  WEBM,
} from 'mediabunny';
import { DiaryError } from '../../base/errors.ts';
import { SAMPLE_RATE } from './hearing.ts';
import { type Resampler, resamplerFrom } from './resampler.ts';

/** No playlists, which name other files to fetch. */
const FORMATS = [MP4, QTFF, WEBM, MATROSKA, WAVE, OGG, FLAC, MP3, ADTS];
const CACHE_BYTES = 2 ** 21;
/** A packet is decoded with the help of those before it. */
const RUN_UP_SECONDS = 0.5;
/** Containers round their times, so a smaller gap or overlap is none. */
const SLACK_SECONDS = 0.1;
/** Damage is stepped over in strides that double, up to the end of the file. */
const FIRST_SKIP_SECONDS = 1;

export interface SoundFile {
  size: number;
  read(start: number, end: number): Promise<Uint8Array>;
}

export interface Sound {
  seconds: number;
  /** Mono at `SAMPLE_RATE`, in small pieces. Pauses in the recording, and damaged stretches, are silence. */
  from(seconds: number, onDamage: (seconds: number) => void): AsyncGenerator<Float32Array>;
  close(): void;
}

function monoOf(sample: AudioSample): Float32Array {
  const { numberOfFrames, numberOfChannels } = sample;
  const [mono, channel] = [new Float32Array(numberOfFrames), new Float32Array(numberOfFrames)];
  for (let planeIndex = 0; planeIndex < numberOfChannels; planeIndex++) {
    sample.copyTo(channel, { planeIndex, format: 'f32-planar' });
    // One NaN would deafen the model for a whole window.
    for (let at = 0; at < numberOfFrames; at++)
      mono[at] = (mono[at] as number) + ((channel[at] as number) || 0) / numberOfChannels;
  }
  return mono;
}

/** From `place.seconds`, which it moves on, to the end of the track or the decoder's first error. */
async function* decode(track: InputAudioTrack, place: { seconds: number }): AsyncGenerator<Float32Array> {
  let converting: { rate: number; resample: Resampler } | undefined;
  for await (const sample of new AudioSampleSink(track).samples(place.seconds - RUN_UP_SECONDS)) {
    const { timestamp, sampleRate: rate } = sample;
    const mono = monoOf(sample);
    sample.close();
    const slack = converting ? SLACK_SECONDS : 1 / SAMPLE_RATE;
    const early = place.seconds - timestamp;
    if (-early > slack) yield* silence(place, timestamp);
    const fresh = mono.subarray(early > slack ? Math.round(early * rate) : 0);
    if (fresh.length === 0) continue;
    if (converting?.rate !== rate) converting = { rate, resample: resamplerFrom(rate) };
    place.seconds += fresh.length / rate;
    yield converting.resample(fresh);
  }
}

function* silence(place: { seconds: number }, until: number): Generator<Float32Array> {
  while (place.seconds < until) {
    const next = Math.min(until, place.seconds + 1);
    const samples = new Float32Array(Math.round((next - place.seconds) * SAMPLE_RATE));
    place.seconds = next;
    yield samples;
  }
}

function soundOf(track: InputAudioTrack, seconds: number): Sound {
  return {
    seconds,
    close: () => track.input.dispose(),
    async *from(start, onDamage) {
      const place = { seconds: start };
      for (let skip = FIRST_SKIP_SECONDS; place.seconds < seconds; ) {
        const before = place.seconds;
        try {
          return yield* decode(track, place);
        } catch (error) {
          if (error instanceof DiaryError) throw error;
        }
        // A decoder that had made headway may only have been taken back, as browsers do from a hidden tab.
        if (place.seconds > before) {
          skip = FIRST_SKIP_SECONDS;
          continue;
        }
        onDamage(before);
        yield* silence(place, Math.min(seconds, before + skip));
        skip *= 2;
      }
    },
  };
}

async function findSound(input: Input): Promise<Sound | null> {
  if ((await input.getTracks()).length === 0) throw new Error('It has no tracks.');
  const tracks = await input.getAudioTracks();
  // A phone's spatial sound has an ordinary track beside it.
  for (const track of tracks) {
    if (!(await track.canDecode())) continue;
    // A file that is cut short has no last packet to tell its length by.
    return soundOf(track, (await track.computeDuration()) || ((await track.getDurationFromMetadata()) ?? 0));
  }
  if (tracks.length === 0) return null;
  throw new DiaryError('bad-input', 'This browser cannot decode its sound. Another browser may be able to.');
}

/** Null for a video without sound. It holds a few megabytes of the file at a time. */
export async function openSound(file: SoundFile): Promise<Sound | null> {
  const source = new CustomSource({
    getSize: () => file.size,
    read: (start, end) => file.read(start, end),
    maxCacheSize: CACHE_BYTES,
    prefetchProfile: 'fileSystem',
    // A read that nobody waits for is made again when somebody does.
    handleUnhandledError: () => {},
  });
  const input = new Input({ source, formats: FORMATS });
  const sound = await findSound(input).catch((cause: unknown) => {
    input.dispose();
    if (cause instanceof DiaryError) throw cause;
    const message = 'It is damaged, or is not an MP3, M4A, AAC, WAV, FLAC, Ogg, WebM, MKV, MP4 or MOV file.';
    throw new DiaryError('bad-input', message, { cause });
  });
  if (!sound) input.dispose();
  return sound;
}
