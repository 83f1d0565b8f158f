import { createServer } from 'vite';
import { ensureModel } from '../model/build.ts';
import { MODELS_DIR } from '../model/checkout.ts';
import { PROJECT_ROOT } from './fingerprint.ts';

await ensureModel(MODELS_DIR);
const server = await createServer({ root: PROJECT_ROOT });
await server.listen();
server.printUrls();
