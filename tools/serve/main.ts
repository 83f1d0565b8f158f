import { ensureBuild } from '../app/build.ts';
import { serveUntilStopped } from './server.ts';

await serveUntilStopped(async () => ({ app: await ensureBuild() }));
