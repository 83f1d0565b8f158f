import type { Encoder } from '../memory/encoding.ts';
import type { Backend } from './manifest.ts';
import type { DownloadProgress } from './model-cache.ts';

export interface StartSettings {
  threads: number;
  /** Has the runtime write to the console where it placed each node. */
  isVerbose?: boolean;
}

export type Started = Pick<Encoder, 'modelId' | 'batchSize'>;

/** The encoder's worker, called in this order. A worker serves one back end, and a failed start is final. */
export interface EncoderEndpoint extends Pick<Encoder, 'encodePassages' | 'encodeQuery'> {
  /** The browser frees this lock if the worker dies, and the worker frees it if it loses its GPU. */
  holdLife(lockName: string): Promise<void>;
  /** Returns whether everything is now kept for use offline. */
  fetch(backend: Backend, onProgress: (progress: DownloadProgress) => void): Promise<boolean>;
  /** Rejects unless the model gives the right vectors for its test sentences. */
  start(settings: StartSettings): Promise<Started>;
}
