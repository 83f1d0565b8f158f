import { PICTURE_READER } from './ocr/task.ts';
import type { Priority } from './queue.ts';
import { CAREFUL_READER, READER } from './reading/task.ts';
import { SPEECH } from './speech/task.ts';
import type { Speed } from './status.ts';
import { MULTILINGUAL_ENCODER, TEXT_ENCODER } from './text/task.ts';

/** What a task's worker offers: a plain object of methods, and of facts that can be cloned. */
export type Model = { readonly modelId: string };
export type Facts<M> = Model & { [Key in keyof M as M[Key] extends CallableFunction ? never : Key]: M[Key] };

/** Runs work on the model in its turn. A query fails if the model is away; other work waits and is tried again. */
export type Call<M> = <T>(priority: Priority, work: (model: M) => Promise<T>) => Promise<T>;

/** The engine's side of a kind of model. */
export interface Task<M extends Model = Model> {
  /** Starts the script that calls `servePack`. */
  createWorker(): Worker;
  /** `lanes` is how many calls for indexing keep its workers busy. */
  connect(facts: Facts<M>, call: Call<M>, lanes: number): M;
  /** On WASM, each of its workers has one thread, and a pool of them takes a backlog. */
  isPooled?: boolean;
  /** Only a task that can time itself is given WebGPU. */
  measure?(this: void, facts: Facts<M>, model: M): Promise<Speed>;
}

export const TASKS = {
  'text-encoder': TEXT_ENCODER,
  'multilingual-encoder': MULTILINGUAL_ENCODER,
  reader: READER,
  'careful-reader': CAREFUL_READER,
  'picture-reader': PICTURE_READER,
  speech: SPEECH,
};
