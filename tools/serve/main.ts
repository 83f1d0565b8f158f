import { ensureBuild } from '../app/build.ts';
import { OPTIONAL_PACKS_DIR } from '../model/checkout.ts';
import { OptionalPacks } from './optional-packs.ts';
import { serveUntilStopped } from './server.ts';

await serveUntilStopped(async () => ({
  app: await ensureBuild(),
  packs: new OptionalPacks(OPTIONAL_PACKS_DIR),
}));
