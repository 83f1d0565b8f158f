import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { repack, unzip } from '../../src/engine/features/backup/testing/transfers.ts';
import { PASSPHRASE } from '../../src/store/testing/vaults.ts';
import { decryptFile } from './decrypt.ts';

const FIXTURES = join(import.meta.dirname, '../../src/store/fixtures/version-1');

let folder: string;
const inFolder = (name: string) => join(folder, name);
const fileAt = (path: string) => new File([readFileSync(path)], 'backup.zip');

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'whenabouts-decrypt-'));
  copyFileSync(join(FIXTURES, 'backup-locked.zip'), inFolder('locked.zip'));
});
afterEach(() => rmSync(folder, { recursive: true }));

describe('decrypt', () => {
  it('writes the files that a plain backup of the same diary has', async () => {
    const { status, stdout } = spawnSync(
      process.execPath,
      ['--import', 'tsx', join(import.meta.dirname, 'main.ts'), 'locked.zip'],
      {
        env: { ...process.env, INIT_CWD: folder },
        input: `${PASSPHRASE}\n`,
        encoding: 'utf8',
      },
    );
    expect([status, stdout]).toEqual([0, expect.stringContaining('locked-plain.zip (3 entries)')]);
    const written = await unzip(fileAt(inFolder('locked-plain.zip')));
    const expected = await unzip(fileAt(join(FIXTURES, 'backup.zip')));
    expect([...written.keys()]).toEqual([...expected.keys()]);
    for (const path of [...expected.keys()].slice(2))
      expect(written.get(path), path).toEqual(expected.get(path));
  });

  it('says why it cannot, and leaves no file behind', async () => {
    const damaged = await repack(fileAt(inFolder('locked.zip')), (members) =>
      members.get('attachments/000001.enc')?.fill(0, 20),
    );
    writeFileSync(inFolder('damaged.zip'), Buffer.from(await damaged.arrayBuffer()));
    const attempt = (input: string, secret: string, output = 'out.zip') =>
      decryptFile(input, inFolder(output), async () => secret);
    await expect(attempt(inFolder('locked.zip'), 'wrong')).rejects.toThrow(/wrong passphrase/);
    await expect(attempt(inFolder('damaged.zip'), PASSPHRASE)).rejects.toThrow(/changed or cut short/);
    await expect(attempt(inFolder('locked.zip'), PASSPHRASE, 'damaged.zip')).rejects.toThrow(
      /already exists/,
    );
    await expect(attempt(inFolder('absent.zip'), PASSPHRASE)).rejects.toThrow(/no file/);
    await expect(attempt(join(FIXTURES, 'backup.zip'), PASSPHRASE)).rejects.toThrow(/not encrypted/);
    expect(readdirSync(folder).sort()).toEqual(['damaged.zip', 'locked.zip']);
  });
});
