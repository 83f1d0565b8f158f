import { LIMITS, sizeText } from '../limits.ts';
import { baseName, extensionOf, resolvePath } from '../paths.ts';
import { refusal } from '../refusal.ts';
import type { InputFile } from '../types.ts';
import { type ByteSource, blobSource, rewindingSource } from './byte-source.ts';
import { looseFiles } from './loose-files.ts';
import { headOf, type SourceFile, streamOfBytes } from './source-file.ts';
import { isGzip, isTar, readTar } from './tar.ts';
import { checkCount, checkExpansion, isZip, readZipSource } from './zip-reader.ts';

const HEAD_BYTES = 512;
const JUNK = /(?:^|\/)(?:(?:__MACOSX|\.git|node_modules)\/|\._|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;
const ARCHIVE_EXTENSIONS = new Set(['zip', 'tgz', 'gz', 'tar', 'daylio']);
const OFFICE_EXTENSIONS = /^(?:xlsx|xlsm|ods|numbers|docx|docm|odt|pages|epub)$/;
const TEXT_EXTENSIONS = /^(?:json|md|txt|csv|html)$/;
const NOTION_PART = /Export.*-Part-\d+\.zip$/i;
/** Joplin's and Bear's archives, which hold notes wherever they lie. */
const NOTES_ARCHIVE = /\.(?:jex|bear2?bk|textpack|bearnote)$/i;

interface Packed {
  file: SourceFile;
  /** Null for a file that can only be read forwards. */
  blob: Blob | null;
}

/** What one drop has unpacked so far, since archives within archives share the limits. */
interface Totals {
  packedBytes: number;
  unpackedBytes: number;
  heldBytes: number;
  files: number;
  signal: AbortSignal | undefined;
}

/** Every file of what was dropped, with archives opened and the operating systems' litter left out. */
export function unpack(inputs: InputFile[], signal?: AbortSignal): Promise<SourceFile[]> {
  checkCount(inputs.length, 'The folder');
  const sorted = inputs
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path, blob }) => ({ path: tidy(path), blob }));
  const packed = looseFiles(sorted).map((file, index) => ({ file, blob: sorted[index]?.blob ?? null }));
  const packedBytes = packed.reduce((sum, { file }) => sum + file.size, 0);
  return openArchives(packed, 0, { packedBytes, unpackedBytes: 0, heldBytes: 0, files: 0, signal });
}

function tidy(path: string): string {
  return resolvePath('', path).normalize();
}

async function openArchives(all: Packed[], depth: number, totals: Totals): Promise<SourceFile[]> {
  const packed = all.filter(({ file }) => !JUNK.test(file.path));
  const isArchive = (path: string): boolean =>
    ARCHIVE_EXTENSIONS.has(extensionOf(path)) && !path.endsWith('/backup.daylio');
  const areAllArchives = packed.every(({ file }) => isArchive(file.path));
  const groups: SourceFile[][] = [];
  for (const one of packed) {
    totals.signal?.throwIfAborted();
    const { path } = one.file;
    const isChosen = depth === 0 && !path.includes('/') && !OFFICE_EXTENSIONS.test(extensionOf(path));
    // Any other archive among an export's files is somebody's attachment.
    const mayOpen = isChosen || areAllArchives || NOTION_PART.test(path) || NOTES_ARCHIVE.test(path);
    groups.push(mayOpen ? await openArchive(one, depth, totals) : [one.file]);
  }
  return groups.flat();
}

async function openArchive(packed: Packed, depth: number, totals: Totals): Promise<SourceFile[]> {
  const { file } = packed;
  const name = baseName(file.path);
  const listing = await listMembers(packed, name);
  if (listing === null) return [file];
  if (depth >= LIMITS.archiveDepth) {
    throw refusal(
      `“${name}” is nested past the limit of ${LIMITS.archiveDepth} archives within one another.`,
    );
  }
  totals.files += listing.members.length;
  totals.unpackedBytes += listing.members.reduce((sum, member) => sum + member.size, 0);
  checkCount(totals.files, name);
  checkExpansion(totals.packedBytes, totals.unpackedBytes, name);

  const members: Packed[] = [];
  for (const member of listing.members) {
    const path = `${file.path}/${tidy(member.path)}`;
    const isHeld = listing.isSequential && TEXT_EXTENSIONS.test(extensionOf(path));
    members.push({ file: { ...(isHeld ? await hold(member, totals) : member), path }, blob: null });
  }
  return openArchives(members, depth + 1, totals);
}

async function listMembers(
  { file, blob }: Packed,
  name: string,
): Promise<{ members: SourceFile[]; isSequential: boolean } | null> {
  const head = await headOf(file.stream(), HEAD_BYTES);
  const source: ByteSource = blob ? blobSource(blob) : rewindingSource(() => file.stream());
  const isSequential = blob === null;
  if (isZip(head)) return { members: await readZipSource(source, file.size, name), isSequential };
  if (isTar(head)) return { members: await readTar(source, file.size, name), isSequential };
  if (isGzip(head)) {
    const unzipped = rewindingSource(() => file.stream().pipeThrough(new DecompressionStream('gzip')));
    return { members: await readTar(unzipped, file.size, name), isSequential: true };
  }
  return null;
}

/** Readers take texts in any order, and each step back in a forward-only archive would start it again. */
async function hold(file: SourceFile, totals: Totals): Promise<SourceFile> {
  totals.signal?.throwIfAborted();
  if (file.size > LIMITS.documentBytes) return file;
  totals.heldBytes += file.size;
  if (totals.heldBytes > LIMITS.allDocumentsBytes) {
    throw refusal(`This export holds more than the limit of ${sizeText(LIMITS.allDocumentsBytes)} of text.`);
  }
  const bytes = await file.bytes();
  return { ...file, stream: () => streamOfBytes(bytes), bytes: async () => bytes };
}
