/** What the page and the service worker ask of each other, and what each question is answered with. */
interface Answers {
  'take-shared-text': string | null;
  /** To a waiting version: take over. False if some tab could not save its text. */
  update: boolean;
  /** To a tab: whether its unsaved text is now stored. */
  save: boolean;
}

export type Question = keyof Answers;

interface Recipient {
  postMessage(message: unknown, transfer: Transferable[]): void;
}

/** Sends a question with a port for the answer. Gives `fallback` if none comes in time. */
export function ask<Q extends Question>(
  recipient: Recipient,
  question: Q,
  patience: { ms: number; fallback: Answers[Q] },
): Promise<Answers[Q]> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    const timer = setTimeout(() => resolve(patience.fallback), patience.ms);
    port1.onmessage = (event: MessageEvent<Answers[Q]>) => {
      clearTimeout(timer);
      port1.close();
      resolve(event.data);
    };
    recipient.postMessage(question, [port2]);
  });
}
