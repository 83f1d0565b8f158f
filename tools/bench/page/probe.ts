import { memoryBytes, offer } from './offer.ts';

type Stage = 'first' | 'full' | 'checked';

/** Each has been ranked with the query's vectors. */
const STAGES: Record<Stage, string> = {
  first: ':is([data-ranked="roughly"], [data-ranked="fully"])',
  full: '[data-ranked="fully"]',
  checked: '[data-ranked="fully"][aria-busy="false"]',
};

let keyAt = 0;
let longTasksMs: number[] = [];
let awaited: Promise<number[]> = Promise.resolve([]);

addEventListener('keydown', (event) => void (keyAt = event.timeStamp), true);
new PerformanceObserver((list) =>
  longTasksMs.push(...list.getEntries().map((task) => task.duration)),
).observe({
  type: 'longtask',
});

/** Resolves just after the first frame that is drawn with the condition true. */
function paintedWith(condition: () => boolean): Promise<number> {
  return new Promise((painted) => {
    const look = (): void => {
      if (condition()) setTimeout(() => painted(performance.now()));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

function paintedAt(stage: Stage, text: string): Promise<number> {
  const results = `[aria-label="Results"][data-for="${CSS.escape(text)}"]${STAGES[stage]} article`;
  return paintedWith(() => document.querySelector(results) !== null);
}

/** Types at the first moment that the page allows, with no round trip to the driver. */
async function enter(text: string): Promise<void> {
  const box = (): HTMLInputElement | null => document.querySelector('input[type="search"]');
  await paintedWith(() => box() !== null);
  box()?.select();
  document.execCommand('insertText', false, text);
}

/** Watches the real app from inside its page. It runs before the app's own scripts. */
export const probe = offer({
  /** Returns the time from the start of the page's load until results ranked by every signal are painted. */
  async search(text: string): Promise<number> {
    await enter(text);
    const at = await paintedAt('full', text);
    await paintedAt('checked', text);
    return at;
  },

  /** `text` is what the next key will complete. */
  expectKey(text: string): void {
    awaited = Promise.all([paintedAt('first', text), paintedAt('full', text), paintedAt('checked', text)]);
  },

  async keyToPaintMs(): Promise<Record<'first' | 'full', number>> {
    const [first = 0, full = 0] = await awaited;
    return { first: first - keyAt, full: full - keyAt };
  },

  takeLongTasksMs(): number[] {
    const taken = longTasksMs;
    longTasksMs = [];
    return taken;
  },

  /** The page's scripts and the engine's entry, as sent over the wire. The engine's lazy parts are not seen. */
  scriptBytes: () =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter((entry) => entry.name.endsWith('.js'))
      .reduce((sum, entry) => sum + entry.encodedBodySize, 0),

  memoryBytes,
});
