// An entry holds nothing that a chunk could import: see tools/app/worker-entries.ts.
import { servePack } from '../endpoint.ts';
import { openPictureReader } from './picture-reader.ts';

servePack(openPictureReader);
