import { oneAtATime } from '../base/locks.ts';
import type { DeviceStore } from './device/device-record.ts';
import type { KEPT_PACKS } from './kept-packs.ts';
import type { PackRunner } from './pack-runner.ts';

interface Switched {
  name: string;
  recordKey: string;
  runner: PackRunner;
}

const keyOf = ({ recordKey }: Switched): string => `${recordKey}-is-on`;

/** Which optional packs the user has switched on. The choice belongs to the device, and is in no backup. */
export class PackSwitches {
  readonly #packs: Switched[];
  readonly #device: DeviceStore;
  readonly #kept: typeof KEPT_PACKS;
  readonly #inTurn = oneAtATime();

  constructor(packs: Switched[], device: DeviceStore, kept: typeof KEPT_PACKS) {
    this.#packs = packs;
    this.#device = device;
    this.#kept = kept;
    void this.read();
  }

  /** Takes up what is stored, which another tab may have changed. */
  read(): Promise<void> {
    return this.#inTurn(async () => {
      for (const pack of this.#packs) {
        const stored = await this.#device.get(keyOf(pack)).catch(() => pack.runner.status().isOn);
        await this.#apply(pack, stored === true);
      }
    });
  }

  /** True only if that is stored: not for a pack that was never on, nor if the choice cannot be read. */
  isSwitchedOff(name: string): Promise<boolean> {
    return this.#inTurn(async () => {
      const pack = this.#packs.find((each) => each.name === name);
      return pack !== undefined && (await this.#device.get(keyOf(pack)).catch(() => null)) === false;
    });
  }

  /** Switching on starts the download, and does not wait for it. Switching off frees the pack's files. */
  set(name: string, isOn: boolean): Promise<void> {
    return this.#inTurn(async () => {
      const pack = this.#packs.find((each) => each.name === name);
      if (!pack || pack.runner.status().isOn === isOn) return;
      // First, so that a full disk has room for the choice.
      if (!isOn) await this.#apply(pack, false);
      await this.#device.set(keyOf(pack), isOn);
      if (!isOn) return;
      await this.#apply(pack, true);
      void pack.runner.retry();
    });
  }

  /** Resolves once the choices are known, and carries on with any download that was cut short. */
  resume(): Promise<void> {
    return this.#inTurn(async () => {
      for (const { runner } of this.#packs) if (!runner.status().isStored) runner.load().catch(() => {});
    });
  }

  async #apply({ name, runner }: Switched, isOn: boolean): Promise<void> {
    if (isOn === runner.status().isOn) return;
    if (isOn) runner.switchOn(await this.#kept.has(name));
    else await runner.switchOff(() => this.#kept.forget(name));
  }
}
