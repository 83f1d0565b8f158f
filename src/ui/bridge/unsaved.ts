type Save = () => Promise<void>;

const savers = new Set<Save>();

/** Registers a way to store text and files that are still only on screen. It must reject if they are not safe. */
export function registerUnsaved(save: Save): () => void {
  savers.add(save);
  return () => savers.delete(save);
}

/** Stores all that is pending in this tab, before a lock or an update. Rejects if any could not be stored. */
export async function saveUnsaved(): Promise<void> {
  await Promise.all([...savers].map((save) => save()));
}
