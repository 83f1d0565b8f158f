import { Tokenizer } from '@huggingface/tokenizers';
import { parseManifest, readJson } from '../manifest.ts';
import { type Runtime, wrongResults } from '../runtime.ts';
import { write } from './decoding.ts';
import { type Hearing, type Listener, SAMPLE_RATE, WINDOW_SECONDS } from './hearing.ts';
import { SpeechManifestSchema } from './manifest.ts';
import { openNetwork, type Step } from './network.ts';
import { heardNothing, phrasesOf } from './phrases.ts';
import { bestOf, TOKENS } from './tokens.ts';

/** Above this chance that nobody speaks, nothing is written. */
const MOST_DOUBT = 0.5;
/** Added to the logit of the language so far, so that one mumbled window does not change it. */
const LANGUAGE_LEAD = 2;
/** A short window is much quicker, and good enough for a clear sentence. */
const CHECK_SECONDS = 2;

/** Rejects unless it hears the pack's own sentence: a faulty driver can give wrong words without any error. */
export async function openListener(runtime: Runtime): Promise<Listener> {
  const manifest = parseManifest(SpeechManifestSchema, runtime.manifest);
  const { languages, check } = manifest;
  const network = await openNetwork(runtime, manifest);
  const tokenizer = new Tokenizer(await readJson(runtime, manifest.tokenizer), {});
  const spell = (tokens: number[]): string =>
    tokenizer.decode(tokens, { clean_up_tokenization_spaces: false });
  const checkBytes = Uint8Array.from(await runtime.read(check.sound));
  const checkSamples = Float32Array.from(new Int16Array(checkBytes.buffer), (sample) => sample / 2 ** 15);

  function hear(samples: Float32Array, languageSoFar: string | null): Promise<Hearing> {
    const seconds = samples.length / SAMPLE_RATE;
    return network(samples, WINDOW_SECONDS, async (step) => {
      const logits = await step(TOKENS.start);
      const doubt = Math.exp((logits[TOKENS.noSpeech] as number) - bestOf(logits).total);
      if (doubt > MOST_DOUBT) return { ...heardNothing(seconds), language: null };
      const { best } = bestOf(
        Float32Array.from(
          languages,
          (code, at) =>
            (logits[TOKENS.firstLanguage + at] as number) + (code === languageSoFar ? LANGUAGE_LEAD : 0),
        ),
      );
      await step(TOKENS.firstLanguage + best);
      const heard = phrasesOf(await write(step), seconds, spell);
      return { ...heard, language: heard.phrases.length > 0 ? (languages[best] ?? null) : null };
    });
  }

  async function firstWords(step: Step): Promise<string> {
    for (const token of [TOKENS.start, TOKENS.firstLanguage, TOKENS.transcribe]) await step(token);
    const tokens: number[] = [];
    for (const _word of check.words.split(' '))
      tokens.push(bestOf(await step(tokens.at(-1) ?? TOKENS.noTimes), 0, TOKENS.end).best);
    return spell(tokens).trim();
  }

  const words = await network(checkSamples, CHECK_SECONDS, firstWords);
  if (words.toLowerCase() !== check.words.toLowerCase()) throw wrongResults();
  return { modelId: manifest.id, hear, rehearse: () => hear(checkSamples, null) };
}
