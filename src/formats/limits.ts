const MB = 2 ** 20;
const GB = 2 ** 30;

/** Each lies far above real exports. Past one, the import is refused before anything is unpacked. */
export const LIMITS = {
  files: 500_000,
  /** A ZIP in a ZIP in a ZIP. Notion's exports need two. */
  archiveDepth: 3,
  unpackedBytes: 200 * GB,
  /** Unpacked bytes for each packed byte. Prose gives about 3, and JSON about 10. */
  expansion: 200,
  /** Below this size an archive may expand by any ratio. */
  expansionFloorBytes: 64 * MB,
  /** One text, CSV or JSON file, which is read whole. ENEX files and attachments are streamed. */
  documentBytes: 256 * MB,
  /** All such files together. */
  allDocumentsBytes: 1 * GB,
  /** Levels of HTML elements or JSON values. */
  markupDepth: 512,
};

export function sizeText(bytes: number): string {
  return bytes >= GB ? `${Math.round(bytes / GB)} GB` : `${Math.round(bytes / MB)} MB`;
}
