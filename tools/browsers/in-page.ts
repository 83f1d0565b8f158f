// Sent to the page as text, so `inPage` may use nothing from outside itself.

/** Each gives false until what it needs is on the screen. */
export interface PageActions {
  shows(selector: string, text: string): boolean;
  press(selector: string, name: string): boolean;
  /** Replaces what a field holds, and leaves the focus there. */
  insert(label: string, text: string): boolean;
  chooseFile(name: string, content: string): boolean;
  /** Keeps the next download in the page: WebKit's driver cannot answer a dialog that asks where to save it. */
  catchDownload(): boolean;
  /** As base64. */
  caughtDownload(): Promise<string | false>;
}

export function inPage(): PageActions {
  const page = window as { caught?: Blob };
  const all = (selector: string): HTMLElement[] =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter((one) => one.getClientRects().length > 0);
  const nameOf = (element: HTMLElement): string =>
    (element.ariaLabel ?? ((element as HTMLInputElement).labels?.[0] ?? element).innerText).trim();

  return {
    shows: (selector, text) => all(selector)[0]?.innerText.includes(text) ?? false,
    press(selector, name) {
      const target = all(selector).find((one) => nameOf(one).includes(name) && !one.matches(':disabled'));
      target?.click();
      return target !== undefined;
    },
    insert(label, text) {
      const field = all('input, [role=textbox]').find((one) => nameOf(one) === label);
      field?.focus();
      if (field instanceof HTMLInputElement) field.select();
      return document.activeElement === field && document.execCommand('insertText', false, text);
    },
    chooseFile(name, content) {
      const input = document.querySelector<HTMLInputElement>('input[type=file]');
      if (!input) return false;
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      input.files = transfer.files;
      input.dispatchEvent(new Event('change', { bubbles: true }));
      return true;
    },
    catchDownload() {
      URL.createObjectURL = (blob) => {
        page.caught = blob as Blob;
        return 'blob:caught';
      };
      HTMLAnchorElement.prototype.click = function () {
        if (!this.download) HTMLElement.prototype.click.call(this);
      };
      return true;
    },
    async caughtDownload() {
      if (!page.caught) return false;
      const bytes = new Uint8Array(await page.caught.arrayBuffer());
      return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    },
  };
}
