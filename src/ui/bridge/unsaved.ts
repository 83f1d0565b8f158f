type Save = () => Promise<void>;

const savers = new Set<Save>();

/** Registers a way to store text that is still only on screen. It must reject if the text is not safe. */
export function registerUnsaved(save: Save): () => void {
  savers.add(save);
  return () => savers.delete(save);
}

/** Stores all of this tab's unsaved text, before a lock or an update. Rejects if any could not be stored. */
export async function saveUnsaved(): Promise<void> {
  await Promise.all([...savers].map((save) => save()));
}
