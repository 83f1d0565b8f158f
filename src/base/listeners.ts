export interface Listeners<News> {
  /** Returns the way to stop. */
  listen: (listener: (news: News) => void) => () => void;
  tell: (news: News) => void;
}

export function createListeners<News = void>(): Listeners<News> {
  const listeners = new Set<(news: News) => void>();
  return {
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    tell: (news) => listeners.forEach((listener) => listener(news)),
  };
}
