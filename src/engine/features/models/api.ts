import type { PackRunner } from '../../../models/pack-runner.ts';
import type { BackendChoice } from '../../../models/status.ts';
import { defineApi } from '../../host/context.ts';

/** All of it works while the diary is locked. Changes are announced under the topic `encoder`. */
export const createEncoderApi = defineApi(({ models, encoder }) => {
  /** The reader goes where the encoder does, and never starts without it. */
  async function inBoth(
    change: (runner: Pick<PackRunner, 'retry' | 'choose' | 'testDevice'>) => Promise<void>,
  ): Promise<void> {
    await change(encoder);
    if (encoder.status().phase === 'ready') await change(models.pack('reader'));
  }

  /** Speech follows too, if it is on this device. It is let go again, and loaded when a recording needs it. */
  async function inAll(change: Parameters<typeof inBoth>[0]): Promise<void> {
    await inBoth(change);
    const speech = models.pack('speech');
    if (speech.status().isStored) await change(speech);
    if (speech.current()) await speech.unload();
  }

  return {
    status: async () => encoder.status(),
    retry: () => inBoth((runner) => runner.retry()),
    choose: (choice: BackendChoice) => inAll((runner) => runner.choose(choice)),
    testDevice: () => inAll((runner) => runner.testDevice()),
    /** When a page was last left in the ordinary way, in milliseconds since 1970, or 0. */
    noteLastExit: async (at: number) => models.noteLastExit(at),
  };
});
