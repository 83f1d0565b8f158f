import { delay } from 'es-toolkit';
import { hasCode, messageOf } from '../../../base/errors.ts';
import type { Attachment } from '../../../diary/memory.ts';
import type { Supervisor } from '../../../models/supervisor.ts';
import { giveWay } from '../../../store/db/write-queue.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { FilesStatus } from '../../host/events.ts';
import type { FileReader } from './file-reader.ts';
import { readFile } from './read-file.ts';
import { READERS } from './readers.ts';

/** Looking for work reads a key for every attachment, and every save while typing asks for it. */
const SURVEY_INTERVAL_MS = 1000;
const BUSY_SURVEY_INTERVAL_MS = 10_000;
const INDEXING_POLL_MS = 250;
const RETRY_MS = 20_000;
/** The longest that a timer can be. */
const UNTIL_WOKEN_MS = 2 ** 31 - 1;

export interface QueuePorts {
  diary: DiaryStore;
  models: Supervisor;
  isPaused(): Promise<boolean>;
  isIndexing(): boolean;
  onStatus(status: FilesStatus | null): void;
}

interface Task {
  reader: FileReader;
  file: Attachment;
}

/** In the tab that indexes: reads the attachments that no reader has finished, whenever indexing has nothing to do. */
export class FileQueue {
  readonly #ports: QueuePorts;
  readonly #readers: FileReader[];
  readonly #stopping = new AbortController();
  readonly #files = new Map<string, Attachment>();
  /** Those whose pack may be in memory on the queue's account. */
  readonly #used = new Set<FileReader>();
  #resting = new AbortController();
  /** The next is the last. */
  #tasks: Task[] = [];
  #done = 0;
  #isStale = true;
  #surveyedAt = 0;

  constructor(ports: QueuePorts, readers = READERS) {
    this.#ports = ports;
    this.#readers = readers;
    void this.#run();
  }

  wake(): void {
    this.#isStale = true;
    this.#resting.abort();
  }

  stop(): void {
    this.#stopping.abort();
    this.#resting.abort();
  }

  async #run(): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      const restMs = await this.#step().catch((error: unknown) => {
        // A pack says for itself why it has failed, and is left out from now on.
        const isExplained = hasCode(error, 'cancelled') || hasCode(error, 'model-unavailable');
        this.#isStale = true;
        this.#report({ problem: isExplained ? null : messageOf(error) });
        return isExplained ? SURVEY_INTERVAL_MS : RETRY_MS;
      });
      await delay(restMs, this.#resting).catch(() => {});
      this.#resting = new AbortController();
    }
    await this.#unloadPacks();
  }

  /** Returns how long to rest. */
  async #step(): Promise<number> {
    if (this.#untilSurveyMs() <= 0) await this.#survey();
    const task = this.#tasks.at(-1);
    if (task && !this.#isUsable(task.reader)) {
      await this.#survey();
      return 0;
    }
    this.#report();
    if (!task || (await this.#ports.isPaused())) {
      await this.#unloadPacks();
      if (!task) this.#done = 0;
      return Math.max(0, this.#untilSurveyMs());
    }
    if (!(await this.#awaitTurn(task.reader)) || !(await this.#read(task))) return 0;
    this.#tasks = this.#tasks.filter(
      ({ reader, file }) => reader !== task.reader || file.id !== task.file.id,
    );
    this.#done += 1;
    // More may have come meanwhile, and the bar must not vanish between the two.
    if (this.#tasks.length === 0) await this.#survey();
    return 0;
  }

  #read({ reader, file }: Task): Promise<boolean> {
    const { diary, models } = this.#ports;
    this.#used.add(reader);
    return readFile(reader, file, {
      diary,
      models,
      signal: this.#stopping.signal,
      mayGoOn: async ({ reached, extent }) => {
        if (this.#untilSurveyMs() <= 0) await this.#survey();
        this.#report({ share: extent > 0 ? Math.min(1, reached / extent) : 0 });
        // A new PDF does not wait for the end of an hour's recording.
        return this.#tasks.at(-1)?.reader === reader && this.#awaitTurn(reader);
      },
    });
  }

  /** Waits while entries are being saved or indexed. False if the reading is to stop. */
  async #awaitTurn(reader: FileReader): Promise<boolean> {
    await giveWay();
    while (!this.#stopping.signal.aborted && this.#isUsable(reader) && !(await this.#ports.isPaused())) {
      if (!this.#ports.isIndexing()) return true;
      await delay(INDEXING_POLL_MS);
    }
    return false;
  }

  #untilSurveyMs(): number {
    const interval = this.#tasks.length > 0 ? BUSY_SURVEY_INTERVAL_MS : SURVEY_INTERVAL_MS;
    return this.#isStale ? this.#surveyedAt + interval - Date.now() : UNTIL_WOKEN_MS;
  }

  async #survey(): Promise<void> {
    const { fileTexts } = this.#ports.diary;
    this.#isStale = false;
    this.#surveyedAt = Date.now();
    const tasks: Task[][] = [];
    // The last reader first, so that a file that arrives meanwhile is never queued for a later one alone.
    for (const reader of this.#readers.filter((each) => this.#isUsable(each)).reverse()) {
      const ids = await fileTexts.unfinished(reader.name);
      const unknown = ids.filter((id) => !this.#files.has(id));
      for (const file of await fileTexts.describe(unknown)) this.#files.set(file.id, file);
      const files = ids.flatMap((id) => this.#files.get(id) ?? []).filter((file) => reader.accepts(file));
      tasks.push(files.sort((a, b) => b.size - a.size).map((file) => ({ reader, file })));
    }
    this.#tasks = tasks.flat();
  }

  /** A pack that is still downloading must not hold up the other readers. */
  #isUsable({ pack }: FileReader): boolean {
    if (!pack) return true;
    const { isOn, phase, isStored } = this.#ports.models.pack(pack).status();
    return isOn && phase !== 'failed' && (isStored || phase !== 'loading');
  }

  async #unloadPacks(): Promise<void> {
    const runners = [...this.#used].flatMap(({ pack }) => (pack ? this.#ports.models.pack(pack) : []));
    this.#used.clear();
    for (const runner of runners) if (runner.current()) await runner.unload();
  }

  #report({ share = 0, problem = null }: { share?: number; problem?: string | null } = {}): void {
    if (this.#stopping.signal.aborted) return;
    const task = this.#tasks.at(-1);
    const total = this.#done + this.#tasks.length;
    this.#ports.onStatus(task ? { done: this.#done + share, total, problem } : null);
  }
}
