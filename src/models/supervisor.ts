import { delay, sumBy } from 'es-toolkit';
import type { InTurn } from '../base/locks.ts';
import { coresFor } from './device/choose-backends.ts';
import { CrashGuard } from './device/crash-guard.ts';
import { DeviceRecords, type DeviceStore } from './device/device-record.ts';
import { probeGpu } from './device/gpu.ts';
import { KEPT_PACKS } from './kept-packs.ts';
import { PackRunner } from './pack-runner.ts';
import { WorkQueue } from './queue.ts';
import { PACKS, type PackEntry, type PackName } from './registry.ts';
import type { PackStatus } from './status.ts';
import { PackSwitches } from './switches.ts';
import { TASKS, type Task } from './tasks.ts';
import { spawnWorker } from './worker-client.ts';

/** A page that has not said by now how its last visit ended never will: its engine was restarted. */
const EXIT_REPORT_WAIT_MS = 3000;

type ModelOf<Name extends PackName> = ReturnType<(typeof TASKS)[(typeof PACKS)[Name]['task']]['connect']>;

export interface Machine {
  packs: Record<string, PackEntry>;
  threads: number;
  poolSize: number;
  budgetMb: number;
  /** Among all the tabs. */
  inTurn: InTurn;
  probeGpu: typeof probeGpu;
  spawn: typeof spawnWorker;
  kept: typeof KEPT_PACKS;
}

function thisBrowser(): Machine {
  // Only Chromium tells its memory.
  const { deviceMemory: gigabytes = 4 } = navigator as { deviceMemory?: number };
  // In Firefox, a model with more than one thread now and then never finishes loading.
  const canShare = crossOriginIsolated && !navigator.userAgent.includes('Firefox/');
  const inTurn = ((work) => navigator.locks.request('whenabouts-model-starting', work)) as InTurn;
  return {
    packs: PACKS,
    ...coresFor(navigator.hardwareConcurrency, canShare),
    budgetMb: (1024 * gigabytes) / 4,
    inTurn,
    probeGpu,
    spawn: spawnWorker,
    kept: KEPT_PACKS,
  };
}

/** Runs every pack, with one queue for their work and one budget for their memory. */
export class Supervisor {
  readonly switches: PackSwitches;
  readonly #packs: (PackEntry & { name: string; runner: PackRunner })[];
  readonly #budgetMb: number;
  /** When a page was last closed or reloaded in the ordinary way. */
  noteLastExit = (_at: number): void => {};

  /** `onChange` is told of whatever changes in a pack's status. */
  constructor(
    device: DeviceStore,
    onChange: (pack: string, change: Partial<PackStatus>) => void,
    machine = thisBrowser(),
  ) {
    this.#budgetMb = machine.budgetMb;
    const queue = new WorkQueue();
    const reportedExit = new Promise<number>((resolve) => (this.noteLastExit = resolve));
    const lastExit = (): Promise<number> =>
      Promise.race([reportedExit, delay(EXIT_REPORT_WAIT_MS).then(() => 0)]);
    const makeRoom = (): Promise<void> => this.#makeRoom();
    this.#packs = Object.entries(machine.packs).map(([name, entry]) => {
      const task = TASKS[entry.task as keyof typeof TASKS] as unknown as Task;
      const records = new DeviceRecords(device, entry.recordKey);
      const guard = new CrashGuard(records, machine.inTurn, lastExit);
      const poolRecords = new DeviceRecords(device, `${entry.recordKey}-pool`);
      const poolGuard = new CrashGuard(poolRecords, machine.inTurn, lastExit);
      const room = (): number =>
        Math.floor((this.#budgetMb - this.#usedMb() - this.#pooledMb()) / entry.memoryMb);
      const ports = { ...machine, name, task, records, guard, poolGuard, makeRoom, room };
      return {
        ...entry,
        name,
        runner: new PackRunner(
          { ...ports, spawn: () => machine.spawn(task, queue), onChange: (change) => onChange(name, change) },
          !entry.offer,
        ),
      };
    });
    this.switches = new PackSwitches(
      this.#packs.filter(({ offer }) => offer),
      device,
      machine.kept,
    );
  }

  pack<Name extends PackName>(name: Name): PackRunner<ModelOf<Name>> {
    return this.#packs.find((pack) => pack.name === name)?.runner as unknown as PackRunner<ModelOf<Name>>;
  }

  /** Loads the packs that are always loaded, each once the one before it has. A failure shows in its status. */
  async start(): Promise<void> {
    try {
      for (const { isAlwaysLoaded, runner } of this.#packs) if (isAlwaysLoaded) await runner.load();
    } catch {
      // Those after it wait for the next call.
    }
    await this.switches.resume();
  }

  #usedMb(): number {
    return sumBy(this.#packs, ({ memoryMb, runner }) => {
      const { phase, backends } = runner.status();
      return memoryMb * (phase === 'loading' ? 1 : new Set(Object.values(backends ?? {})).size);
    });
  }

  /** Pools take what the packs leave, and shrink when those need it. */
  #pooledMb(): number {
    return sumBy(this.#packs, ({ memoryMb, runner }) => memoryMb * runner.pooledCount());
  }

  /** A pack that does not fit even beside those that are always loaded is started all the same. */
  async #makeRoom(): Promise<void> {
    const optional = this.#packs.flatMap(({ isAlwaysLoaded, staysLoaded, runner }) =>
      isAlwaysLoaded || staysLoaded ? [] : runner,
    );
    for (const oldest of optional.sort((a, b) => a.lastUse - b.lastUse)) {
      if (this.#usedMb() > this.#budgetMb && oldest.current()) await oldest.unload();
    }
  }
}
