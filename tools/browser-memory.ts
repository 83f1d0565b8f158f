import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import type { CDPSession, Page } from '@playwright/test';

const MB = 1_000_000;
const SAMPLE_EVERY_MS = 250;

if (process.platform !== 'linux')
  throw new Error('This reads the browser’s memory from /proc, so it needs Linux.');

interface Megabytes {
  /** Proportional set size, which counts a page that processes share only once. */
  total: number;
  /** The same without mapped files, which are mostly the browser's own program. */
  allocated: number;
}

async function browserMemory(session: CDPSession): Promise<Megabytes> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const reports = processInfo.map(({ id }) => readFile(`/proc/${id}/smaps_rollup`, 'utf8').catch(() => ''));
  const report = (await Promise.all(reports)).join('');
  const sumOf = (lines: RegExp): number =>
    Math.round(
      [...report.matchAll(lines)].reduce((sum, [, kibibytes]) => sum + 1024 * Number(kibibytes), 0) / MB,
    );
  return { total: sumOf(/^Pss:\s+(\d+)/gm), allocated: sumOf(/^Pss_(?:Anon|Shmem):\s+(\d+)/gm) };
}

async function processorSeconds(session: CDPSession): Promise<number> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** The memory of all the browser's processes, before some work and at its peak. */
export async function measure(
  page: Page,
  work: () => Promise<void>,
): Promise<{ before: Megabytes; peak: Megabytes; seconds: number; cpuSeconds: number }> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  if (!session) throw new Error('The browser’s processes cannot be listed.');
  const before = await browserMemory(session);
  const cpuBefore = await processorSeconds(session);
  const startedAt = Date.now();
  const finished = work().then(() => true);
  let peak = before;
  while (!(await Promise.race([finished, setTimeout(SAMPLE_EVERY_MS, false)]))) {
    const { total, allocated } = await browserMemory(session);
    peak = { total: Math.max(peak.total, total), allocated: Math.max(peak.allocated, allocated) };
  }
  const cpuSeconds = Math.round(10 * ((await processorSeconds(session)) - cpuBefore)) / 10;
  return { before, peak, seconds: Math.round((Date.now() - startedAt) / 1000), cpuSeconds };
}
