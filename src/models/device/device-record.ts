import * as v from 'valibot';

export interface DeviceStore {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
}

const VERSION = 1;

const OutcomeSchema = v.union([
  v.object({ passagesPerSecond: v.number(), queryMs: v.number() }),
  v.object({ problem: v.string() }),
]);

const RecordSchema = v.object({
  version: v.literal(VERSION),
  choice: v.picklist(['auto', 'wasm', 'webgpu']),
  test: v.nullable(v.object({ wasm: OutcomeSchema, webgpu: OutcomeSchema })),
  /** A start that has not finished. If the next visit finds it, the page did not live through it. */
  starting: v.nullable(v.object({ backend: v.picklist(['wasm', 'webgpu']), at: v.number() })),
  crashes: v.object({ wasm: v.number(), webgpu: v.number() }),
});

/** What is known of one pack on this device. It is in no backup, since another device would differ. */
export type DeviceRecord = v.InferOutput<typeof RecordSchema>;

const FRESH: DeviceRecord = {
  version: VERSION,
  choice: 'auto',
  test: null,
  starting: null,
  crashes: { wasm: 0, webgpu: 0 },
};

/** Keeps the record in memory too, so that a full disk costs only the memory of it. */
export class DeviceRecords {
  readonly #device: DeviceStore;
  readonly #key: string;
  #record = FRESH;
  #isStoreUsable = true;

  constructor(device: DeviceStore, key: string) {
    this.#key = key;
    this.#device = device;
  }

  async read(): Promise<DeviceRecord> {
    if (!this.#isStoreUsable) return this.#record;
    const stored = await this.#device.get(this.#key).catch(() => undefined);
    if (v.is(RecordSchema, stored)) this.#record = stored;
    // A later release's record is neither read nor overwritten.
    else if (v.is(v.object({ version: v.number() }), stored)) this.#isStoreUsable = stored.version <= VERSION;
    return this.#record;
  }

  async update(change: Partial<DeviceRecord>): Promise<void> {
    this.#record = { ...(await this.read()), ...change };
    if (!this.#isStoreUsable) return;
    await this.#device.set(this.#key, this.#record).catch(() => {
      this.#isStoreUsable = false;
    });
  }
}
