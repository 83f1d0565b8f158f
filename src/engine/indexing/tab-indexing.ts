import { delay, throttle } from 'es-toolkit';
import { holdLock, type Release, tryLock } from '../../base/locks.ts';
import type { Settings } from '../../diary/settings.ts';
import type { SearchIndex } from '../../search/search-index.ts';
import type { DeviceStore, DiaryStore, Stores } from '../../store/types.ts';
import type { FileQueue } from '../features/files/file-queue.ts';
import type { EngineContext } from '../host/context.ts';
import type { EngineEvent, IndexingStatus, Topic } from '../host/events.ts';
import type { TabMessage, Tabs } from '../host/tabs.ts';
import { type Backlog, ChangeFollower } from './change-follower.ts';
import { EmbeddingLoop, notePurgeOwed } from './embedding-loop.ts';
import type { Encoders } from './encoders.ts';

const INDEXER_LOCK = 'whenabouts-indexer';
/** How long a reader waits for a backlog before it takes the index as it stands. */
const BACKLOG_PATIENCE_MS = 1500;
const STATUS_INTERVAL_MS = 250;
const BACKLOG_REFRESH_MS = 1500;
/** A tab that does not index loads the whole index to see new vectors, so it does so seldom. */
const RELOAD_INTERVAL_MS = 15_000;

export interface IndexingServices extends Pick<EngineContext, 'models' | 'announce' | 'listen'> {
  encoders: Encoders;
  device: DeviceStore;
  tabs: Tabs;
  emit(event: EngineEvent): void;
}

/**
 * Indexing as one tab sees it. Every tab keeps an index in memory and applies the diary's changes to it.
 * The tab that holds a Web Lock also embeds and stores; when it closes, the next in line takes over.
 */
export class TabIndexing {
  readonly #diary: DiaryStore;
  readonly #services: IndexingServices;
  readonly #settings: () => Promise<Settings>;
  readonly #follower: ChangeFollower;
  readonly #closing = new AbortController();
  readonly #stopListening: (() => void)[];
  readonly #elected: Promise<void>;
  readonly #publishing = throttle(() => this.#publish(), STATUS_INTERVAL_MS);
  readonly #refreshing = throttle(() => this.#tellPage('memories'), BACKLOG_REFRESH_MS);
  readonly #reloading = throttle(() => this.#reload(), RELOAD_INTERVAL_MS);
  #status: IndexingStatus = { phase: 'reading', done: 0, total: 0, secondsLeft: null, problem: null };
  #releaseLead: Release | null = null;
  #loop: EmbeddingLoop | null = null;
  #files: FileQueue | null = null;
  #knowledgeRead: Promise<void> = Promise.resolve();
  #wasGivenUnfinished = false;

  constructor(stores: Stores, services: IndexingServices, settings: () => Promise<Settings>) {
    this.#diary = stores.diary;
    this.#services = services;
    this.#settings = settings;
    this.#elected = this.#elect();
    this.#follower = new ChangeFollower(stores, {
      mayWrite: () => this.#elected.then(() => this.#releaseLead !== null),
      onProgress: (backlog) => this.#onBacklog(backlog),
    });
    this.#stopListening = [
      services.listen((topic) => this.#onTopic(topic)),
      services.tabs.listen((message) => this.#onMessage(message)),
    ];
  }

  status(): IndexingStatus {
    return this.#status;
  }

  async index(): Promise<SearchIndex> {
    await this.#follower.index();
    await this.#knowledgeRead;
    const waiting = new AbortController();
    const impatience = delay(BACKLOG_PATIENCE_MS, waiting).then(() => {
      this.#wasGivenUnfinished = true;
    });
    await Promise.race([this.#follower.catchUp(), impatience]).finally(() => waiting.abort());
    return this.#follower.index();
  }

  async repair(damaged: SearchIndex): Promise<void> {
    await this.#follower.repair(damaged);
    this.#loop?.wake();
  }

  async flush(): Promise<void> {
    await this.#follower.catchUp();
    await this.#follower.flush();
  }

  /** Runs a deletion, and then has every trace of what it deleted taken out of the stored index. */
  async purgeAfter(deletion: () => Promise<void>): Promise<void> {
    // Noted before, in case of a crash; and after, in case the indexing tab purged too early.
    await notePurgeOwed(this.#services.device);
    await deletion();
    await notePurgeOwed(this.#services.device);
    this.#services.announce('memories');
    await this.#loop?.purgeIfOwed();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const stop of this.#stopListening) stop();
    await this.#elected;
    this.#loop?.stop();
    this.#files?.stop();
    await this.#follower.close();
    for (const pending of [this.#publishing, this.#refreshing, this.#reloading]) pending.cancel();
    this.#releaseLead?.();
  }

  async #elect(): Promise<void> {
    const release = await tryLock(INDEXER_LOCK);
    if (release) return this.#lead(release);
    this.#services.tabs.post({ type: 'ask-indexing' });
    holdLock(INDEXER_LOCK, 'exclusive', this.#closing.signal).then(
      (granted) => {
        if (this.#closing.signal.aborted) return granted();
        this.#reloading.cancel();
        // The index loaded so far writes nowhere.
        this.#reload();
        this.#lead(granted);
      },
      () => {},
    );
  }

  #lead(release: Release): void {
    this.#releaseLead = release;
    const isPaused = async (): Promise<boolean> => (await this.#settings()).isIndexingPaused;
    this.#startFileQueue(isPaused).catch(console.error);
    this.#loop = new EmbeddingLoop({
      follower: this.#follower,
      encoders: this.#services.encoders,
      device: this.#services.device,
      isPaused,
      onStatus: (status) => this.#setStatus(status),
      onStored: () => {
        this.#services.tabs.post({ type: 'index-stored' });
        this.#tellPage('index');
      },
    });
  }

  /** The first screen need not wait for its code. */
  async #startFileQueue(isPaused: () => Promise<boolean>): Promise<void> {
    await this.#follower.index().catch(() => {});
    const { FileQueue } = await import('../features/files/file-queue.ts');
    if (this.#closing.signal.aborted) return;
    this.#files = new FileQueue({
      diary: this.#diary,
      models: this.#services.models,
      isPaused,
      isIndexing: () => this.#status.phase === 'reading' || this.#status.phase === 'embedding',
      onStatus: (files) => {
        if (files || this.#status.files) this.#setStatus({ ...this.#status, files });
      },
    });
  }

  #onTopic(topic: Topic): void {
    if (topic === 'memories') this.#follower.noteChange();
    // If the facts cannot be read, search goes on with those it had.
    if (topic === 'knowledge') this.#knowledgeRead = this.#follower.refreshKnowledge().catch(console.error);
    if (topic === 'memories' || topic === 'settings' || topic === 'encoder') this.#loop?.wake();
    if (['memories', 'files', 'settings', 'packs'].includes(topic)) this.#files?.wake();
  }

  #onMessage(message: TabMessage): void {
    if (this.#loop) {
      if (message.type === 'ask-indexing') this.#publish();
    } else if (message.type === 'index-stored') {
      this.#reloading();
    } else if (message.type === 'indexing') {
      const hasFinishedBacklog = message.status.phase === 'done' && this.#status.secondsLeft !== null;
      if (hasFinishedBacklog) {
        this.#reloading();
        this.#reloading.flush();
      }
      this.#setStatus(message.status);
    }
  }

  #onBacklog({ done, total }: Backlog): void {
    if (this.#loop) this.#setStatus({ phase: 'reading', done, total, secondsLeft: null, problem: null });
    if (!this.#wasGivenUnfinished) return;
    this.#wasGivenUnfinished = done < total;
    this.#refreshing();
    if (done === total) this.#refreshing.flush();
  }

  #reload(): void {
    this.#follower.reload().then(() => this.#tellPage('index'), console.error);
  }

  #setStatus(status: IndexingStatus): void {
    const isNewPhase = status.phase !== this.#status.phase;
    this.#status = { files: this.#status.files ?? null, ...status };
    this.#publishing();
    if (isNewPhase) this.#publishing.flush();
  }

  #publish(): void {
    const message = { type: 'indexing', status: this.#status } as const;
    this.#services.emit(message);
    if (this.#loop) this.#services.tabs.post(message);
  }

  #tellPage(topic: Topic): void {
    this.#services.emit({ type: 'changed', topic });
  }
}
