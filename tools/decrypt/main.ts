import { runDecrypt } from './decrypt.ts';

await runDecrypt(process.argv.slice(2));
