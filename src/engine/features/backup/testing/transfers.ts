import { readZip } from '../../../../formats/archive/zip-reader.ts';
import { zipToBlob } from '../../../../formats/archive/zip-writer.ts';
import { newBrowser, openVault } from '../../../../store/testing/vaults.ts';
import type { Vault } from '../../../../store/types.ts';
import type { EngineContext, Job } from '../../../host/context.ts';
import { makeBackup } from '../make-backup.ts';
import { restoreBackup } from '../transfers.ts';

export const quietJob: Job = { signal: new AbortController().signal, report() {} };

export async function backUp(vault: Vault, hasIndex = false) {
  const { written } = await makeBackup(vault, { hasIndex, job: quietJob }, zipToBlob);
  return new File([written], 'backup.zip');
}

export function restore(vault: Vault, file: File, secret: string | null = null, job = quietJob) {
  const context: Partial<EngineContext> = { vault, exclusively: (work) => work() };
  return restoreBackup(context as EngineContext, file, secret, job);
}

export async function restoreElsewhere(file: File, secret: string | null = null) {
  await newBrowser();
  const vault = openVault();
  await restore(vault, file, secret);
  return vault;
}

export async function unzip(file: Blob) {
  const members = (await readZip(file, 'backup.zip')).map(
    async (member) => [member.path, Buffer.from(await new Response(member.stream()).arrayBuffer())] as const,
  );
  return new Map(await Promise.all(members));
}

/** A sound ZIP with changed members. */
export async function repack(
  file: File,
  change: (members: Map<string, Buffer<ArrayBuffer>>) => unknown,
  folder = '',
) {
  const members = await unzip(file);
  change(members);
  async function* streams() {
    for (const [path, bytes] of members) yield { path: folder + path, content: new Blob([bytes]).stream() };
  }
  return new File([await zipToBlob(streams())], file.name);
}
