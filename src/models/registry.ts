export interface PackEntry {
  /** One of `TASKS`. */
  task: string;
  /** Built with the app, started with the diary and never unloaded. Any other pack is loaded at its first use. */
  isAlwaysLoaded: boolean;
  /** Never unloaded to make room for another, since every search needs it at once. */
  staysLoaded?: boolean;
  /** An estimate of what one worker takes, runtime included. */
  memoryMb: number;
  /** Names its choice of back end and its crashes in the device's store. */
  recordKey: string;
  /** For a pack that stays off until the user switches it on: its name, what it is for, and its files' size. */
  offer?: { title: string; benefit: string; bytes: number };
}

/** Every pack. Its manifest is `models/NAME/manifest.json`. */
export const PACKS = {
  text: { task: 'text-encoder', isAlwaysLoaded: true, memoryMb: 200, recordKey: 'encoder' },
  reader: { task: 'reader', isAlwaysLoaded: true, memoryMb: 130, recordKey: 'reader' },
  languages: {
    task: 'multilingual-encoder',
    isAlwaysLoaded: false,
    staysLoaded: true,
    memoryMb: 350,
    recordKey: 'languages',
    offer: {
      title: 'Other languages',
      benefit: 'Finds entries by meaning in about 50 languages, whichever of them you search in.',
      bytes: 131e6,
    },
  },
  careful: {
    task: 'careful-reader',
    isAlwaysLoaded: false,
    memoryMb: 600,
    recordKey: 'careful',
    offer: {
      title: 'Careful reading',
      benefit: 'Two larger models read the best few entries, and answer more questions. It is slower.',
      bytes: 345e6,
    },
  },
  speech: {
    task: 'speech',
    isAlwaysLoaded: false,
    memoryMb: 350,
    recordKey: 'speech',
    offer: {
      title: 'Speech',
      benefit: 'Writes down what is said in recordings and videos, so that you can read and search it.',
      bytes: 82e6,
    },
  },
  pictures: {
    task: 'picture-reader',
    isAlwaysLoaded: false,
    memoryMb: 200,
    recordKey: 'pictures',
    offer: {
      title: 'Words in pictures',
      benefit: 'Reads the print in photos, screenshots and scanned PDFs, so that it can be searched.',
      bytes: 13e6,
    },
  },
} as const satisfies Record<string, PackEntry>;

export type PackName = keyof typeof PACKS;
export const PACK_NAMES = Object.keys(PACKS) as PackName[];
export type OfferedPack = {
  [Name in PackName]: (typeof PACKS)[Name] extends { offer: object } ? Name : never;
}[PackName];
export const OFFERED_PACKS = PACK_NAMES.filter((name): name is OfferedPack => 'offer' in PACKS[name]);
export const ALWAYS_LOADED = PACK_NAMES.filter((name) => PACKS[name].isAlwaysLoaded);
