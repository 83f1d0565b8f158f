import { timeMs } from '../statistics.ts';
import { linkEngine, until } from './engine-link.ts';
import { offer } from './offer.ts';

declare const showDirectoryPicker: () => Promise<FileSystemDirectoryHandle>;

const linking = linkEngine();

export const linkedBench = offer({
  /** From the picker's answer, through the preview, until every note can be found by its words. */
  async link(notes: number): Promise<number> {
    const [engine, folder] = await Promise.all([linking, showDirectoryPicker()]);
    await engine.settings.update({ isIndexingPaused: true });
    return timeMs(async () => {
      await engine.linked.offer(crypto.randomUUID(), folder);
      const count = await engine.linked.link(crypto.randomUUID(), folder);
      if (count !== notes) throw new Error(`The folder has ${count} notes, not ${notes}.`);
      await until(async () => (await engine.browse.facets()).folders[0]?.count === notes);
    });
  },

  rescan: () => timeMs(async () => (await linking).linked.rescan()),

  async untilFound(word: string): Promise<void> {
    const engine = await linking;
    await until(async () => (await engine.search.find({ text: `"${word}"` })).hits.length > 0);
  },
});
