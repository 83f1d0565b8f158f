import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of some commands that is on the path, or else the first of some files that exists. */
export function findProgram(commands: string[], places: string[] = []): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [...onPath, ...places].find((path) => existsSync(path));
}
