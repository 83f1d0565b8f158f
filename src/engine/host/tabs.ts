import type { IndexingStatus, Topic } from './events.ts';

export type TabMessage =
  | { type: 'changed'; topic: Topic }
  /** Asks every tab to close the diary, for work that needs it alone. */
  | { type: 'close' }
  /** From the one tab that indexes, and the request that it say so again. */
  | { type: 'indexing'; status: IndexingStatus }
  | { type: 'ask-indexing' }
  | { type: 'index-stored' };

/** Messages between the engines of this origin's tabs. None carries anything that the user wrote. */
export interface Tabs {
  /** Reaches every tab but this one. */
  post(message: TabMessage): void;
  listen(listener: (message: TabMessage) => void): () => void;
}

export function connectTabs(): Tabs {
  const channel = new BroadcastChannel('whenabouts-engine');
  return {
    post: (message) => channel.postMessage(message),
    listen(listener) {
      const onMessage = (event: MessageEvent<TabMessage>): void => listener(event.data);
      channel.addEventListener('message', onMessage);
      return () => channel.removeEventListener('message', onMessage);
    },
  };
}
