import type { Page } from '@playwright/test';

/**
 * Makes the page's folder picker give a folder on disk. No test can press the picker's own dialog, but a folder that
 * is dropped on a page yields the same kind of handle, with the same permission to read.
 */
export async function answerPickerWith(page: Page, folder: string): Promise<void> {
  await page.evaluate(`{
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const take = (event) => { event.preventDefault(); event.stopImmediatePropagation(); };
    addEventListener('dragover', take, options);
    const handle = new Promise((resolve) => addEventListener('drop', (event) => {
      take(event);
      listening.abort();
      resolve(event.dataTransfer.items[0].getAsFileSystemHandle());
    }, options));
    window.showDirectoryPicker = () => handle;
  }`);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 10, y: 10, data });
  }
  await session.detach();
}
