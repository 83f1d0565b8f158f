// `npm test`: every check in turn, cheapest first. Name steps to run only those: `npm test -- lint types`.
import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { ensureBuild } from '../app/build.ts';
import { PROJECT_ROOT } from '../app/fingerprint.ts';
import { checkIn } from '../browsers/check.ts';
import type { Browser } from '../browsers/driver.ts';
import { firefox } from '../browsers/firefox.ts';
import { webkit } from '../browsers/webkit.ts';
import { findChromium } from '../chromium.ts';
import { checkPackage } from './package.ts';

const LAYERS = ['core', 'worker', 'ui', 'tools'];
const STRESS_ROUNDS = 4;

function run(command: string): void {
  console.error(`\n$ ${command}`);
  const PATH = [join(PROJECT_ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH };
  const { status } = spawnSync(command, { cwd: PROJECT_ROOT, env, shell: true, stdio: 'inherit' });
  if (status !== 0) throw new Error(`Failed: ${command}`);
}

async function runWithBrowser(command: string): Promise<void> {
  if (!findChromium()) {
    try {
      run('playwright install chromium');
    } catch {
      throw new Error(
        'The browser tests need Chromium or Chrome. Install one, or name its program in CHROMIUM_PATH.',
      );
    }
  }
  await ensureBuild();
  run(command);
}

const skipped: string[] = [];

async function runIn(browser: Browser): Promise<void> {
  if (!browser.missing) return checkIn(browser);
  console.error(`\nSkipped: the checks in ${browser.name}. To run them, install ${browser.missing}.`);
  skipped.push(browser.name.toLowerCase());
}

const STEPS: Record<string, () => Promise<void> | void> = {
  lint() {
    run('biome check');
    run('oxlint --type-aware --deny-warnings');
  },
  types() {
    for (const layer of LAYERS) run(`tsc -p tsconfig.${layer}.json`);
  },
  async unit() {
    // Some tests run the real model, and its download should not count against their time limit.
    await ensureBuild();
    run('vitest run');
  },
  package: checkPackage,
  browser: () => runWithBrowser('playwright test'),
  firefox: () => runIn(firefox),
  webkit: () => runIn(webkit),
  stress: () => runWithBrowser(`node tools/run.mjs tools/stress/main.ts --rounds ${STRESS_ROUNDS}`),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
const unknown = wanted.find((name) => !Object.hasOwn(STEPS, name));
if (unknown)
  throw new Error(`There is no step "${unknown}". The steps are: ${Object.keys(STEPS).join(', ')}.`);
for (const name of wanted) await STEPS[name]?.();
console.error(`\nPassed: ${wanted.filter((name) => !skipped.includes(name)).join(', ') || 'nothing'}.`);
if (skipped.length > 0) console.error(`Skipped: ${skipped.join(', ')}.`);
