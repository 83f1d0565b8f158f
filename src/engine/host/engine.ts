import { createListeners } from '../../base/listeners.ts';
import { holdLock } from '../../base/locks.ts';
import { Supervisor } from '../../models/supervisor.ts';
import type { Vault, Written } from '../../store/types.ts';
import { readersOf } from '../features/search/readers.ts';
import { encodersOf } from '../indexing/encoders.ts';
import { loadSearchCode } from '../indexing/open-index.ts';
import type { EngineContext } from './context.ts';
import type { EngineEvent, Topic } from './events.ts';
import { createJobs } from './jobs.ts';
import { type ClosableDiary, openDiary } from './open-diary.ts';
import { connectTabs } from './tabs.ts';

/** Shared by every tab that has the diary open; exclusive for work that needs it alone. */
const OPEN_LOCK = 'whenabouts-open';
const CLOSE_REMINDER_MS = 500;

/** What each write to the store makes stale. */
const TOPICS: Record<Written, Topic | null> = {
  memories: 'memories',
  'file-texts': 'files',
  settings: 'settings',
  imports: 'imports',
  'linked-folders': 'linked',
  'linked-ledger': null,
  facts: 'knowledge',
  proposals: 'knowledge',
  'name-edits': 'knowledge',
  tests: 'teach',
  log: 'teach',
  recordings: 'recordings',
  views: null,
};

export interface Engine extends EngineContext {
  /** Opens the diary if it can, which sets indexing going, and loads the models while its index loads. */
  start(): void;
}

export function createEngine(vault: Vault, emit: (event: EngineEvent) => void): Engine {
  const tabs = connectTabs();
  const { listen, tell } = createListeners<Topic>();
  const models = new Supervisor(vault.device, (pack, change) => {
    hear('packs');
    // Searches are run again when a reader comes or goes, but not at each step of its download.
    if (pack === 'text' || 'phase' in change || 'isOn' in change) hear('encoder');
  });
  const encoder = models.pack('text');
  const readers = readersOf(models, listen);
  let opening: Promise<ClosableDiary> | null = null;

  function announce(topic: Topic): void {
    tabs.post({ type: 'changed', topic });
    hear(topic);
  }

  function hear(topic: Topic): void {
    tell(topic);
    emit({ type: 'changed', topic });
    if (topic === 'lock') void openIfAble();
  }

  async function openAnew(): Promise<ClosableDiary> {
    const release = await holdLock(OPEN_LOCK, 'shared');
    try {
      const stores = await vault.stores();
      return openDiary(
        stores,
        { device: vault.device, models, encoders: encodersOf(models), readers, tabs, emit, announce, listen },
        release,
      );
    } catch (error) {
      release();
      throw error;
    }
  }

  async function open(): Promise<ClosableDiary> {
    const attempt = (opening ??= openAnew());
    try {
      const opened = await attempt;
      if ((await vault.stores()).diary === opened.diary) return opened;
    } catch (error) {
      // A diary that has been locked must not leave its index in memory.
      if (opening === attempt) void close();
      throw error;
    }
    if (opening === attempt) await close();
    return open();
  }

  async function close(): Promise<void> {
    const closing = opening;
    opening = null;
    await closing?.then(
      (opened) => opened.close(),
      () => {},
    );
  }

  /** Why it cannot be opened is for the next call from the page to report. */
  function openIfAble(): Promise<ClosableDiary | null> {
    return open().catch(() => null);
  }

  /** Opening again queues behind the exclusive work, and resumes indexing after it. */
  function makeWay(): void {
    void close().then(openIfAble);
  }

  async function exclusively<T>(work: () => Promise<T>): Promise<T> {
    const granted = holdLock(OPEN_LOCK, 'exclusive');
    const askAll = (): void => {
      tabs.post({ type: 'close' });
      makeWay();
    };
    askAll();
    // A tab that was still starting missed the first request.
    const reminder = setInterval(askAll, CLOSE_REMINDER_MS);
    const release = await granted.finally(() => clearInterval(reminder));
    try {
      return await work();
    } finally {
      release();
    }
  }

  vault.onWrite((written) => {
    if (TOPICS[written]) announce(TOPICS[written]);
  });
  tabs.listen((message) => {
    if (message.type === 'changed') hear(message.topic);
    if (message.type === 'changed' && message.topic === 'packs') void models.switches.read();
    if (message.type === 'close') makeWay();
  });

  function start(): void {
    // A failure shows when the index is asked for.
    loadSearchCode().catch(() => {});
    void openIfAble().then(() => models.start());
  }

  return { vault, models, encoder, open, announce, listen, exclusively, start, ...createJobs(emit) };
}
