import type { Encoder } from '../../diary/encoding.ts';
import type { Settings } from '../../diary/settings.ts';
import type { PackRunner } from '../../models/pack-runner.ts';
import type { Supervisor } from '../../models/supervisor.ts';
import type { SearchIndex } from '../../search/search-index.ts';
import type { SearchRequest, SearchResponse } from '../../search/types.ts';
import type { DiaryStore, Vault } from '../../store/types.ts';
import type { IndexingStatus, JobProgress, Topic } from './events.ts';

/** A search as the page asks for it: the engine knows the time and the hemisphere. */
export type Question = Omit<SearchRequest, 'now' | 'hemisphere' | 'limit'> &
  Partial<Pick<SearchRequest, 'now' | 'limit'>>;

/** The unlocked diary with its index. Ask the context for it on every call: a lock or a restore replaces it. */
export interface OpenDiary {
  readonly diary: DiaryStore;
  settings(): Promise<Settings>;
  /**
   * The index, caught up with the diary and the approved facts. Behind a very long backlog it is given as
   * it stands, and the page is told of `memories` as the rest arrives.
   */
  index(): Promise<SearchIndex>;
  /** The results once the readers have checked them. */
  search(question: Question): Promise<SearchResponse>;
  /** The first response, which waits for no reader. */
  find(question: Question): Promise<SearchResponse>;
  /** As `search`, but it rejects with `cancelled` once `find` is asked for another text. */
  check(question: Question): Promise<SearchResponse>;
  /** As `find`, for nobody: it ends no check, and does not count as a search. */
  rehearse(question: Question): Promise<unknown>;
  /** When `find` was last called, in milliseconds since 1970, or 0. */
  searchedAt(): number;
  indexingStatus(): IndexingStatus;
  /** Stores the index as it stands, so that it can be copied. */
  flushIndex(): Promise<void>;
  /** Deletes memories for good: from the diary, its history, the index and the log. */
  purge(ids: string[]): Promise<void>;
  /** Erases a file that a memory no longer has, and from the index all that was read from it. */
  eraseAttachment(id: string, attachmentId: string): Promise<void>;
}

export interface Job {
  readonly signal: AbortSignal;
  report(progress: Omit<JobProgress, 'jobId'>): void;
}

/** What each part of the engine's API is given. */
export interface EngineContext {
  readonly vault: Vault;
  readonly models: Supervisor;
  /** The pack that embeds the diary and its queries. */
  readonly encoder: PackRunner<Encoder>;
  /** Throws `locked` while the diary is. */
  open(): Promise<OpenDiary>;
  /** Tells every tab, this one included, of a change other than a write to the diary, which announces itself. */
  announce(topic: Topic): void;
  /** Hears the announcements of every tab. Returns the way to stop. */
  listen(listener: (topic: Topic) => void): () => void;
  /**
   * Closes the index in every tab, dropping all that is held in memory, and keeps it closed while the work
   * runs. The work must use `vault.stores()`, since `open()` waits for it to end.
   */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
  /** Runs a long job that the page can watch and cancel by its id. */
  runJob<T>(jobId: string, work: (job: Job) => Promise<T>): Promise<T>;
  cancelJob(jobId: string): void;
}

type Methods = Record<string, (...args: never[]) => Promise<unknown>>;

/** A feature's part of the API, whose type is that of its methods. Each is async, as the page's calls are. */
export function defineApi<Api extends Methods>(create: (context: EngineContext) => Api): typeof create {
  return create;
}
