import { ensureBuild } from './build.ts';

console.error(`The app is in ${await ensureBuild()}, ready for any static host.`);
