import { createServer } from 'vite';
import { checkoutModel } from '../model/checkout.ts';
import { PROJECT_ROOT } from './fingerprint.ts';

await checkoutModel();
const server = await createServer({ root: PROJECT_ROOT });
await server.listen();
server.printUrls();
