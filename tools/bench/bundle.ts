import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';

const SCRIPTS = [
  'encoder-bench',
  'engine-bench',
  'gpu-tally',
  'import-bench',
  'linked-bench',
  'orama-bench',
  'probe',
  'stand-in',
  'store-bench',
  'transformers-bench',
  'wasm-tally',
] as const;

export type ScriptName = (typeof SCRIPTS)[number];
export type Scripts = Record<ScriptName, string>;

async function bundle(name: ScriptName): Promise<string> {
  const input = fileURLToPath(new URL(`page/${name}.ts`, import.meta.url));
  const { output } = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { write: false, modulePreload: false, rolldownOptions: { input, output: { format: 'iife' } } },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}

/** The benchmark's own browser code, each script whole and minified as the app's is. */
export async function bundleScripts(): Promise<Scripts> {
  const entries = SCRIPTS.map(async (name) => [name, await bundle(name)]);
  return Object.fromEntries(await Promise.all(entries)) as Scripts;
}
