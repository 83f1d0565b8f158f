/** Held by the page that makes a recording. Whoever gets it next finds the recording finished, or rescues it. */
export const takeLock = (fileId: string): string => `whenabouts-recording-${fileId}`;
