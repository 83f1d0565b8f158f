import { memoryBytes, offer } from './offer.ts';

const SETTLED_RESULTS = '[aria-label="Results"][aria-busy="false"]';

/** Counts the engine's answers that were ranked with the query's vectors. */
let fullAnswers = 0;
let lastKey = { at: 0, fullAnswers: 0 };
let longTasksMs: number[] = [];
let awaited: Promise<number> = Promise.resolve(0);

globalThis.Worker = class extends Worker {
  constructor(...args: ConstructorParameters<typeof Worker>) {
    super(...args);
    this.addEventListener('message', ({ data }: MessageEvent<{ value?: { value?: { gate?: unknown } } }>) => {
      if (data.value?.value?.gate) fullAnswers += 1;
    });
  }
};

addEventListener('keydown', (event) => void (lastKey = { at: event.timeStamp, fullAnswers }), true);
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

function showsAnswerAfter(answers: number): boolean {
  return fullAnswers > answers && document.querySelector(SETTLED_RESULTS) !== null;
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
    const before = fullAnswers;
    await enter(text);
    return paintedWith(() => showsAnswerAfter(before) && document.querySelector('article') !== null);
  },

  expectKey(): void {
    const armedAt = performance.now();
    awaited = paintedWith(() => lastKey.at > armedAt && showsAnswerAfter(lastKey.fullAnswers));
  },

  keyToPaintMs: async () => (await awaited) - lastKey.at,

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
