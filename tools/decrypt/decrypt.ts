import { existsSync } from 'node:fs';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { unlockBackup } from '../../src/engine/features/backup/unlock-backup.ts';
import { writeZip } from '../../src/formats/archive/zip-writer.ts';
import { type FoundBackup, findBackupIn } from '../../src/formats/backup/find-backup.ts';
import { type BackupSource, backupMembers } from '../../src/formats/backup/write-backup.ts';
import { askSecret } from './ask-secret.ts';

const USAGE = `Usage: whenabouts decrypt BACKUP.zip [PLAIN.zip]
       npm run -s decrypt -- BACKUP.zip [PLAIN.zip]

Writes a plain copy of an encrypted backup. It asks for the passphrase or the recovery key,
or reads it from standard input.`;

const OWNER_ONLY = 0o600;

/** Reads by offset, because Node's file-backed Blob gets sizes over 4 GB wrong. */
async function findBackupFile(file: FileHandle, name: string): Promise<FoundBackup> {
  const stats = await file.stat();
  if (!stats.isFile()) throw new Error(`“${name}” is not a file. Give the backup’s ZIP.`);
  const read = async (offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> => {
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, (await file.read(bytes, 0, length, offset)).bytesRead);
  };
  return findBackupIn(read, stats.size, name);
}

/** The file gets its name only when it is whole. */
async function writePlainCopy(backup: BackupSource, path: string): Promise<void> {
  const partPath = `${path}.${process.pid}.part`;
  const part = await open(partPath, 'wx', OWNER_ONLY);
  try {
    const output = new WritableStream<Uint8Array>({ write: (chunk) => part.appendFile(chunk) });
    await writeZip(backupMembers(backup, { lock: null }), output).finally(() => part.close());
    await rename(partPath, path);
  } finally {
    await rm(partPath, { force: true });
  }
}

/** Returns how many entries the backup holds. */
export async function decryptFile(
  input: string,
  output: string,
  getSecret: () => Promise<string>,
): Promise<number> {
  if (!existsSync(input)) throw new Error(`There is no file “${input}”.`);
  if (existsSync(output))
    throw new Error(`“${output}” already exists. Name another file for the plain copy.`);
  const file = await open(input);
  try {
    const found = await findBackupFile(file, basename(input));
    if (!found.manifest.keyring) throw new Error(`“${found.name}” is not encrypted. Any ZIP tool opens it.`);
    const { backup } = await unlockBackup(found, await getSecret());
    await writePlainCopy(backup, output);
    return backup.contents.entryCount;
  } finally {
    await file.close();
  }
}

/** The whole command. It throws an error whose message is for the user. */
export async function runDecrypt(args: string[]): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return console.log(USAGE);
  // npm runs a script in the project's folder, and notes where the user was.
  const folder = process.env.INIT_CWD ?? process.cwd();
  const [input, named, ...extra] = args.map((path) => resolve(folder, path));
  if (!input || extra.length > 0 || args.some((arg) => arg.startsWith('-'))) throw new Error(USAGE);
  const output = named ?? `${input.replace(/\.zip$/i, '')}-plain.zip`;
  const count = await decryptFile(input, output, askSecret);
  console.log(`Wrote ${output} (${count} ${count === 1 ? 'entry' : 'entries'}). It is not encrypted.`);
}
