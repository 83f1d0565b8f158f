import { createMemory } from '../../../src/diary/memory.ts';
import type { InputFile } from '../../../src/formats/types.ts';
import { timeMs } from '../statistics.ts';
import { linkEngine } from './engine-link.ts';
import { offer } from './offer.ts';

/** About as often as the editor saves for someone who types in bursts. */
const SAVE_EVERY_MS = 300;

const linking = linkEngine();
const picker = document.body.appendChild(Object.assign(document.createElement('input'), { type: 'file' }));
let isSaving = false;

function picked(): InputFile[] {
  return Array.from(picker.files ?? [], (blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
}

export const importBench = offer({
  async pauseEmbedding(): Promise<void> {
    await (await linking).settings.update({ isIndexingPaused: true });
  },

  expectFolder(isFolder: boolean): void {
    picker.webkitdirectory = isFolder;
  },

  async preview(entries: number): Promise<number> {
    const engine = await linking;
    return timeMs(async () => {
      const { counts } = await engine.imports.preview(crypto.randomUUID(), picked());
      if (counts.new !== entries) throw new Error(`The preview has ${counts.new} entries, not ${entries}.`);
    });
  },

  run: () => timeMs(async () => (await linking).imports.run(crypto.randomUUID(), picked())),

  /** Saves a growing entry time after time, until it is stopped or has saved so often. */
  async keepSaving(most: number): Promise<number[]> {
    const engine = await linking;
    const times: number[] = [];
    let memory = createMemory({ when: '2024-05-06' });
    for (isSaving = true; isSaving && times.length < most; ) {
      const edit = { ...memory, text: `${memory.text}We cleared the shed. ` };
      times.push(
        await timeMs(async () => {
          ({ memory } = await engine.memories.save(edit));
        }),
      );
      await new Promise((resume) => setTimeout(resume, SAVE_EVERY_MS));
    }
    return times;
  },

  stopSaving(): void {
    isSaving = false;
  },
});
