// Draws the PNG icons from public/icons/icon.svg. Run it after changing that file.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { PROJECT_ROOT } from '../app/fingerprint.ts';
import { findChromium } from '../chromium.ts';

/** Systems cut their own shape out of a full-bleed icon, and may keep only the middle 80%. */
const ICONS = [
  { name: 'icon-192.png', size: 192, isFullBleed: false },
  { name: 'icon-512.png', size: 512, isFullBleed: false },
  { name: 'maskable-512.png', size: 512, isFullBleed: true },
  { name: 'apple-touch-icon.png', size: 180, isFullBleed: true },
];

const folder = join(PROJECT_ROOT, 'public', 'icons');
const svg = await readFile(join(folder, 'icon.svg'), 'utf8');
const browser = await chromium.launch({ executablePath: findChromium() });
for (const { name, size, isFullBleed } of ICONS) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  const drawing = isFullBleed ? svg.replace(/ rx="\d+"/, '') : svg;
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${drawing}`);
  await page.screenshot({ path: join(folder, name), omitBackground: true });
}
await browser.close();
