import { DiaryError } from '../../../base/errors.ts';
import type { Listener } from '../../../models/speech/hearing.ts';
import { openSound } from '../../../models/speech/sound.ts';
import { transcribe } from '../../../models/speech/transcribe.ts';
import type { FileJob, Step } from '../files/file-reader.ts';

export const MAX_MINUTES = 240;
/** Sound that ends this far short of the length that its file gives has been cut off. */
const MISSING_SECONDS = 2;

const NOTES = {
  tooLong: `Only its first ${MAX_MINUTES} minutes are written down.`,
  damaged: 'Part of its sound is damaged or missing, and is not written down.',
};

export async function* readSpeech({ content, soFar, models }: FileJob): AsyncGenerator<Step> {
  const sound = await openSound(content);
  if (!sound) return;
  const extent = Math.min(sound.seconds, 60 * MAX_MINUTES);
  let { note, modelId, reached } = soFar;
  const samples = sound.from(reached, () => (note = NOTES.damaged));
  // Asked for at each window: a silent file needs no model, and the pack may be unloaded in between.
  const hear: Listener['hear'] = async (window, language) => {
    const listener = await models.pack('speech').load();
    modelId = listener.modelId;
    return listener.hear(window, language);
  };

  try {
    const from = { seconds: reached, language: soFar.language ?? null };
    for await (const { phrases, seconds, language } of transcribe(samples, from, hear)) {
      reached = seconds;
      const isAtLimit = reached >= extent && sound.seconds > extent;
      if (isAtLimit) note = NOTES.tooLong;
      yield { parts: phrases, reached, extent, note, modelId, language: language ?? undefined };
      if (isAtLimit) return;
    }
    if (reached === 0) throw new DiaryError('bad-input', 'It holds no sound.');
    if (extent - reached > MISSING_SECONDS) yield { parts: [], reached, extent, note: NOTES.damaged };
  } finally {
    await samples.return(null);
    sound.close();
  }
}
