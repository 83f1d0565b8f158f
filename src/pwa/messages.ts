/** The two builds of ONNX Runtime. A device fetches only the one that it uses. */
export type Runtime = 'wasm' | 'webgpu';

/** What the page and the service worker ask of each other, and what each question is answered with. */
export interface Answers {
  /** Whether these runtimes are now in the cache. */
  'keep-runtimes': boolean;
  'take-shared-text': string | null;
  /** To a waiting version: take over. False if some tab could not save its text. */
  update: boolean;
  /** To a tab: whether its unsaved text is now stored. */
  save: boolean;
}

export type Message =
  { type: 'keep-runtimes'; runtimes: Runtime[] } | { type: 'take-shared-text' | 'update' | 'save' };

interface Recipient {
  postMessage(message: unknown, transfer: Transferable[]): void;
}

/** Sends a question with a port for the answer. Gives `fallback` if none comes in time. */
export function ask<M extends Message>(
  recipient: Recipient,
  message: M,
  patience: { ms: number; fallback: Answers[M['type']] },
): Promise<Answers[M['type']]> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    const timer = setTimeout(() => resolve(patience.fallback), patience.ms);
    port1.onmessage = (event: MessageEvent<Answers[M['type']]>) => {
      clearTimeout(timer);
      port1.close();
      resolve(event.data);
    };
    recipient.postMessage(message, [port2]);
  });
}
