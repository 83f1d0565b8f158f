// An entry holds nothing that a chunk could import: see tools/app/worker-entries.ts.
import { servePdfs } from './endpoint.ts';

servePdfs();
