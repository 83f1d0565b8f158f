import type { Page } from '@playwright/test';
import type { Promises } from './promises.ts';
import { newText, sampleBackup, sampleExport } from './samples.ts';
import { button, chooseBackup, follow, startTurningLockOff, startTurningLockOn } from './steps.ts';

/** Work that the app has been set to. `finish` waits until the app confirms it, and notes what was promised. */
interface Work {
  name: string;
  finish(): Promise<void>;
}

/** Does what a user would, up to the moment that the app begins to store something. */
export type Activity = (page: Page, promises: Promises) => Promise<Work>;

const SAVES_PER_ENTRY = 4;

const write: Activity = async (page, promises) => {
  await follow(page, 'Settings');
  await follow(page, 'Write');
  const editor = page.getByRole('textbox', { name: 'Entry text' });
  await editor.click();
  return {
    name: 'writing',
    async finish() {
      for (let saves = 0, text = ''; saves < SAVES_PER_ENTRY; saves++) {
        const more = `${newText()} `;
        await page.keyboard.insertText(more);
        text += more;
        await editor.getByText(more.trim()).waitFor();
        await page.getByText('Saved', { exact: true }).waitFor();
        promises.confirm([text]);
      }
    },
  };
};

const importFile: Activity = async (page, promises) => {
  const { file, texts } = sampleExport();
  await follow(page, 'Settings');
  await follow(page, 'Import');
  await page.locator('input[type=file]').first().setInputFiles(file);
  await button(page, /^Import [\d,]+ /).click();
  return {
    name: 'importing',
    async finish() {
      await page.getByRole('heading', { name: /^Imported/ }).waitFor();
      promises.confirm(texts);
    },
  };
};

const restore: Activity = async (page, promises) => {
  const { file, texts, film } = await sampleBackup();
  await follow(page, 'Settings');
  await chooseBackup(page, file);
  await button(page, /^(Restore|Merge into my diary)$/).click();
  return {
    name: 'restoring',
    async finish() {
      await page.getByRole('heading', { name: 'The backup is restored' }).waitFor();
      promises.confirm(texts);
      promises.files.set(film.id, film.hash);
      await button(page, 'Done').click();
    },
  };
};

const switchLock: Activity = async (page, promises) => {
  const willBeOn = !promises.isLockOn;
  await follow(page, 'Settings');
  promises.isLockOn = null;
  await (willBeOn ? startTurningLockOn(page) : startTurningLockOff(page));
  // Deriving the key comes first and stores nothing, so the clock starts when the copying does.
  const finished = button(page, willBeOn ? 'Lock now' : 'Set a passphrase');
  await page
    .getByRole('progressbar', { name: /crypting/ })
    .or(finished)
    .first()
    .waitFor();
  return {
    name: `turning the lock ${willBeOn ? 'on' : 'off'}`,
    async finish() {
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      await finished.waitFor();
      promises.isLockOn = willBeOn;
    },
  };
};

export const ACTIVITIES = { write, importFile, restore, switchLock };
