export interface PackEntry {
  /** One of `TASKS`. */
  task: string;
  /** Built with the app, started with the diary and never unloaded. Any other pack is loaded at its first use. */
  isAlwaysLoaded: boolean;
  /** An estimate of what one worker takes, runtime included. */
  memoryMb: number;
  /** Names its choice of back end and its crashes in the device's store. */
  recordKey: string;
}

/** Every pack. Its manifest is `models/NAME/manifest.json`. */
export const PACKS = {
  text: { task: 'text-encoder', isAlwaysLoaded: true, memoryMb: 200, recordKey: 'encoder' },
} as const satisfies Record<string, PackEntry>;

export type PackName = keyof typeof PACKS;
export const PACK_NAMES = Object.keys(PACKS) as PackName[];
export const ALWAYS_LOADED = PACK_NAMES.filter((name) => PACKS[name].isAlwaysLoaded);
