import type { EngineContext } from '../context.ts';
import type { BackendChoice, EncoderStatus } from '../encoder/status.ts';

/** All of it works while the diary is locked. Changes are announced under the topic `encoder`. */
export interface EncoderApi {
  status(): Promise<EncoderStatus>;
  retry(): Promise<void>;
  choose(choice: BackendChoice): Promise<void>;
  testDevice(): Promise<void>;
  /** When a page was last left in the ordinary way, in milliseconds since 1970, or 0. */
  noteLastExit(at: number): Promise<void>;
}

export function createEncoderApi({ encoder }: EngineContext): EncoderApi {
  return {
    status: async () => encoder.status(),
    retry: () => encoder.retry(),
    choose: (choice) => encoder.choose(choice),
    testDevice: () => encoder.testDevice(),
    noteLastExit: async (at) => encoder.noteLastExit(at),
  };
}
