import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureBuild } from './build.ts';
import { includePacks, parsePacks } from './include-packs.ts';

const packs = parsePacks(parseArgs({ options: { packs: { type: 'string' } } }).values.packs);
const app = await ensureBuild();
await includePacks(packs, join(app, 'models'));
console.error(`The app is in ${app}, ready for any static host.`);
