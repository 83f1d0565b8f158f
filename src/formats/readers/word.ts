import { blobSource, rewindingSource } from '../archive/byte-source.ts';
import { bytesOf, hasSignature, headOf, type SourceFile } from '../archive/source-file.ts';
import { isZip, readZipSource } from '../archive/zip-reader.ts';
import { dateInPath } from '../dates/path-date.ts';
import { LIMITS, sizeText } from '../limits.ts';
import { plainName } from '../paths.ts';
import type { DateResolver, ReadContext, Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import { refusal } from '../refusal.ts';
import { readDatedLine } from '../text/date-headings.ts';
import { splitAtDates } from '../text/dated-sections.ts';
import { readDocx, textOfPart } from './docx.ts';
import { isOnlyTitle, isRunOfEntries } from './note-parts.ts';
import { readOdt } from './odt.ts';
import { type WordFile, WordText, withTildes } from './word-blocks.ts';

/** The container of Word 97's files, which also wraps a newer one that has a password. */
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';
const LOCK_PREFIX = '~$';

export const word = readerOf({ id: 'docx', label: 'Word' }, /^doc[xm]$/, async (parts, name) => {
  if (!parts.some(({ path }) => path.startsWith('word/')))
    throw refusal(`“${name}” is not a Word document inside.`);
  return readDocx(parts).catch((error: unknown) => {
    throw refusal(`“${name}” is a damaged Word document. Open it in Word and save it again.`, error);
  });
});

export const openDocument = readerOf({ id: 'odt', label: 'OpenDocument' }, /^odt$/, async (parts, name) => {
  const text = async (wanted: string): Promise<string> => {
    const part = parts.find(({ path }) => path === wanted);
    return part ? textOfPart(part) : '';
  };
  if ((await text('META-INF/manifest.xml')).includes('encryption-data'))
    throw refusal(`“${name}” is encrypted. Save a copy without a password, then import that.`);
  const content = await text('content.xml');
  if (!content.includes('</office:body>')) throw refusal(`“${name}” is a damaged OpenDocument file.`);
  return readOdt(content, await text('styles.xml'), parts);
});

function readerOf(
  format: Reader['format'],
  extensions: RegExp,
  open: (parts: SourceFile[], name: string) => Promise<WordFile>,
): Reader {
  return {
    format,
    recognises: ({ extension }) => extensions.test(extension),
    async read(documents, context) {
      const whenNamed = context.settleDates(
        documents[0]?.path.split('/')[0] ?? '',
        documents.map(({ path, name }) => (name.startsWith(LOCK_PREFIX) ? null : dateInPath(path).date)),
      );
      await context.eachDocument(documents, async (document) => {
        if (document.name.startsWith(LOCK_PREFIX))
          return context.skip(document.path, 'It is Word’s mark that a file is open.');
        const { blocks, leftOut } = await open(await partsOf(document), document.name);
        for (const why of leftOut) context.warn(document.path, why);
        await addEntries(new WordText(blocks), document, whenNamed, context);
      });
    },
  };
}

async function partsOf({ file, name }: Document): Promise<SourceFile[]> {
  if (file.size === 0) throw refusal(`“${name}” is empty.`);
  const head = await headOf(file.stream(), 8);
  if (hasSignature(head, COMPOUND_FILE))
    throw refusal(`“${name}” is encrypted, or in Word’s old format. Save it as .docx without a password.`);
  if (!isZip(head)) throw refusal(`“${name}” is damaged, or is not the kind of document that its name says.`);
  const source =
    file.size > LIMITS.documentBytes
      ? rewindingSource(() => file.stream())
      : blobSource(new Blob([await bytesOf(file.stream())]));
  const parts = await readZipSource(source, file.size, name);
  if (parts.some(({ path, size }) => path.endsWith('.xml') && size > LIMITS.documentBytes))
    throw refusal(`“${name}” is past the limit of ${sizeText(LIMITS.documentBytes)} for one text file.`);
  return parts;
}

async function addEntries(
  text: WordText,
  document: Document,
  whenNamed: DateResolver,
  context: ReadContext,
): Promise<void> {
  const named = dateInPath(document.path);
  const whole = text.toString();
  const sections = splitAtDates(whole, plainName(document.path));
  const preamble = sections[0]?.text.trim() ?? '';
  if (!isRunOfEntries(sections, named.date !== null, document.isChosen)) {
    const [, heading = ''] = /^#+ (.*)/.exec(whole) ?? [];
    const isDate = named.date !== null && readDatedLine(`# ${heading}`)?.shape === 'bare';
    const entry = text.entryOf(heading ? whole.replace(/.*/, '') : whole);
    const title = withTildes(isDate ? '' : heading) || (/^(?!!\[)./m.test(whole) ? named.title : '');
    return context.add(document, document.path, {
      ...entry,
      title,
      when: whenNamed(named.date, document.path),
    });
  }
  const whenOf = context.settleDatesOf(document.name, sections);
  await context.eachEntry(
    document,
    sections,
    ({ date, title, text: lines, isYearInferred }, where, sequence) => {
      if (!date && isOnlyTitle(preamble))
        return preamble ? `“${preamble.replace(/^#+ /gm, '')}” is the document’s title.` : null;
      if (date?.day === null && lines.trim() === '') return null;
      const when = whenOf(date, where);
      if (isYearInferred && when)
        context.warn(where, `“${date?.written}” has no year, and was read as ${when.slice(0, 10)}.`);
      return {
        ...text.entryOf(lines),
        title: withTildes(when ? title : `${date?.written ?? ''} ${title}`),
        when,
        sequence,
      };
    },
    ({ date }) => date?.written ?? 'the opening',
  );
}
