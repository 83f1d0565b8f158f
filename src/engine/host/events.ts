/** What a change makes stale. The page refetches the queries that name the topic. */
export type Topic =
  | 'memories'
  | 'index'
  | 'files'
  | 'knowledge'
  | 'settings'
  | 'lock'
  | 'encoder'
  | 'packs'
  | 'imports'
  | 'linked'
  | 'recordings'
  | 'teach'
  | 'backup';

/** How far the reading of attachments has come. `done` includes a share of the file in hand. */
export interface FilesStatus {
  done: number;
  total: number;
  /** Why it has stopped. A file's own fault is noted on that file instead. */
  problem: string | null;
}

export interface IndexingStatus {
  /** `reading` makes entries findable by keyword; `embedding` makes them findable by meaning. */
  phase: 'reading' | 'waiting-for-model' | 'embedding' | 'paused' | 'no-model' | 'failed' | 'done';
  done: number;
  total: number;
  secondsLeft: number | null;
  /** Why it has stopped, in the phases `no-model` and `failed`. */
  problem: string | null;
  /** While any attachment waits to be read. */
  files?: FilesStatus | null;
}

/** How far a long job such as an import or a backup has come. The page picks the id when it starts the job. */
export interface JobProgress {
  jobId: string;
  label: string;
  done: number;
  total: number | null;
}

export type EngineEvent =
  | { type: 'changed'; topic: Topic }
  | { type: 'indexing'; status: IndexingStatus }
  | { type: 'job'; progress: JobProgress }
  /** The worker died and a new one has taken its place. */
  | { type: 'restarted' };
