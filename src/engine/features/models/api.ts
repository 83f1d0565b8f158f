import type { PackRunner } from '../../../models/pack-runner.ts';
import type { PackStatus } from '../../../models/status.ts';
import type { EngineContext } from '../../host/context.ts';

/** All of it works while the diary is locked. Changes are announced under the topic `encoder`. */
export interface EncoderApi extends Pick<PackRunner, 'retry' | 'choose' | 'testDevice'> {
  status(): Promise<PackStatus>;
  /** When a page was last left in the ordinary way, in milliseconds since 1970, or 0. */
  noteLastExit(at: number): Promise<void>;
}

export function createEncoderApi({ models, encoder }: EngineContext): EncoderApi {
  return {
    status: async () => encoder.status(),
    retry: () => encoder.retry(),
    choose: (choice) => encoder.choose(choice),
    testDevice: () => encoder.testDevice(),
    noteLastExit: async (at) => models.noteLastExit(at),
  };
}
