type Area = 'localStorage' | 'sessionStorage';

// Browsers throw when storage is blocked or full. Only conveniences are kept here, so the app goes on without.

export function recall(area: Area, key: string): string | null {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** The value is stored in the clear, so it must say nothing of the diary. Null removes it. */
export function remember(area: Area, key: string, value: string | null): void {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, value);
  } catch {
    return;
  }
}
