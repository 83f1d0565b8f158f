import { configure } from '@zip.js/zip.js/lib/zip-core-native.js';

// This code already runs in a worker, and the content security policy forbids the library's blob workers.
configure({ useWebWorkers: false });

export {
  ERR_SPLIT_ZIP_FILE,
  type FileEntry,
  Reader,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-native.js';
