// An entry holds nothing that a chunk could import: see tools/app/worker-entries.ts.
import './endpoint.ts';
