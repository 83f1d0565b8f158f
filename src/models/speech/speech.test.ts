import { readFile } from 'node:fs/promises';
import { AudioSample, CustomAudioDecoder, registerDecoder } from 'mediabunny';
import { describe, expect, it } from 'vitest';
import { DiaryError } from '../../base/errors.ts';
import { loopLength, write } from './decoding.ts';
import { SAMPLE_RATE } from './hearing.ts';
import { phrasesOf } from './phrases.ts';
import { resamplerFrom } from './resampler.ts';
import { openSound } from './sound.ts';
import { fileOf, hiss, joined, tone, wavOf } from './testing/sounds.ts';
import { TOKENS } from './tokens.ts';
import { transcribe } from './transcribe.ts';

const time = (seconds) => TOKENS.firstTime + 50 * seconds;
const loudness = (samples) => Math.sqrt(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

describe('decoding', () => {
  /** A decoder that wants each of these tokens in turn, and then the last for ever. */
  function scripted(...tokens) {
    let at = 0;
    return async () => {
      const logits = new Float32Array(time(30) + 1);
      logits[tokens[Math.min(at++, tokens.length - 1)]] = 30;
      return logits;
    };
  }

  it('cuts a loop off, and keeps the phrases before it', async () => {
    const written = await write(scripted(time(0), 1, 2, time(3), time(3), 7));
    expect(written).toMatchObject({ isBroken: true, drafts: [{ start: 0, end: 3, tokens: [1, 2] }] });
  });

  it('sees a loop that runs across phrases', async () => {
    const phrases = Array.from({ length: 20 }, (_, at) => [time(at), 4, 5, 6, time(at + 1)]);
    expect(await write(scripted(...phrases.flat()))).toEqual({ isBroken: true, drafts: [] });
  });

  it('lets a person repeat a word or a sentence a few times', () => {
    const times = (count, tokens) => Array(count).fill(tokens).flat();
    expect(loopLength([9, ...times(6, [1, 2])])).toBe(0);
    expect(loopLength(times(3, [1, 2, 3, 4, 5, 6, 7, 8]))).toBe(0);
    expect(loopLength([9, ...times(8, [1, 2])])).toBe(16);
  });

  it('never lets time run backwards', async () => {
    const { drafts } = await write(scripted(time(5), 1, time(6), time(2), TOKENS.end));
    expect(drafts.map(({ start }) => start).every((start) => start >= 5)).toBe(true);
  });
});

describe('phrases', () => {
  function heard(seconds, drafts, isBroken = false) {
    const written = drafts.map(([start, end, text, score = -0.2]) => ({
      start,
      end,
      tokens: [text],
      scores: [score],
    }));
    return phrasesOf({ drafts: written, isBroken }, seconds, (tokens) => tokens.join(''));
  }

  it.each(['[Music]', '(upbeat music)', '♪ ♪', '*laughs*', ' ...', '[BLANK_AUD'])(
    'takes %s for no speech',
    (text) => {
      expect(heard(10, [[0, 4, text]])).toEqual({ phrases: [], heardSeconds: 10 });
    },
  );

  it('keeps the words around a description', () => {
    expect(heard(5, [[0, 4, ' Well (coughs) hello.']]).phrases).toEqual([
      { start: 0, end: 4, text: 'Well hello.' },
    ]);
  });

  it('drops a guess, and words from after the sound has ended', () => {
    expect(heard(10, [[0, 4, 'Thanks for watching!', -1.3]]).phrases).toEqual([]);
    expect(
      heard(3, [
        [0, 9, 'Hello.'],
        [9, 11, 'Bye.'],
      ]).phrases,
    ).toEqual([{ start: 0, end: 3, text: 'Hello.' }]);
  });

  it('leaves a phrase that the window cuts to the next window', () => {
    expect(
      heard(30, [
        [0, 20, 'One.'],
        [20, 30, 'Tw'],
      ]),
    ).toMatchObject({ phrases: [{ text: 'One.' }], heardSeconds: 20 });
    expect(heard(30, [[26, null, 'Tw']])).toEqual({ phrases: [], heardSeconds: 26 });
  });

  it('moves on a little from a window that only loops', () => {
    expect(heard(30, [], true)).toEqual({ phrases: [], heardSeconds: 5 });
  });
});

describe('the window', () => {
  /** Hears the first two seconds of every window as a word. */
  async function run(samples, from = 0) {
    const given = [];
    async function* pieces() {
      for (let at = from * SAMPLE_RATE; at < samples.length; at += 7001) yield samples.slice(at, at + 7001);
    }
    const steps = await collect(
      transcribe(pieces(), { seconds: from, language: null }, async (window, language) => {
        given.push(language);
        return { phrases: [{ start: 0, end: 2, text: 'word' }], heardSeconds: 2, language: 'fr' };
      }),
    );
    return {
      given,
      starts: steps.flatMap(({ phrases }) => phrases.map(({ start }) => start)),
      last: steps.at(-1),
    };
  }

  it('spares the model silence and a steady noise', async () => {
    for (const samples of [hiss(70, 0), hiss(70, 0.2), tone(70, 50), hiss(0.01, 0)])
      expect(await run(samples)).toMatchObject({
        given: [],
        last: { seconds: expect.closeTo(samples.length / SAMPLE_RATE) },
      });
  });

  it('gives times in the whole recording, wherever it is taken up, and passes the language on', async () => {
    const samples = joined([
      hiss(29.9, 0.001),
      tone(2, 300),
      hiss(68.1, 0.001),
      tone(2, 300),
      hiss(5, 0.001),
    ]);
    expect(await run(samples)).toMatchObject({ starts: [29.6, 99.7], given: [null, 'fr'] });
    expect((await run(samples, 50)).starts).toEqual([99.7]);
  });
});

describe('resampling', () => {
  it.each([8000, 22_050, 44_100, 48_000, 96_000])(
    'keeps a tone from %i Hz, in pieces of any size',
    (rate) => {
      const [input, resample, pieces] = [tone(1, 1000, rate), resamplerFrom(rate), []];
      for (let at = 0, size = 1; at < input.length; at += size++)
        pieces.push(resample(input.subarray(at, at + size)));
      const [output, wanted] = [joined(pieces), tone(1, 1000)];
      expect(SAMPLE_RATE - output.length).toBeLessThan(20);
      expect(loudness(output.map((x, at) => x - wanted[at]))).toBeLessThan(0.005);
    },
  );

  it('leaves out what is too high to keep', () => {
    expect(loudness(resamplerFrom(48_000)(tone(1, 12_000, 48_000)))).toBeLessThan(0.005);
  });
});

describe('a sound file', () => {
  const wav = wavOf(joined([hiss(20, 0), tone(1, 440), hiss(9, 0)]));

  it('is read from any moment', async () => {
    const sound = await openSound(fileOf(wav));
    const samples = joined(await collect(sound.from(19.5, expect.unreachable)));
    expect([sound.seconds, samples.length / SAMPLE_RATE]).toEqual([30, 10.5]);
    expect(samples.findIndex((x) => x !== 0)).toBe(SAMPLE_RATE / 2 + 1);
  });

  it('is read past damage, past a decoder that the browser has taken back, and as far as it goes', async () => {
    const bytes = await readFile(new URL('fixtures/memo.m4a', import.meta.url));
    const memo = fileOf(bytes);
    await expect(openSound(memo)).rejects.toThrow('This browser cannot decode');
    let isTakenBack = false;
    registerDecoder(
      class extends CustomAudioDecoder {
        static supports = () => true;
        init() {}
        flush() {}
        close() {}
        decode({ timestamp }) {
          if (timestamp > 1 && timestamp < 1.1) throw new Error('Damaged.');
          if (timestamp > 5 && !isTakenBack && (isTakenBack = true)) throw new Error('Taken back.');
          const data = new Float32Array(1024).fill(0.5);
          this.onSample(
            new AudioSample({ data, format: 'f32', numberOfChannels: 1, sampleRate: 44_100, timestamp }),
          );
        }
      },
    );
    const [sound, damage] = [await openSound(memo), []];
    const samples = joined(await collect(sound.from(0, (seconds) => damage.push(seconds))));
    expect(damage).toEqual([expect.closeTo(1, 1)]);
    expect(samples.length / SAMPLE_RATE).toBeCloseTo(sound.seconds, 1);
    const levels = [0.5, 1.5, 2.5, 5.5].map((seconds) => samples[seconds * SAMPLE_RATE]);
    expect(levels).toEqual([0.5, 0, 0.5, 0.5].map((level) => expect.closeTo(level)));

    const cut = await openSound(fileOf(bytes.subarray(0, -4000)));
    expect(joined(await collect(cut.from(2, expect.unreachable))).length / SAMPLE_RATE).toBeGreaterThan(2);
    expect(cut.seconds).toBeCloseTo(sound.seconds, 1);
  });

  it.each([new Uint8Array(), Buffer.from('#!AMR\n'.repeat(99))])('says so if it is none', async (bytes) => {
    await expect(openSound(fileOf(bytes))).rejects.toMatchObject({
      code: 'bad-input',
      message: /damaged, or is not/,
    });
  });

  it('is not blamed for a locked diary', async () => {
    const read = () => Promise.reject(new DiaryError('locked', 'Locked.'));
    await expect(openSound({ size: 99, read })).rejects.toMatchObject({ code: 'locked' });
  });
});
