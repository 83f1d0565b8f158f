import type { BackendChoice } from '../../../models/status.ts';
import { defineApi } from '../../host/context.ts';

/** All of it works while the diary is locked. Changes are announced under the topic `encoder`. */
export const createEncoderApi = defineApi(({ models, encoder }) => ({
  status: async () => encoder.status(),
  retry: () => encoder.retry(),
  choose: (choice: BackendChoice) => encoder.choose(choice),
  testDevice: () => encoder.testDevice(),
  /** When a page was last left in the ordinary way, in milliseconds since 1970, or 0. */
  noteLastExit: async (at: number) => models.noteLastExit(at),
}));
