import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT = fileURLToPath(new URL('../../', import.meta.url));

const NOT_SHIPPED =
  /\.test\.tsx?$|(^|[\\/])(fixtures|testing)[\\/]|^public[\\/]models[\\/][^\\/]+-[0-9a-f]{16}\.\w+$/;

function filesUnder(path: string): string[] {
  const absolute = join(PROJECT_ROOT, path);
  if (NOT_SHIPPED.test(path) || !existsSync(absolute)) return [];
  if (!statSync(absolute).isDirectory()) return [path];
  return readdirSync(absolute).flatMap((name) => filesUnder(join(path, name)));
}

/** A hash of the shipped files under some paths of the project. A pack's manifest stands for its files. */
export function fingerprint(paths: string[]): string {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesUnder).sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(PROJECT_ROOT, file)));
  }
  return hash.digest('hex');
}
