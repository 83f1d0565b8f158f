import type { Release } from '../../memory/mutex.ts';
import type { Settings } from '../../memory/settings.ts';
import type { SearchIndex } from '../../search/types.ts';
import type { DeviceStore, Stores } from '../../store/types.ts';
import type { EngineContext } from '../context.ts';
import type { EngineEvent, IndexingStatus, Topic } from '../events.ts';
import { holdLock, tryLock } from '../locks.ts';
import type { TabMessage, Tabs } from '../tabs.ts';
import { type Backlog, IndexKeeper } from './index-keeper.ts';
import { Indexer, notePurgeOwed } from './indexer.ts';
import { throttle } from './throttle.ts';

const INDEXER_LOCK = 'whenabouts-indexer';
/** How long a reader waits for a backlog before it takes the index as it stands. */
const BACKLOG_PATIENCE_MS = 1500;
const STATUS_INTERVAL_MS = 250;
const BACKLOG_REFRESH_MS = 1500;
/** A tab that does not index loads the whole index to see new vectors, so it does so seldom. */
const RELOAD_INTERVAL_MS = 15_000;

export interface IndexingServices extends Pick<EngineContext, 'encoder' | 'announce' | 'listen'> {
  device: DeviceStore;
  tabs: Tabs;
  emit(event: EngineEvent): void;
}

/**
 * Indexing as one tab sees it. Every tab keeps an index in memory and applies the diary's changes to it.
 * The tab that holds a Web Lock also embeds and stores; when it closes, the next in line takes over.
 */
export class Indexing {
  readonly #services: IndexingServices;
  readonly #settings: () => Promise<Settings>;
  readonly #keeper: IndexKeeper;
  readonly #closing = new AbortController();
  readonly #stopListening: (() => void)[];
  readonly #elected: Promise<void>;
  readonly #publishing = throttle(() => this.#publish(), STATUS_INTERVAL_MS);
  readonly #refreshing = throttle(() => this.#tellPage('memories'), BACKLOG_REFRESH_MS);
  readonly #reloading = throttle(() => this.#reload(), RELOAD_INTERVAL_MS);
  #status: IndexingStatus = { phase: 'reading', done: 0, total: 0, secondsLeft: null, problem: null };
  #releaseLead: Release | null = null;
  #indexer: Indexer | null = null;
  #knowledgeRead: Promise<void> = Promise.resolve();
  #wasGivenUnfinished = false;

  constructor(stores: Stores, services: IndexingServices, settings: () => Promise<Settings>) {
    this.#services = services;
    this.#settings = settings;
    this.#elected = this.#elect();
    const mayWrite = (): Promise<boolean> => this.#elected.then(() => this.#releaseLead !== null);
    this.#keeper = new IndexKeeper(stores, mayWrite, (backlog) => this.#onBacklog(backlog));
    this.#stopListening = [
      services.listen((topic) => this.#onTopic(topic)),
      services.tabs.listen((message) => this.#onMessage(message)),
    ];
  }

  status(): IndexingStatus {
    return this.#status;
  }

  async index(): Promise<SearchIndex> {
    await this.#keeper.live();
    await this.#knowledgeRead;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const impatience = new Promise<void>((resolve) => {
      timer = setTimeout(() => {
        this.#wasGivenUnfinished = true;
        resolve();
      }, BACKLOG_PATIENCE_MS);
    });
    await Promise.race([this.#keeper.catchUp(), impatience]).finally(() => clearTimeout(timer));
    return (await this.#keeper.live()).index;
  }

  async repair(damaged: SearchIndex): Promise<void> {
    await this.#keeper.repair(damaged);
    this.#indexer?.wake();
  }

  async flush(): Promise<void> {
    await this.#keeper.catchUp();
    await (await this.#keeper.live()).flush();
  }

  /** Runs a deletion, and then has every trace of what it deleted taken out of the stored index. */
  async purgeAfter(deletion: () => Promise<void>): Promise<void> {
    // Noted before, in case of a crash; and after, in case the indexing tab purged too early.
    await notePurgeOwed(this.#services.device);
    await deletion();
    await notePurgeOwed(this.#services.device);
    this.#services.announce('memories');
    await this.#indexer?.purgeIfOwed();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const stop of this.#stopListening) stop();
    await this.#elected;
    this.#indexer?.stop();
    await this.#keeper.close();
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
    this.#indexer = new Indexer({
      keeper: this.#keeper,
      encoder: this.#services.encoder,
      device: this.#services.device,
      isPaused: async () => (await this.#settings()).isIndexingPaused,
      onStatus: (status) => this.#setStatus(status),
      onStored: () => {
        this.#services.tabs.post({ type: 'index-stored' });
        this.#tellPage('index');
      },
    });
  }

  #onTopic(topic: Topic): void {
    if (topic === 'memories') this.#keeper.noteChange();
    if (topic === 'knowledge') {
      // If the facts cannot be read, search goes on with those it had.
      this.#knowledgeRead = this.#keeper
        .live()
        .then((live) => live.refreshKnowledge())
        .catch(console.error);
    }
    if (topic === 'memories' || topic === 'settings' || topic === 'encoder') this.#indexer?.wake();
  }

  #onMessage(message: TabMessage): void {
    if (this.#indexer) {
      if (message.type === 'ask-indexing') this.#publish();
    } else if (message.type === 'index-stored') {
      this.#reloading.ask();
    } else if (message.type === 'indexing') {
      const hasFinishedBacklog = message.status.phase === 'done' && this.#status.secondsLeft !== null;
      if (hasFinishedBacklog) this.#reloading.now();
      this.#setStatus(message.status);
    }
  }

  #onBacklog({ done, total }: Backlog): void {
    if (this.#indexer) this.#setStatus({ phase: 'reading', done, total, secondsLeft: null, problem: null });
    if (!this.#wasGivenUnfinished) return;
    if (done < total) return this.#refreshing.ask();
    this.#wasGivenUnfinished = false;
    this.#refreshing.now();
  }

  #reload(): void {
    this.#keeper.reload().then(() => this.#tellPage('index'), console.error);
  }

  #setStatus(status: IndexingStatus): void {
    const isNewPhase = status.phase !== this.#status.phase;
    this.#status = status;
    if (isNewPhase) this.#publishing.now();
    else this.#publishing.ask();
  }

  #publish(): void {
    const message = { type: 'indexing', status: this.#status } as const;
    this.#services.emit(message);
    if (this.#indexer) this.#services.tabs.post(message);
  }

  #tellPage(topic: Topic): void {
    this.#services.emit({ type: 'changed', topic });
  }
}
